//! Small pieces of plane geometry, in millimetres.

use std::f64::consts::PI;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Vec2};

use crate::base::length::Length;

/// A difference this small comes from rounding.
const NOISE: f64 = 1e-6;
/// At a corner that is nearly straight, the tangent of half its angle grows without bound.
const LARGEST_TANGENT: f64 = 1e6;

/// The transform that takes the rectangle `from` to the rectangle `to`.
pub(crate) fn rect_to_rect(from: Rect, to: Rect) -> Affine {
    let scale = Affine::scale_non_uniform(to.width() / from.width(), to.height() / from.height());
    Affine::translate(to.origin().to_vec2()) * scale * Affine::translate(-from.origin().to_vec2())
}

/// `rect` with each side moved outward by `margin`.
pub(crate) fn grown(rect: Rect, margin: Length) -> Rect {
    // Despite its name, kurbo's `inset` grows a rectangle by a positive amount.
    rect.inset(margin.mm())
}

/// `rect` with each side moved inward by `margin`.
pub(crate) fn shrunk(rect: Rect, margin: Length) -> Rect {
    grown(rect, -margin)
}

/// Whether two rectangles share some area, and not just an edge.
pub(crate) fn share_area(a: Rect, b: Rect) -> bool {
    let overlap_across = a.x0 < b.x1 - NOISE && b.x0 < a.x1 - NOISE;
    let overlap_down = a.y0 < b.y1 - NOISE && b.y0 < a.y1 - NOISE;
    overlap_across && overlap_down
}

/// The four corners of a rectangle, in reading order.
pub(crate) fn rect_corners(rect: Rect) -> [Point; 4] {
    [
        Point::new(rect.x0, rect.y0),
        Point::new(rect.x1, rect.y0),
        Point::new(rect.x0, rect.y1),
        Point::new(rect.x1, rect.y1),
    ]
}

/// Straight lines through `points`.
pub(crate) fn polyline(points: impl IntoIterator<Item = Point>, closed: bool) -> BezPath {
    let mut path = BezPath::new();
    let mut points = points.into_iter();
    let Some(first) = points.next() else {
        return path;
    };

    path.move_to(first);
    for point in points {
        path.line_to(point);
    }
    if closed {
        path.close_path();
    }
    path
}

/// Straight lines through `corners`, and from the last back to the first.
pub(crate) fn polygon(corners: impl IntoIterator<Item = Point>) -> BezPath {
    polyline(corners, true)
}

/// The parts of `path` as a fill has them: each with its closing edge, even if that is not written.
pub(crate) fn closed_subpaths(path: &BezPath) -> impl Iterator<Item = BezPath> {
    path.subpaths().map(|elements| {
        let mut part: BezPath = elements.iter().copied().collect();
        if elements.last() != Some(&PathEl::ClosePath) {
            part.close_path();
        }
        part
    })
}

/// A polygon whose corners are arcs of `radius`, or of less where a side is too short.
pub(crate) fn rounded_polygon(corners: &[Point], radius: f64) -> BezPath {
    if radius <= 0.0 {
        return polygon(corners.iter().copied());
    }

    let mut path = BezPath::new();
    for (index, &corner) in corners.iter().enumerate() {
        let previous = corners[(index + corners.len() - 1) % corners.len()];
        let next = corners[(index + 1) % corners.len()];
        let arc = CornerArc::new(previous, corner, next, radius);

        if index == 0 {
            path.move_to(arc.start);
        } else {
            path.line_to(arc.start);
        }
        path.curve_to(
            arc.start.lerp(corner, arc.handle_share),
            arc.end.lerp(corner, arc.handle_share),
            arc.end,
        );
    }
    path.close_path();
    path
}

/// The arc that rounds one corner of a polygon.
struct CornerArc {
    start: Point,
    end: Point,
    /// How far from each end towards the corner the curve's handles reach, from 0 to 1.
    handle_share: f64,
}

impl CornerArc {
    fn new(previous: Point, corner: Point, next: Point, radius: f64) -> CornerArc {
        let back = previous - corner;
        let onward = next - corner;
        let angle = back.cross(onward).abs().atan2(back.dot(onward));
        let half_tangent = (angle / 2.0).tan();

        // The arc takes at most half of each side, which leaves the rest to the next corner.
        let setback = (radius / half_tangent)
            .min(back.hypot() / 2.0)
            .min(onward.hypot() / 2.0);
        let along = |side: Vec2| {
            if setback > 0.0 {
                corner + side.normalize() * setback
            } else {
                corner
            }
        };

        // A cubic curve follows an arc best with handles of 4/3 tan(sweep / 4) times the radius.
        let sweep = PI - angle;
        CornerArc {
            start: along(back),
            end: along(onward),
            handle_share: 4.0 / 3.0 * (sweep / 4.0).tan() * half_tangent.min(LARGEST_TANGENT),
        }
    }
}

/// Whether a convex polygon, which has `center` inside it, reaches into `area`. It does unless one
/// of its edges has all of `area` on its outer side.
pub(crate) fn convex_reaches(
    center: Point,
    corners: impl Iterator<Item = Point> + Clone,
    area: Rect,
) -> bool {
    let next_corners = corners.clone().cycle().skip(1);

    for (from, to) in corners.zip(next_corners) {
        let edge = to - from;
        let inward = edge.cross(center - from).signum();
        let is_outside = |point: &Point| edge.cross(*point - from) * inward <= NOISE;

        if rect_corners(area).iter().all(is_outside) {
            return false;
        }
    }
    true
}
