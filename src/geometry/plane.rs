//! Small pieces of plane geometry, in millimetres.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, BezPath, Line, PathEl, Point, Rect, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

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

/// The distance from `point` to the nearest point between the ends of `line`.
pub(crate) fn distance_to_line(point: Point, line: Line) -> f64 {
    let along = line.p1 - line.p0;
    let share = (point - line.p0).dot(along) / along.hypot2().max(f64::MIN_POSITIVE);
    let apart = point - line.p0.lerp(line.p1, share.clamp(0.0, 1.0));
    apart.hypot2().sqrt()
}

/// A straight line that has a width.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    pub line: Line,
    pub half_width: f64,
}

impl Band {
    pub fn bounds(self) -> Rect {
        Rect::from_points(self.line.p0, self.line.p1).inflate(self.half_width, self.half_width)
    }

    pub fn meets(self, area: Rect) -> bool {
        let Line { p0, p1 } = self.line;
        let corners = rect_corners(area);

        let is_near = |end: Point| distance_to_rect(end, area) < self.half_width;
        let is_beside = |corner: &Point| distance_to_line(*corner, self.line) < self.half_width;
        let is_on_left = |corner: &&Point| (p1 - p0).cross(**corner - p0) < 0.0;
        let parts_corners = (1..4).contains(&corners.iter().filter(is_on_left).count());

        (parts_corners && Rect::from_points(p0, p1).overlaps(area))
            || is_near(p0)
            || is_near(p1)
            || corners.iter().any(is_beside)
    }
}

fn distance_to_rect(point: Point, area: Rect) -> f64 {
    let nearest_x = point.x.max(area.x0).min(area.x1);
    let nearest_y = point.y.max(area.y0).min(area.y1);
    point.distance(Point::new(nearest_x, nearest_y))
}

/// `lines`, each joined to one that starts where it ends. What comes back to its start is closed,
/// so that a stroke has corners there too.
pub(crate) fn chained<'a>(lines: impl IntoIterator<Item = &'a BezPath>) -> BezPath {
    let key = |point: Point| [point.x, point.y].map(|mm| (mm / NOISE / 100.0).round() as i64);
    let start_of = |line: &BezPath| line.iter().next()?.end_point().map(key);
    let end_of = |line: &BezPath| line.current_position().map(key);

    let mut unused: Vec<Option<&BezPath>> = lines.into_iter().map(Some).collect();
    let mut by_start: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, line) in unused.iter().enumerate() {
        by_start
            .entry(line.and_then(start_of))
            .or_default()
            .push(index);
    }

    // Lines that follow no other are taken first, so that no chain is begun in its middle.
    let ends: FxHashSet<_> = unused.iter().map(|line| line.and_then(end_of)).collect();
    let mut order: Vec<usize> = (0..unused.len()).collect();
    order.sort_by_cached_key(|&index| ends.contains(&unused[index].and_then(start_of)));

    let mut path = BezPath::new();
    for index in order {
        let Some(mut line) = unused[index].take() else {
            continue;
        };
        let start = start_of(line);
        path.extend(line.iter());

        while end_of(line) != start {
            let followers = by_start.get(&end_of(line)).into_iter().flatten();
            let Some(next) = followers.copied().find_map(|next| unused[next].take()) else {
                break;
            };
            path.extend(next.iter().skip(1));
            line = next;
        }
        if end_of(line) == start && path.elements().last() != Some(&PathEl::ClosePath) {
            path.close_path();
        }
    }
    path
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

/// Exchanges the left and right edges of something that is so wide.
pub(crate) fn mirror_left_to_right(width: Length) -> Affine {
    Affine::new([-1.0, 0.0, 0.0, 1.0, width.mm(), 0.0])
}

/// Exchanges the top and bottom edges of something that is so high.
pub(crate) fn mirror_top_to_bottom(height: Length) -> Affine {
    Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, height.mm()])
}

/// A rotation by `count` quarter turns clockwise. It is exact, which a sine and a cosine are not.
pub(crate) fn quarter_turns(count: u32) -> Affine {
    let factors = Affine::rotate(FRAC_PI_2 * f64::from(count)).as_coeffs();

    // Adding zero turns a negative zero into a plain one.
    Affine::new(factors.map(|factor| factor.round() + 0.0))
}

/// Gives the box `from` so many quarter turns clockwise, and puts its middle on `center`.
pub(crate) fn turned_onto(from: Rect, turns: u32, center: Point) -> Affine {
    Affine::translate(center.to_vec2())
        * quarter_turns(turns)
        * Affine::translate(-from.center().to_vec2())
}
