//! Which part of an area lies inside a figure.
//!
//! That follows from the edges that run through the area, and from how often the figure winds round
//! one point of it. So one figure may hold all the cells of a board, and far ones do not count.

use kurbo::{Affine, CubicBez, ParamCurve, PathEl, PathSeg, Point, Rect, Vec2};

use super::hash::{NOTHING, hash};
use super::path::{Ends, MAX_HALVINGS, control_box, subpaths};
use crate::model::frame::Figure;

/// The hash of a figure that holds all of the area.
pub(super) const EVERYTHING: u64 = 1;

/// Where the winding is counted, as shares of the area's width and height. They are not round, so
/// that no edge of a regular drawing runs through that point.
const PROBE: Vec2 = Vec2::new(0.414_213_6, 0.577_215_7);

/// The hash of the part of `area` that is inside `figure`, once `transform` has placed it.
pub(super) fn inside(figure: &Figure, transform: Affine, area: Rect) -> u64 {
    let probe = area.origin() + Vec2::new(area.width() * PROBE.x, area.height() * PROBE.y);
    let mut edges = EdgeSums::default();
    let mut winding = 0;

    for subpath in subpaths(&figure.path) {
        // A fill closes a subpath that is left open.
        let placed = subpath.iter().map(|&element| transform * element);
        for edge in kurbo::segments(placed.chain([PathEl::ClosePath])) {
            winding += winding_of(edge, probe);
            if let Some(ends) = Ends::within(edge, area) {
                edges.add(ends);
            }
        }
    }

    if edges.forward == NOTHING {
        let is_inside = if figure.even_odd {
            winding % 2 != 0
        } else {
            winding != 0
        };
        return if is_inside { EVERYTHING } else { NOTHING };
    }

    // The figure has the same inside if all of it runs the other way.
    let forward = hash(edges.forward, winding as u64);
    let backward = hash(edges.backward, -winding as u64);
    hash(forward.min(backward), figure.even_odd.into())
}

/// The sum of some edges' hashes, and what it would be if they all ran the other way.
#[derive(Default)]
struct EdgeSums {
    forward: u64,
    backward: u64,
}

impl EdgeSums {
    fn add(&mut self, ends: Ends) {
        if ends.start == ends.end {
            return;
        }

        // One hash serves for both directions, with its bytes reversed for one of them.
        let mut edge = ends.hash_either_way();
        if ends.start > ends.end {
            edge = edge.swap_bytes();
        }
        self.forward = self.forward.wrapping_add(edge);
        self.backward = self.backward.wrapping_add(edge.swap_bytes());
    }
}

/// How often `edge` crosses the ray to the right of `probe`: down counts as 1, and up as -1.
fn winding_of(edge: PathSeg, probe: Point) -> i64 {
    match edge {
        PathSeg::Line(line) => line_winding(line.p0, line.p1, probe),
        _ => curve_winding(edge.to_cubic(), probe, MAX_HALVINGS),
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
