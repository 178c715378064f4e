//! Black text and lines printed on top of the other inks.
//!
//! A plate that is out of register then opens no white gap round them. But the inks add up, so
//! black does not overprint where that would pass the ink limit.

use kurbo::{Affine, Rect};
use resvg::tiny_skia::Pixmap;

use super::inks::LEVELS_PER_PERCENT;
use super::plates::{self, MAX_SIDE_PIXELS, Plates};
use crate::base::color::{Color, Ink};
use crate::base::recent::Recent;
use crate::geometry::plane::rect_to_rect;
use crate::model::frame::{Conversion, Frame, Group, Item, recolor_leaf, with_items_changed};
use crate::model::raster::Renderer;

/// Full black ink, and no other.
const SOLID_BLACK: Ink = Ink::Cmyk([0.0, 0.0, 0.0, 1.0]);
const SOLID_BLACK_PERCENT: f32 = 100.0;

/// The finest resolution at which coverage is measured, which is about 150 dpi.
const MAX_PIXELS_PER_MM: f64 = 6.0;

/// In a shared drawing smaller than this, such as an icon, all black overprints or none does. So
/// the file needs no more than two versions of it.
const SMALL_DRAWING_MM2: f64 = 900.0;
/// For so many shared frames, it is remembered where their black lies.
const KEPT_FRAMES: usize = 256;

/// Decides which leaves overprint, on pages that are in inks already.
pub(super) struct Overprinter {
    /// The most ink that one spot may have, in percent.
    ink_limit: f32,
    overprinting: Conversion,
    /// By a shared frame's address: that frame, which keeps the address its own, and the box of its
    /// black.
    black_boxes: Recent<usize, (Frame, Option<Rect>)>,
    /// Paints the colours that lie under black.
    renderer: Renderer,
}

impl Overprinter {
    pub fn new(ink_limit: f32) -> Overprinter {
        Overprinter {
            ink_limit,
            overprinting: Conversion::new(|leaf, _| overprinted(leaf)),
            black_boxes: Recent::new(KEPT_FRAMES),
            renderer: Renderer::with_stand_ins(|leaf| {
                Plates::Colors.as_light(&recolor_leaf(leaf, &without_black))
            }),
        }
    }

    /// `page` with its black set to overprint wherever there is room for it.
    pub fn page(&self, page: &Frame, printed_area: Rect) -> Frame {
        let Some(black) = self.black_box(page) else {
            return page.clone();
        };
        let coverage = ColorCoverage::measure(page, black.intersect(printed_area), &self.renderer);
        self.frame(page, Affine::IDENTITY, &coverage)
    }

    fn frame(&self, frame: &Frame, to_page: Affine, coverage: &ColorCoverage) -> Frame {
        with_items_changed(frame, |item| {
            let black = to_page.transform_rect_bbox(self.black_box_of(item)?);

            match item {
                Item::Group(group) if !is_small_drawing(group, to_page) => {
                    Some(Item::Group(Group {
                        frame: self.frame(&group.frame, to_page * group.transform, coverage),
                        ..group.clone()
                    }))
                }
                _ if coverage.max_percent(black) + SOLID_BLACK_PERCENT > self.ink_limit => None,
                _ => self.overprinting.item(item, 1.0),
            }
        })
    }

    /// The box of all text and lines in `frame` that could overprint.
    fn black_box(&self, frame: &Frame) -> Option<Rect> {
        let boxes = frame
            .items()
            .iter()
            .filter_map(|item| self.black_box_of(item));
        boxes.reduce(|all, next| all.union(next))
    }

    fn black_box_of(&self, item: &Item) -> Option<Rect> {
        let Item::Group(group) = item else {
            return line_color(item)
                .filter(|&color| is_black(color))
                .and_then(|_| item.bounds());
        };

        let frame = &group.frame;
        let inner = if group.shared {
            self.black_boxes
                .get(frame.address(), 1, || {
                    (frame.clone(), self.black_box(frame))
                })
                .1
        } else {
            self.black_box(frame)
        };
        Some(group.transform.transform_rect_bbox(inner?))
    }
}

fn is_small_drawing(group: &Group, to_page: Affine) -> bool {
    let bounds = group.frame.bounds().unwrap_or_default();
    let area = (to_page * group.transform)
        .transform_rect_bbox(bounds)
        .area();
    group.shared && group.canvas.is_some() && area < SMALL_DRAWING_MM2
}

/// The colour of a text, or of a shape's stroke.
fn line_color(leaf: &Item) -> Option<Color> {
    match leaf {
        Item::Text(run) => Some(run.color),
        Item::Shape(shape) => Some(shape.stroke.as_ref()?.color),
        Item::Picture(_) | Item::Group(_) => None,
    }
}

fn is_black(color: Color) -> bool {
    color.ink == SOLID_BLACK && color.alpha >= 1.0 && !color.overprint
}

/// `leaf` with its text or stroke set to overprint, if that is black.
fn overprinted(leaf: &Item) -> Option<Item> {
    let color = Color {
        overprint: true,
        ..line_color(leaf).filter(|&color| is_black(color))?
    };

    let mut leaf = leaf.clone();
    match &mut leaf {
        Item::Text(run) => run.color = color,
        Item::Shape(shape) => shape.stroke.as_mut()?.color = color,
        Item::Picture(_) | Item::Group(_) => {}
    }
    Some(leaf)
}

/// A coarse picture of how much cyan, magenta and yellow lie where.
struct ColorCoverage {
    /// The rendered page. It is missing if a picture cannot be read, which the export will report.
    color_plates: Option<Pixmap>,
    to_pixels: Affine,
}

impl ColorCoverage {
    fn measure(page: &Frame, area: Rect, renderer: &Renderer) -> ColorCoverage {
        let pixels_per_mm = (MAX_SIDE_PIXELS / area.size().max_side()).min(MAX_PIXELS_PER_MM);
        let size = (area.size() * pixels_per_mm).ceil();

        ColorCoverage {
            color_plates: plates::render(page, area, size, renderer).ok(),
            to_pixels: rect_to_rect(area, size.to_rect()),
        }
    }

    /// The most cyan, magenta and yellow together at any spot in `area`, in percent.
    fn max_percent(&self, area: Rect) -> f32 {
        let Some(plates) = &self.color_plates else {
            return 0.0;
        };
        let (pixels, _) = plates.data().as_chunks::<4>();
        let rows = pixels.chunks(plates.width() as usize);
        let window = self.to_pixels.transform_rect_bbox(area).expand();

        let mut max_ink: u32 = 0;
        for row in rows.take(window.y1 as usize).skip(window.y0 as usize) {
            for pixel in row.iter().take(window.x1 as usize).skip(window.x0 as usize) {
                let inks = pixel[..3].iter().map(|&level| u32::from(u8::MAX - level));
                max_ink = max_ink.max(inks.sum());
            }
        }

        max_ink as f32 / LEVELS_PER_PERCENT
    }
}

/// Black would hide the very inks that it is to be printed on.
fn without_black(color: Color) -> Color {
    if color.ink == SOLID_BLACK {
        Color::NONE
    } else {
        color
    }
}
