//! The outline of a glyph, as a path.

use kurbo::{BezPath, PathEl, Point};
use skrifa::outline::OutlinePen;

/// Whether a contour of `outline` has three points or more. Colour fonts give a glyph a contour of
/// one or two, only to mark the corners of its picture.
pub(super) fn encloses_anything(outline: &BezPath) -> bool {
    let mut start = Point::ZERO;
    let mut has_second_point = false;

    for step in outline.iter() {
        match step {
            PathEl::MoveTo(point) => {
                start = point;
                has_second_point = false;
            }
            PathEl::LineTo(point) if point == start => {}
            PathEl::LineTo(_) if !has_second_point => has_second_point = true,
            PathEl::LineTo(_) | PathEl::QuadTo(..) | PathEl::CurveTo(..) => return true,
            PathEl::ClosePath => {}
        }
    }
    false
}

/// Collects the outline that skrifa draws.
#[derive(Default)]
pub(super) struct PathPen {
    pub path: BezPath,
}

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
