//! Small pieces of plane geometry, in millimetres.

use kurbo::{Affine, BezPath, Rect};

/// The transform that takes `from` to `to`.
pub(crate) fn rect_to_rect(from: Rect, to: Rect) -> Affine {
    let scale = Affine::scale_non_uniform(to.width() / from.width(), to.height() / from.height());
    Affine::translate(to.origin().to_vec2()) * scale * Affine::translate(-from.origin().to_vec2())
}

/// Whether two rectangles share some area, and not just an edge.
pub(crate) fn share_area(a: Rect, b: Rect) -> bool {
    const NOISE: f64 = 1e-6;
    a.x0 < b.x1 - NOISE && b.x0 < a.x1 - NOISE && a.y0 < b.y1 - NOISE && b.y0 < a.y1 - NOISE
}

/// Straight lines through `points`.
pub(crate) fn polyline(points: impl IntoIterator<Item = kurbo::Point>, closed: bool) -> BezPath {
    let mut path = BezPath::new();
    for (index, point) in points.into_iter().enumerate() {
        if index == 0 {
            path.move_to(point)
        } else {
            path.line_to(point)
        }
    }
    if closed && !path.elements().is_empty() {
        path.close_path();
    }
    path
}

/// A polygon whose corners are arcs of `radius`, or of less where a side is too short.
pub(crate) fn rounded_polygon(corners: &[kurbo::Point], radius: f64) -> BezPath {
    if radius <= 0.0 {
        return polyline(corners.iter().copied(), true);
    }
    let mut path = BezPath::new();
    for (index, &corner) in corners.iter().enumerate() {
        let [back, on] =
            [corners.len() - 1, 1].map(|step| corners[(index + step) % corners.len()] - corner);
        let angle = back.cross(on).abs().atan2(back.dot(on));
        let cut = (radius / (angle / 2.0).tan())
            .min(back.hypot() / 2.0)
            .min(on.hypot() / 2.0);
        let [start, end] = [back, on].map(|way| {
            if cut > 0.0 {
                corner + way.normalize() * cut
            } else {
                corner
            }
        });
        // How far towards the corner the handles of a circular arc reach.
        let pull =
            4.0 / 3.0 * ((std::f64::consts::PI - angle) / 4.0).tan() * (angle / 2.0).tan().min(1e6);
        if index == 0 {
            path.move_to(start)
        } else {
            path.line_to(start)
        }
        path.curve_to(start.lerp(corner, pull), end.lerp(corner, pull), end);
    }
    path.close_path();
    path
}
