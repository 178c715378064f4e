//! Where the spaces of a track lie: round a box, or along a line.

use std::ops::Range;

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, PathSeg, Point, Rect};

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Length;
use crate::geometry::plane::shrunk;
use crate::model::frame::ACCURACY;

/// How deep the spaces round a box are by default. Those along a line grow to twice this.
const DEFAULT_SPACE_SIZE: Length = Length::from_mm(12.0);

/// The spaces along a line may not be closer than this.
const SHORTEST_PITCH: Length = Length::from_mm(0.1);

/// A line's direction at a space is measured from this far before its middle to as far after.
const DIRECTION_PROBE: Length = Length::from_mm(0.05);

/// A track round a box has a space in each of its corners.
const CORNERS: i32 = 4;

/// One space of a track.
pub(super) struct Space {
    /// The space's box, before it is turned.
    pub area: Rect,
    /// How far it is turned about its middle, in radians.
    pub angle: f64,
}

/// A number of spaces that can go round a box: four corners, and at least one on each side, with
/// as many on opposite sides.
#[derive(Clone, Copy)]
pub(super) struct PerimeterCount(i32);

impl PerimeterCount {
    pub fn new(count: i32) -> Result<PerimeterCount> {
        if count < 8 || count % 2 == 1 {
            let message = "a track round a box has an even number of spaces, 8 or more";
            return Err(Diagnostic::error(Code::OutOfRange, message)
                .hint("change count, or give the track points to run along"));
        }
        Ok(PerimeterCount(count))
    }
}

/// Spaces inside the edge of `area`, clockwise from the top left, with a square in each corner.
pub(super) fn spaces_around(
    area: Rect,
    PerimeterCount(count): PerimeterCount,
    space_size: Option<Length>,
) -> Result<Vec<Space>> {
    let depth = space_size.unwrap_or(DEFAULT_SPACE_SIZE).mm();
    if area.size().min_side() <= 2.0 * depth {
        let error = Diagnostic::error(Code::NoRoom, "the track's spaces fill its whole box");
        return Err(error.hint("use a smaller space-size"));
    }

    // Without the corners, the top and one side share half the spaces by their lengths.
    let inner = shrunk(area, Length::from_mm(depth));
    let shared = (count - CORNERS) / 2;
    let ideal_across = f64::from(shared) * inner.width() / (inner.width() + inner.height());
    let across = (ideal_across.round() as i32).clamp(1, shared - 1);

    let xs = dividing_lines(area.x0..area.x1, inner.x0..inner.x1, across);
    let ys = dividing_lines(area.y0..area.y1, inner.y0..inner.y1, shared - across);
    Ok(outermost_spaces(&xs, &ys))
}

/// The two ends of `outer`, and between them the lines that divide `inner` into equal `parts`.
fn dividing_lines(outer: Range<f64>, inner: Range<f64>, parts: i32) -> Vec<f64> {
    let length = inner.end - inner.start;

    let mut lines = vec![outer.start];
    for index in 0..=parts {
        lines.push(inner.start + length * f64::from(index) / f64::from(parts));
    }
    lines.push(outer.end);
    lines
}

/// The spaces round the edge of a table with these lines, clockwise from the top left.
fn outermost_spaces(xs: &[f64], ys: &[f64]) -> Vec<Space> {
    let space = |column: usize, row: usize| Space {
        area: Rect::new(xs[column], ys[row], xs[column + 1], ys[row + 1]),
        angle: 0.0,
    };
    let last_column = xs.len() - 2;
    let last_row = ys.len() - 2;

    let top = (0..last_column).map(|column| space(column, 0));
    let right = (0..last_row).map(|row| space(last_column, row));
    let bottom = (1..=last_column)
        .rev()
        .map(|column| space(column, last_row));
    let left = (1..=last_row).rev().map(|row| space(0, row));
    top.chain(right).chain(bottom).chain(left).collect()
}

/// Evenly spaced squares, with the first and the last centred on the ends of `path`.
pub(super) fn spaces_along(
    path: &BezPath,
    count: i32,
    space_size: Option<Length>,
) -> Result<Vec<Space>> {
    let line = MeasuredPath::new(path);

    // On a line that ends where it starts, the last space stops short of the first.
    let steps = if line.is_ring() {
        count
    } else {
        (count - 1).max(1)
    };
    let pitch = line.length / f64::from(steps);
    if pitch < SHORTEST_PITCH.mm() {
        let error = Diagnostic::error(Code::NoRoom, "the track's line is too short for its spaces");
        return Err(error.hint("move its points apart"));
    }

    let side = match space_size {
        Some(size) => size.mm(),
        None => pitch.min(DEFAULT_SPACE_SIZE.mm() * 2.0),
    };

    let mut spaces = Vec::new();
    for index in 0..count {
        let distance = pitch * f64::from(index);
        spaces.push(Space {
            area: Rect::from_center_size(line.point(distance), (side, side)),
            angle: line.angle(distance),
        });
    }
    Ok(spaces)
}

/// A path whose points can be found by their distance from its start, in millimetres.
struct MeasuredPath {
    segments: Vec<MeasuredSegment>,
    length: f64,
}

/// A segment of a [`MeasuredPath`].
struct MeasuredSegment {
    curve: PathSeg,
    length: f64,
}

impl MeasuredPath {
    fn new(path: &BezPath) -> MeasuredPath {
        let segments: Vec<MeasuredSegment> = path
            .segments()
            .map(|curve| MeasuredSegment {
                curve,
                length: curve.arclen(ACCURACY),
            })
            .collect();

        let length = segments.iter().map(|segment| segment.length).sum();
        MeasuredPath { segments, length }
    }

    fn is_ring(&self) -> bool {
        match (self.segments.first(), self.segments.last()) {
            (Some(first), Some(last)) => first.curve.start().distance(last.curve.end()) < ACCURACY,
            _ => false,
        }
    }

    fn point(&self, distance: f64) -> Point {
        let mut rest = distance.clamp(0.0, self.length);
        for MeasuredSegment { curve, length } in &self.segments {
            if rest <= *length && *length > 0.0 {
                return curve.eval(curve.inv_arclen(rest, ACCURACY));
            }
            rest -= length;
        }

        // Rounding has left the distance just past the end.
        match self.segments.last() {
            Some(last) => last.curve.end(),
            None => Point::ZERO,
        }
    }

    /// The path's direction, in radians.
    fn angle(&self, distance: f64) -> f64 {
        let behind = self.point(distance - DIRECTION_PROBE.mm());
        let ahead = self.point(distance + DIRECTION_PROBE.mm());
        (ahead - behind).atan2()
    }
}
