//! One page of someone's sheets, and a coarse picture of it that tells where there is ink.

use std::collections::BTreeMap;

use kurbo::{Affine, Rect};
use resvg::tiny_skia::{Color, Pixmap};

use crate::artwork::{Artwork, ImageCache, ImageChoice, PageChoice};
use crate::base::diagnostics::{Code, Diagnostic, Located, Result};
use crate::base::length::{Length, Size};
use crate::base::{limits, parallel};
use crate::design::deck::pick::parse_numbers;
use crate::geometry::plane::{rect_to_rect, shrunk};
use crate::model::frame::Frame;
use crate::model::raster::Renderer;

/// The longer side of the picture, in pixels. On A4 that is two to the millimetre.
const SIDE_PIXELS: f64 = 600.0;
/// Lighter pixels than this are paper, even in a JPEG.
const PAPER_LEVEL: u8 = 244;
/// A neighbour's bleed, and marks, reach no further than this into an empty slot.
const SLOT_MARGIN: Length = Length::from_mm(4.0);
/// Below the margin of a slot, a caption for the cards above it reaches no further than this.
const CAPTION_DEPTH: Length = Length::from_mm(8.0);
/// Slots are compared in pictures of this many pixels each way.
const THUMBNAIL_PIXELS: f64 = 96.0;
/// The pixels of one design differ by no more than this many levels from slot to slot, or by the
/// next on a scanned page.
const DRAWN_NOISE: u8 = 24;
const SCANNED_NOISE: u8 = 96;

/// A small picture of one slot.
pub(crate) struct Thumbnail {
    levels: Vec<u8>,
    noise: u8,
}

impl Thumbnail {
    pub fn is_like(&self, other: &Thumbnail) -> bool {
        self.levels
            .iter()
            .zip(&other.levels)
            .all(|(own, other)| own.abs_diff(*other) <= self.noise)
    }
}

pub(crate) struct Sheet {
    pub artwork: Artwork,
    /// How light each pixel is, row by row.
    levels: Vec<u8>,
    width: usize,
    /// From the page to the pixels.
    to_pixels: Affine,
}

impl Sheet {
    /// The sheets of these `pages` of `file`, by their numbers.
    pub fn load_all(
        file: &Located<String>,
        pages: &[u32],
        images: &ImageCache,
    ) -> Result<BTreeMap<u32, Sheet>> {
        let sheets = parallel::map(pages, |&number| {
            let artwork = images.get(
                file,
                &ImageChoice::page(PageChoice {
                    number,
                    ..PageChoice::FIRST
                }),
                &file.place,
            )?;
            Ok((number, Sheet::new(artwork)?))
        });
        sheets
            .into_iter()
            .collect::<Result<_>>()
            .map_err(|error| error.at(&file.place))
    }

    fn new(artwork: Artwork) -> Result<Sheet> {
        let page = artwork.size.rect();
        let pixels = (page.size() * (SIDE_PIXELS / page.size().max_side())).ceil();
        let to_pixels = rect_to_rect(page, pixels.to_rect());
        let colors = colors_of(&artwork, page, pixels, &Renderer::default())?;
        let levels = colors
            .iter()
            .map(|&[red, green, blue]| red.min(green).min(blue))
            .collect();
        Ok(Sheet {
            artwork,
            levels,
            width: (pixels.width as usize).max(1),
            to_pixels,
        })
    }

    pub fn size(&self) -> Size {
        self.artwork.size
    }

    fn levels_in(&self, area: Rect) -> impl Iterator<Item = u8> {
        let Rect { x0, y0, x1, y1 } = self.to_pixels.transform_rect_bbox(area).round();
        let rows = self
            .levels
            .chunks(self.width)
            .take(y1 as usize)
            .skip(y0 as usize);
        rows.flat_map(move |row| row.iter().take(x1 as usize).skip(x0 as usize).copied())
    }

    /// The share of `area` that is not bare paper.
    pub fn inked_share(&self, area: Rect) -> f64 {
        let inked = self
            .levels_in(area)
            .filter(|&level| level < PAPER_LEVEL)
            .count();
        inked as f64 / self.levels_in(area).count().max(1) as f64
    }

    /// The share of the page outside `area` that is not bare paper.
    pub fn inked_share_outside(&self, area: Rect) -> f64 {
        let page = self.size().rect();
        let area = area.intersect(page);
        let inked = self.inked_share(page) * page.area() - self.inked_share(area) * area.area();
        inked / page.area()
    }

    pub fn is_empty_at(&self, slot: Rect) -> bool {
        let margin = SLOT_MARGIN.min(Length::from_mm(slot.size().min_side() / 5.0));
        self.inked_share(shrunk(slot, margin)) == 0.0
    }

    /// Whether each of `slots`, which are in rows of so many `columns`, holds a card. The row below the
    /// last cards holds none if it has ink only along its top, where a caption or ruler would be.
    pub fn holds_cards(&self, slots: &[Rect], columns: usize) -> Vec<bool> {
        let is_full = |slot: &Rect| {
            !self.is_empty_at(Rect {
                y0: (slot.y0 + CAPTION_DEPTH.mm()).min(slot.center().y),
                ..*slot
            })
        };
        let rows_of_cards = slots
            .iter()
            .rposition(is_full)
            .map_or(usize::MAX, |last| last / columns + 1);
        let has_more_below = slots
            .chunks(columns)
            .skip(rows_of_cards.saturating_add(1))
            .flatten()
            .any(|&slot| !self.is_empty_at(slot));
        let holds_card = |(index, &slot): (usize, &Rect)| {
            (has_more_below || index / columns < rows_of_cards) && !self.is_empty_at(slot)
        };
        slots.iter().enumerate().map(holds_card).collect()
    }

    /// A thumbnail of each of `slots`. One whose picture cannot be decoded is left out.
    pub fn thumbnails(&self, slots: impl Iterator<Item = Rect>) -> Vec<Thumbnail> {
        let renderer = Renderer::default();
        let noise = if self.artwork.group.frame.leaf_count() == 1 {
            SCANNED_NOISE
        } else {
            DRAWN_NOISE
        };
        let pixels = kurbo::Size::new(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS);
        let inside = slots.map(|slot| shrunk(slot, Length::from_mm(1.5)));
        inside
            .flat_map(|slot| colors_of(&self.artwork, slot, pixels, &renderer))
            .map(|colors| Thumbnail {
                levels: colors.into_flattened(),
                noise,
            })
            .collect()
    }
}

/// The red, green and blue of each of so many `pixels`, in an `area` of a page.
fn colors_of(
    page: &Artwork,
    area: Rect,
    pixels: kurbo::Size,
    renderer: &Renderer,
) -> Result<Vec<[u8; 3]>> {
    let Some(mut canvas) = Pixmap::new(pixels.width as u32, pixels.height as u32) else {
        return Ok(Vec::new());
    };
    canvas.fill(Color::WHITE);
    renderer.paint(
        &Frame::single(page.group.clone()),
        rect_to_rect(area, pixels.to_rect()),
        &mut canvas,
    )?;
    Ok(canvas
        .pixels()
        .iter()
        .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
        .collect())
}

/// The pages that a `list` such as `2,4-8` names, of a file that has `count`. With no list, all.
pub(crate) fn page_numbers(list: Option<&str>, count: usize) -> Result<Vec<u32>> {
    let mut pages = Vec::new();
    for entry in list.unwrap_or("1-").split(',') {
        let Some(range) = parse_numbers(entry) else {
            return Err(Diagnostic::error(
                Code::WrongType,
                format!("\"{}\" is no page or range of pages", entry.trim()),
            )
            .hint("write them as in \"1-6\" or \"2,4-8\""));
        };
        let (first, last) = (
            *range.start(),
            if *range.end() == usize::MAX {
                count
            } else {
                *range.end()
            },
        );
        if first == 0 || first.max(last) > count {
            let missing = if first == 0 { 0 } else { first.max(last) };
            return Err(
                Diagnostic::error(Code::NoPage, format!("there is no page {missing}"))
                    .hint(format!("the pages count from 1 to {count}")),
            );
        }
        pages.extend(first as u32..=last as u32);
        limits::SLICED_PAGES.check(pages.len(), "this")?;
    }
    Ok(pages)
}
