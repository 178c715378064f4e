//! The thin black line that marks are drawn with.

use crate::base::color::Color;
use crate::base::length::Length;
use crate::model::frame::Stroke;

pub(super) const HAIRLINE_WIDTH: Length = Length::from_points(0.3);

pub(super) fn hairline() -> Stroke {
    Stroke::new(Color::BLACK, HAIRLINE_WIDTH)
}

pub(super) fn dashed_hairline(dash: Length, gap: Length) -> Stroke {
    Stroke {
        dash: vec![dash, gap],
        ..hairline()
    }
}
