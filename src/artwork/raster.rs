//! Turning parts of a drawing into pixels, where it uses something that a frame cannot express.

use std::collections::BTreeSet;

use kurbo::Rect;

use super::bitmap::placed;
use crate::base::diagnostics::{Code, Diagnostic, listed};
use crate::base::length::Size;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Pixels};
use crate::model::frame::{Group, UNIT_SQUARE};

const PRINT_DPI: f64 = 300.0;

/// The longer side of a drawing gets at least this many pixels. The size at which it will print is
/// not known yet, so even a small drawing gets many.
const MIN_SIDE_PIXELS: f64 = 2000.0;
/// The longer side of a drawing gets no more than this many pixels.
const MAX_SIDE_PIXELS: f64 = 5000.0;

/// Something that a frame cannot express, in words that complete "it uses …".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effect(pub &'static str);

/// The effects for which one file needs pixels.
#[derive(Default)]
pub(super) struct Effects(BTreeSet<Effect>);

impl Effects {
    pub fn add(&mut self, effect: Effect) {
        self.0.insert(effect);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All of them, in words that complete "it uses …".
    pub fn listed(&self) -> String {
        listed(self.0.iter().map(|&Effect(words)| words), "and")
    }

    /// The warning for the file called `name`, unless it has stayed all vectors.
    pub fn warning(&self, name: &str) -> Option<Diagnostic> {
        if self.is_empty() {
            return None;
        }

        let effects = self.listed();
        let message = format!("parts of {name} were turned into pixels, as it uses {effects}");
        Some(Diagnostic::warning(Code::Rasterized, message).hint(
            "check them on the print; to keep vectors, flatten or expand these effects in your \
             drawing program",
        ))
    }
}

/// How many whole pixels across and down `area` gets, as a part of a drawing of `drawing_size`.
pub(super) fn canvas_size(area: Rect, drawing_size: Size) -> kurbo::Size {
    let longer_side = drawing_size.width.max(drawing_size.height);
    let side_pixels = (longer_side.inches() * PRINT_DPI).clamp(MIN_SIDE_PIXELS, MAX_SIDE_PIXELS);
    let pixels_per_mm = side_pixels / longer_side.mm();

    (area.size() * pixels_per_mm).ceil()
}

/// A picture that fills `area`, from rendered pixels that are not premultiplied.
pub(super) fn rendered_picture(width: u32, height: u32, rgba: Vec<u8>, area: Rect) -> Group {
    let bitmap = Bitmap::from_pixels(width, height, Pixels::from_rgba(rgba));
    placed(bitmap, rect_to_rect(UNIT_SQUARE, area))
}
