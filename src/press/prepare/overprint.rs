//! Black text and lines printed on top of the other inks.
//!
//! A plate that is out of register then opens no white gap round them. But the inks add up, so
//! black does not overprint where that would pass the ink limit.

use std::cell::OnceCell;

use kurbo::{Affine, Rect};
use resvg::tiny_skia::Pixmap;

use super::inks::LEVELS_PER_PERCENT;
use super::plates::{self, MAX_SIDE_PIXELS, Plates};
use crate::base::color::{Color, Ink};
use crate::geometry::plane::rect_to_rect;
use crate::model::frame::{Frame, Item, map_leaves, recolor_leaf};
use crate::model::raster::Renderer;

/// Full black ink, and no other.
const SOLID_BLACK: Ink = Ink::Cmyk([0.0, 0.0, 0.0, 1.0]);
const SOLID_BLACK_PERCENT: f32 = 100.0;

/// The finest resolution at which coverage is measured, which is about 150 dpi.
const MAX_PIXELS_PER_MM: f64 = 6.0;

/// Decides which leaves of one page overprint.
pub(super) struct Overprinter<'a> {
    page: &'a Frame,
    printed_area: Rect,
    /// The most ink that one spot may have, in percent.
    ink_limit: f32,
    /// The inks on the page. Measuring them renders it, so that waits for the first black leaf.
    coverage: OnceCell<ColorCoverage>,
}

impl<'a> Overprinter<'a> {
    /// `page` must be in inks already.
    pub fn new(page: &'a Frame, printed_area: Rect, ink_limit: f32) -> Overprinter<'a> {
        Overprinter {
            page,
            printed_area,
            ink_limit,
            coverage: OnceCell::new(),
        }
    }

    /// A leaf of the page, with its text or stroke set to overprint if it should.
    pub fn apply(&self, item: &Item, transform: Affine) -> Item {
        match item {
            Item::Text(run) => {
                let color = self.overprinted_if_black(run.color, item, transform);
                Item::Text(run.with_color(color))
            }
            Item::Shape(shape) => {
                let mut shape = shape.clone();
                if let Some(stroke) = &mut shape.stroke {
                    stroke.color = self.overprinted_if_black(stroke.color, item, transform);
                }
                Item::Shape(shape)
            }
            Item::Picture(_) | Item::Group(_) => item.clone(),
        }
    }

    /// The `color` of `item`, which overprints if it is opaque black and there is room for it.
    fn overprinted_if_black(&self, mut color: Color, item: &Item, transform: Affine) -> Color {
        let is_opaque_black = color.ink == SOLID_BLACK && color.alpha >= 1.0;
        if is_opaque_black && !color.overprint {
            let bounds = item.bounds().unwrap_or_default();
            color.overprint = self.has_room_for_black(transform.transform_rect_bbox(bounds));
        }
        color
    }

    fn has_room_for_black(&self, area: Rect) -> bool {
        let coverage = self
            .coverage
            .get_or_init(|| ColorCoverage::measure(self.page, self.printed_area));
        coverage.max_percent(area) + SOLID_BLACK_PERCENT <= self.ink_limit
    }
}

/// A coarse picture of how much cyan, magenta and yellow lie where.
struct ColorCoverage {
    /// The rendered page. It is missing if a picture cannot be read, which the export will report.
    color_plates: Option<Pixmap>,
    to_pixels: Affine,
}

impl ColorCoverage {
    fn measure(page: &Frame, area: Rect) -> ColorCoverage {
        let pixels_per_mm = (MAX_SIDE_PIXELS / area.size().max_side()).min(MAX_PIXELS_PER_MM);
        let size = (area.size() * pixels_per_mm).ceil();

        // Black would hide the very inks that it is to be printed on.
        let under_black = map_leaves(page, &|item, _| recolor_leaf(item, &without_black));
        let renderer = Renderer::default();

        ColorCoverage {
            color_plates: plates::render(&under_black, Plates::Colors, area, size, &renderer).ok(),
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

fn without_black(color: Color) -> Color {
    if color.ink == SOLID_BLACK {
        Color::NONE
    } else {
        color
    }
}
