//! Paths as operators.

use kurbo::{BezPath, PathEl, Point, QuadBez, Vec2};

use super::outline::Outline;
use super::point::PdfPoint;
use super::text::StreamText;

/// Adds the `elements` of a path, moved by `shift`.
pub(in crate::export::pdf) fn write_path(elements: &[PathEl], shift: Vec2, text: &mut StreamText) {
    let mut current = Point::ZERO;

    for element in elements {
        let (points, operator): (&[Point], _) = match *element {
            PathEl::MoveTo(to) => (&[to], "m"),
            PathEl::LineTo(to) => (&[to], "l"),
            PathEl::QuadTo(control, to) => {
                // PDF has only cubic curves.
                let cubic = QuadBez::new(current, control, to).raise();
                (&[cubic.p1, cubic.p2, to], "c")
            }
            PathEl::CurveTo(first, second, to) => (&[first, second, to], "c"),
            PathEl::ClosePath => (&[], "h"),
        };

        for point in points {
            text.point(PdfPoint::of(*point + shift));
            current = *point;
        }
        text.operator(operator);
    }
}

/// Adds a path that fills the same area as `path` does when it is moved by `shift`.
pub(in crate::export::pdf) fn write_area(path: &BezPath, shift: Vec2, text: &mut StreamText) {
    let Some(outline) = Outline::of_polygons(path, shift) else {
        return write_path(path.elements(), shift, text);
    };

    outline.for_each_ring(|corners| {
        for (index, corner) in corners.iter().enumerate() {
            text.point(*corner);
            text.operator(if index == 0 { "m" } else { "l" });
        }
        text.operator("h");
    });
}
