//! The lines and curves that run through an area.

use kurbo::{CubicBez, Line, ParamCurve, Point, Rect};

use super::hash::{hash, point_key};

/// A curve is halved at most so often. A part of it is then too small to matter.
pub(super) const MAX_HALVINGS: u32 = 16;

/// The keys of a segment's two ends. That of a curve's end covers its control point.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub start: u64,
    pub end: u64,
}

impl Ends {
    /// The ends of the part of `line` that lies in `area`, if any does.
    #[inline(always)]
    pub fn of_line_within(line: Line, area: Rect) -> Option<Ends> {
        if area.contains(line.p0) && area.contains(line.p1) {
            return Some(Ends::of_line(line));
        }
        clipped(line, area).map(Ends::of_line)
    }

    /// The ends of the whole of `curve`, if it runs through `area`.
    pub fn of_curve_within(curve: CubicBez, area: Rect) -> Option<Ends> {
        curve_enters(curve, area, MAX_HALVINGS).then(|| Ends {
            start: hash(point_key(curve.p0), point_key(curve.p1)),
            end: hash(point_key(curve.p3), point_key(curve.p2)),
        })
    }

    pub fn of_line(line: Line) -> Ends {
        Ends {
            start: point_key(line.p0),
            end: point_key(line.p1),
        }
    }

    /// A hash that is the same whichever way the segment runs.
    pub fn hash_either_way(self) -> u64 {
        hash(self.start.min(self.end), self.start.max(self.end))
    }
}

/// A box that holds `curve`.
pub(super) fn control_box(curve: CubicBez) -> Rect {
    Rect::from_points(curve.p0, curve.p1).union(Rect::from_points(curve.p2, curve.p3))
}

fn curve_enters(curve: CubicBez, area: Rect, halvings_left: u32) -> bool {
    if !control_box(curve).overlaps(area) {
        return false;
    }
    if halvings_left == 0 || area.contains(curve.p0) {
        return true;
    }

    let (first, second) = curve.subdivide();
    curve_enters(first, area, halvings_left - 1) || curve_enters(second, area, halvings_left - 1)
}

/// The part of `line` that lies in `area`.
fn clipped(line: Line, area: Rect) -> Option<Line> {
    if !Rect::from_points(line.p0, line.p1).overlaps(area) {
        return None;
    }

    // These are the shares of the line's length at which it enters and leaves.
    let mut enters: f64 = 0.0;
    let mut leaves: f64 = 1.0;

    let step = line.p1 - line.p0;
    let to_near_corner = Point::new(area.x0, area.y0) - line.p0;
    let to_far_corner = Point::new(area.x1, area.y1) - line.p0;
    for [step, near, far] in [
        [step.x, to_near_corner.x, to_far_corner.x],
        [step.y, to_near_corner.y, to_far_corner.y],
    ] {
        if step != 0.0 {
            enters = enters.max((near / step).min(far / step));
            leaves = leaves.min((near / step).max(far / step));
        }
    }

    (enters <= leaves).then(|| line.subsegment(enters..leaves))
}
