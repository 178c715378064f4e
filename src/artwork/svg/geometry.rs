//! usvg's geometry as kurbo's.

use kurbo::{Affine, BezPath, PathEl, Point, Rect};
use resvg::tiny_skia::{self, PathSegment, Transform};
use resvg::usvg;

pub(super) fn affine(transform: Transform) -> Affine {
    let Transform {
        sx,
        ky,
        kx,
        sy,
        tx,
        ty,
    } = transform;
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

pub(super) fn rect(rect: tiny_skia::Rect) -> Rect {
    Rect::new(
        rect.left().into(),
        rect.top().into(),
        rect.right().into(),
        rect.bottom().into(),
    )
}

pub(super) fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

pub(super) fn bez_path(path: &usvg::Path) -> BezPath {
    path.data().segments().map(path_element).collect()
}

fn path_element(segment: PathSegment) -> PathEl {
    match segment {
        PathSegment::MoveTo(end) => PathEl::MoveTo(path_point(end)),
        PathSegment::LineTo(end) => PathEl::LineTo(path_point(end)),
        PathSegment::QuadTo(control, end) => PathEl::QuadTo(path_point(control), path_point(end)),
        PathSegment::CubicTo(first, second, end) => {
            PathEl::CurveTo(path_point(first), path_point(second), path_point(end))
        }
        PathSegment::Close => PathEl::ClosePath,
    }
}

fn path_point(tiny_skia::Point { x, y }: tiny_skia::Point) -> Point {
    point(x, y)
}
