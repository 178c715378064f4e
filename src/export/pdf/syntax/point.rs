//! Points as a stream has them.

use std::ops::Sub;

use kurbo::Point;

use crate::base::length::POINTS_PER_MM;

/// Coordinates are kept within this, so that the difference of two cannot overflow.
const FURTHEST: f64 = 1e9;

/// A position or a step in whole hundredths of a point, which are 0.0035 mm. Steps between such
/// positions add up without drift. Its y runs up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::export::pdf) struct PdfPoint {
    pub x: i32,
    pub y: i32,
}

impl PdfPoint {
    /// The nearest to `point`, which is in a frame's millimetres.
    pub fn of(point: Point) -> PdfPoint {
        PdfPoint {
            x: hundredths_of_point(point.x),
            y: hundredths_of_point(-point.y),
        }
    }
}

impl Sub for PdfPoint {
    type Output = PdfPoint;

    fn sub(self, other: PdfPoint) -> PdfPoint {
        PdfPoint {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

fn hundredths_of_point(mm: f64) -> i32 {
    let hundredths = (mm * POINTS_PER_MM * 100.0).clamp(-FURTHEST, FURTHEST);
    // This rounds without a call to the system's library, which `round` needs.
    (hundredths + 0.5_f64.copysign(hundredths)) as i32
}
