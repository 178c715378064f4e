//! Geometry in the forms that the page takes.

use kurbo::{BezPath, PathEl, Point, Rect};

use crate::base::length::{Size, rounded};

pub(super) fn sides(size: Size) -> [f64; 2] {
    [size.width.mm(), size.height.mm()]
}

/// The left, top, right and bottom.
pub(super) fn edges(area: Rect) -> [f64; 4] {
    [area.x0, area.y0, area.x1, area.y1]
}

/// The data of an SVG path, no more exact than a screen needs.
pub(super) fn path_data(path: &BezPath) -> String {
    let near = |point: Point| Point::new(rounded(point.x, 2), rounded(point.y, 2));
    let rough = path.iter().map(|element| match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(near(to)),
        PathEl::LineTo(to) => PathEl::LineTo(near(to)),
        PathEl::QuadTo(handle, to) => PathEl::QuadTo(near(handle), near(to)),
        PathEl::CurveTo(first, second, to) => PathEl::CurveTo(near(first), near(second), near(to)),
        PathEl::ClosePath => PathEl::ClosePath,
    });
    BezPath::from_iter(rough).to_svg()
}
