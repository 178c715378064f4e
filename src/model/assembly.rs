//! What a sheet for home says about putting a piece together.

use kurbo::Rect;

use crate::base::length::Length;

/// The instructions for one part of a box.
pub(crate) struct Assembly {
    /// What to do, in order. It is the same for all parts.
    pub steps: String,
    pub labels: Vec<HiddenLabel>,
}

impl Assembly {
    /// What is left of a sheet's `window` when a strip at its foot is kept for the steps.
    pub fn above_steps(window: Rect) -> Rect {
        const STRIP: Length = Length::from_mm(14.0);

        Rect {
            y1: window.y1 - STRIP.mm(),
            ..window
        }
    }
}

/// The letter of a glue flap, in an area that is hidden once the box is put together.
pub(crate) struct HiddenLabel {
    pub letter: char,
    pub area: Rect,
}
