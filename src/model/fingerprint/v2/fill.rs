//! Which part of an area lies inside a figure.
//!
//! That follows from the edges that run through the area, and from how often the figure winds round
//! one point of it. So one figure may hold all the cells of a board, and far ones do not count.

use kurbo::{Affine, CubicBez, Line, ParamCurve, PathEl, Point, QuadBez, Rect, Vec2};

use super::hash::{NOTHING, hash};
use super::path::{Ends, MAX_HALVINGS, control_box};
use crate::model::frame::Figure;

/// The hash of a figure that holds all of the area.
pub(super) const EVERYTHING: u64 = 1;

/// Where the winding is counted, as shares of the area's width and height. They are not round, so
/// that no edge of a regular drawing runs through that point.
const PROBE: Vec2 = Vec2::new(0.414_213_6, 0.577_215_7);

/// The hash of the part of `area` that is inside `figure`, once `transform` has placed it.
pub(super) fn inside(figure: &Figure, transform: Affine, area: Rect) -> u64 {
    let mut edges = Edges::new(area);
    let mut start = Point::ZERO;
    let mut last = Point::ZERO;

    for element in figure.path.elements() {
        last = match *element {
            PathEl::MoveTo(to) => {
                // A fill closes a subpath that is left open.
                edges.add_line(last, start);
                start = transform * to;
                start
            }
            PathEl::LineTo(to) => edges.add_line(last, transform * to),
            PathEl::QuadTo(control, to) => {
                edges.add_curve(QuadBez::new(last, transform * control, transform * to).raise())
            }
            PathEl::CurveTo(first, second, to) => {
                let [first, second, to] = [first, second, to].map(|point| transform * point);
                edges.add_curve(CubicBez::new(last, first, second, to))
            }
            PathEl::ClosePath => edges.add_line(last, start),
        };
    }
    edges.add_line(last, start);

    edges.hash(figure)
}

/// What the edges so far say of an area.
struct Edges {
    area: Rect,
    probe: Point,
    /// How often they cross the ray to the right of the probe: down counts as 1, and up as -1.
    winding: i64,
    /// The sum of the hashes of those that run through the area.
    forward: u64,
    /// What that sum would be if they all ran the other way.
    backward: u64,
}

impl Edges {
    fn new(area: Rect) -> Edges {
        Edges {
            area,
            probe: area.origin() + Vec2::new(area.width() * PROBE.x, area.height() * PROBE.y),
            winding: 0,
            forward: NOTHING,
            backward: NOTHING,
        }
    }

    /// Gives the line's end.
    #[inline(always)]
    fn add_line(&mut self, from: Point, to: Point) -> Point {
        if from != to {
            self.winding += line_winding(from, to, self.probe);
            self.add(Ends::of_line_within(Line::new(from, to), self.area));
        }
        to
    }

    /// Gives the curve's end.
    fn add_curve(&mut self, curve: CubicBez) -> Point {
        self.winding += curve_winding(curve, self.probe, MAX_HALVINGS);
        self.add(Ends::of_curve_within(curve, self.area));
        curve.p3
    }

    fn add(&mut self, ends: Option<Ends>) {
        let Some(ends) = ends.filter(|ends| ends.start != ends.end) else {
            return;
        };

        // One hash serves for both directions, with its bytes reversed for one of them.
        let mut edge = ends.hash_either_way();
        if ends.start > ends.end {
            edge = edge.swap_bytes();
        }
        self.forward = self.forward.wrapping_add(edge);
        self.backward = self.backward.wrapping_add(edge.swap_bytes());
    }

    /// The hash of what is inside, once all the edges of `figure` have been added.
    fn hash(&self, figure: &Figure) -> u64 {
        if self.forward == NOTHING {
            let is_inside = if figure.even_odd {
                self.winding % 2 != 0
            } else {
                self.winding != 0
            };
            return if is_inside { EVERYTHING } else { NOTHING };
        }

        // The figure has the same inside if all of it runs the other way.
        let forward = hash(self.forward, self.winding as u64);
        let backward = hash(self.backward, -self.winding as u64);
        hash(forward.min(backward), figure.even_odd.into())
    }
}

fn curve_winding(curve: CubicBez, probe: Point, halvings_left: u32) -> i64 {
    // Seen from outside its box, a curve winds as the line between its ends does.
    if halvings_left == 0 || !control_box(curve).contains(probe) {
        return line_winding(curve.p0, curve.p3, probe);
    }

    let (first, second) = curve.subdivide();
    curve_winding(first, probe, halvings_left - 1) + curve_winding(second, probe, halvings_left - 1)
}

fn line_winding(from: Point, to: Point, probe: Point) -> i64 {
    let starts_above = from.y <= probe.y;
    let ends_above = to.y <= probe.y;
    if starts_above == ends_above {
        return 0;
    }

    let side = (to - from).cross(probe - from);
    if starts_above {
        i64::from(side > 0.0)
    } else {
        -i64::from(side < 0.0)
    }
}
