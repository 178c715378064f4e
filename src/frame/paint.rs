//! How shapes are filled and stroked.

use crate::color::Color;
use crate::length::Length;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cap {
    Butt,
    Round,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Join {
    Miter,
    Round,
    Bevel,
}

/// A line centred on its path.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: Length,
    /// Dash, gap, dash, gap…; empty for a solid line.
    pub dash: Vec<Length>,
    pub cap: Cap,
    pub join: Join,
}

impl Stroke {
    /// A mitre longer than this many widths is bevelled.
    pub const MITER_LIMIT: f64 = 4.0;

    pub fn new(color: Color, width: Length) -> Stroke {
        Stroke { color, width, dash: Vec::new(), cap: Cap::Butt, join: Join::Miter }
    }

    /// How far its ink can lie from the path.
    pub fn reach(&self) -> Length {
        self.width * if self.join == Join::Miter { Stroke::MITER_LIMIT / 2.0 } else { 0.75 }
    }
}
