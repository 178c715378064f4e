//! The hash of the parts of a shape or clip that lie in one area.
//!
//! One shape may hold all the cells or lines of a board, so it is taken apart. The hashes of its
//! parts are summed and not mixed, as their order within the shape does not show.

use kurbo::{Line, ParamCurve, ParamCurveArclen, PathEl, PathSeg, Point, Rect, Shape as _};

use super::codes::{cap_code, join_code};
use super::mix::{NOTHING, hash_numbers, hash_point, mix, mix_color, mix_number};
use super::whole::of_gradient;
use crate::base::color::Color;
use crate::model::frame::{Figure, Paint, Shape, Stroke};

/// What reaches no further than this into an area, in millimetres, only touches its edge.
pub(super) const NOISE: f64 = 1e-6;

/// How closely the length of a curve is measured, in millimetres.
const ARC_LENGTH_ACCURACY: f64 = 0.001;

// Each kind of part starts from a hash of its own.
const COLOR_SEED: u64 = 3;
const SUBPATH_SEED: u64 = 5;
const SEGMENT_SEED: u64 = 7;

pub(super) fn hash_shape(shape: &Shape, area: Rect) -> u64 {
    let mut hash = NOTHING;

    if let Some(fill) = &shape.fill {
        let subpaths = sum_filled_subpaths(&shape.figure, area);
        if subpaths != NOTHING {
            hash = mix(subpaths, hash_paint(fill));
            hash = mix(hash, shape.figure.even_odd.into());
        }
    }

    if let Some(stroke) = &shape.stroke {
        let segments = sum_stroked_segments(&shape.figure, stroke, area);
        if segments != NOTHING {
            hash = mix(hash, segments);
            hash = mix(hash, hash_color(stroke.color));
            hash = mix(hash, hash_line_style(stroke));
        }
    }

    hash
}

/// The hash of which part of `area` a clip keeps.
pub(super) fn hash_clip(clip: &Figure, area: Rect) -> u64 {
    // Given the edges, whether one point is kept tells which others are.
    let keeps_center = clip.path.contains(area.center());
    let mut sum = u64::from(clip.even_odd) * 2 + u64::from(keeps_center);

    for segment in clip.path.segments() {
        if crosses(segment, area) {
            sum = sum.wrapping_add(hash_segment(segment));
        }
    }

    sum
}

/// Sums the subpaths whose edge runs through `area`, or which lie all round it.
fn sum_filled_subpaths(figure: &Figure, area: Rect) -> u64 {
    let interior = area.inset(-NOISE);
    let mut sum = NOTHING;

    for subpath in subpaths(figure) {
        let shows = segments(subpath).any(|segment| crosses(segment, interior))
            || subpath.winding(area.center()) != 0;
        if shows {
            sum = sum.wrapping_add(hash_subpath(subpath));
        }
    }

    sum
}

/// Sums the segments that `stroke` makes wide enough to show in `area`.
fn sum_stroked_segments(figure: &Figure, stroke: &Stroke, area: Rect) -> u64 {
    let reach = area.inset(stroke.width.mm() / 2.0);
    let is_dashed = !stroke.dash.is_empty();
    let mut sum = NOTHING;

    for subpath in subpaths(figure) {
        // A closed line has a corner where an open one has its ends.
        if let [PathEl::MoveTo(start), .., PathEl::ClosePath] = subpath
            && reach.contains(*start)
        {
            sum = sum.wrapping_add(hash_point(*start));
        }

        // Where dashes fall depends on the direction, and on all of the line before.
        let mut length_before = 0.0;
        for segment in segments(subpath) {
            if crosses(segment, reach) {
                let dashes = if is_dashed {
                    mix_number(hash_point(segment.start()), length_before)
                } else {
                    NOTHING
                };
                sum = sum.wrapping_add(mix(hash_segment(segment), dashes));
            }

            if is_dashed {
                length_before += segment.arclen(ARC_LENGTH_ACCURACY);
            }
        }
    }

    sum
}

/// The hash of all the points of a subpath, control points included.
fn hash_subpath(subpath: &[PathEl]) -> u64 {
    let mut hash = SUBPATH_SEED;

    for element in subpath {
        let points: &[Point] = match *element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => &[to],
            PathEl::QuadTo(control, to) => &[control, to],
            PathEl::CurveTo(first, second, to) => &[first, second, to],
            PathEl::ClosePath => &[],
        };
        for &point in points {
            hash = mix(hash, hash_point(point));
        }
    }

    hash
}

/// The hash of a segment, which is the same in either direction.
fn hash_segment(segment: PathSeg) -> u64 {
    let ends = match segment {
        PathSeg::Line(line) => hash_point(line.p0).wrapping_add(hash_point(line.p1)),
        PathSeg::Quad(_) | PathSeg::Cubic(_) => {
            let curve = segment.to_cubic();
            let start = mix(hash_point(curve.p0), hash_point(curve.p1));
            let end = mix(hash_point(curve.p3), hash_point(curve.p2));
            start.wrapping_add(end)
        }
    };
    mix(SEGMENT_SEED, ends)
}

fn hash_paint(paint: &Paint) -> u64 {
    match paint {
        Paint::Solid(color) => hash_color(*color),
        Paint::Gradient(gradient) => of_gradient(gradient) as u64,
    }
}

fn hash_color(color: Color) -> u64 {
    mix_color(COLOR_SEED, color)
}

/// The hash of everything about a stroke but its colour.
fn hash_line_style(stroke: &Stroke) -> u64 {
    let mut hash = hash_numbers(&[stroke.width.mm(), stroke.phase.mm()]);
    for length in &stroke.dash {
        hash = mix_number(hash, length.mm());
    }

    hash = mix_number(hash, cap_code(stroke.cap).into());
    hash = mix_number(hash, join_code(stroke.join).into());
    mix_number(hash, stroke.miter_limit)
}

/// The runs of a figure's path from one move to the next.
fn subpaths(figure: &Figure) -> impl Iterator<Item = &[PathEl]> {
    let elements = figure.path.elements();
    elements.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

fn segments(subpath: &[PathEl]) -> impl Iterator<Item = PathSeg> {
    kurbo::segments(subpath.iter().copied())
}

/// Whether `segment` runs through `area`. A curve counts if its box does.
fn crosses(segment: PathSeg, area: Rect) -> bool {
    let PathSeg::Line(line) = segment else {
        return segment.bounding_box().overlaps(area);
    };

    if area.contains(line.p0) {
        return true;
    }
    Rect::from_points(line.p0, line.p1).overlaps(area) && divides(line, area)
}

/// Whether `area` has corners on both sides of the endless line through `line`.
fn divides(line: Line, area: Rect) -> bool {
    let corners = [
        Point::new(area.x0, area.y0),
        Point::new(area.x1, area.y0),
        Point::new(area.x0, area.y1),
        Point::new(area.x1, area.y1),
    ];

    let direction = line.p1 - line.p0;
    let sides = corners.map(|corner| direction.cross(corner - line.p0));
    sides.iter().any(|&side| side > 0.0) && sides.iter().any(|&side| side < 0.0)
}
