//! Finding wide lines that run up to the cut and end there.

use kurbo::{Affine, BezPath, ParamCurve, ParamCurveArclen, PathEl, PathSeg, Point, Shape as _};

use crate::base::color::Color;
use crate::base::length::Length;
use crate::model::frame::{ACCURACY, Cap, ElementOrigin, Frame, Item, Stroke};
use crate::model::outline::Outline;

/// Nobody sees the gap that a cut leaves beyond a thinner line.
const LEAST_WIDTH: Length = Length::from_mm(0.5);
/// A line runs toward the cut if it is clear of it this far before its end.
const APPROACH: Length = Length::from_mm(1.5);
/// The ends of two lines that are nearer than this are joined.
const JOINED_MM: f64 = 0.05;

/// One end of a line, on the piece.
struct LineEnd<'a> {
    element: &'a ElementOrigin,
    /// Where its path ends.
    point: Point,
    /// Where its ink ends, which a cap carries further.
    tip: Point,
    /// A point shortly before its end.
    before: Point,
}

/// The elements with a line that ends less than `inset` inside the cut, or less than `reach`
/// outside it.
pub(super) fn lines_short_of_bleed<'a>(
    frame: &'a Frame,
    outline: &Outline,
    inset: Length,
    reach: Length,
) -> Vec<&'a ElementOrigin> {
    let inside = outline.offset_path(-inset);
    let near_edge = outline.offset_path(reach);

    let mut ends = Vec::new();
    find_ends(frame, Affine::IDENTITY, None, &mut ends);
    ends.retain(|end| !inside.contains(end.tip) && near_edge.contains(end.tip));

    let goes_on = |end: &LineEnd| {
        let mut joined = ends
            .iter()
            .filter(|other| other.point.distance(end.point) < JOINED_MM);
        joined.any(|other| !inside.contains(other.before))
    };
    let short = ends.iter().filter(|end| !goes_on(end));
    short.map(|end| end.element).collect()
}

/// Adds the ends of the lines that elements draw, without those inside image files.
fn find_ends<'a>(
    frame: &'a Frame,
    transform: Affine,
    element: Option<&'a ElementOrigin>,
    ends: &mut Vec<LineEnd<'a>>,
) {
    for item in frame.items() {
        match (item, element) {
            (Item::Group(group), _) if group.canvas.is_none() => {
                let inner = transform * group.transform;
                let first = ends.len();
                find_ends(
                    &group.frame,
                    inner,
                    group.origin.as_deref().or(element),
                    ends,
                );

                if let Some(clip) = &group.clip {
                    let found = ends.split_off(first).into_iter();
                    ends.extend(found.filter(|end| clip.path.contains(inner.inverse() * end.tip)));
                }
            }
            (Item::Shape(shape), Some(element)) => {
                if let Some(stroke) = &shape.stroke {
                    add_ends(&shape.figure.path, stroke, transform, element, ends);
                }
            }
            _ => {}
        }
    }
}

fn add_ends<'a>(
    path: &BezPath,
    stroke: &Stroke,
    transform: Affine,
    element: &'a ElementOrigin,
    ends: &mut Vec<LineEnd<'a>>,
) {
    let width = stroke.width * transform.determinant().abs().sqrt();
    if width < LEAST_WIDTH || stroke.color.ink == Color::WHITE.ink || !stroke.color.is_visible() {
        return;
    }
    let cap = if stroke.cap == Cap::Butt {
        0.0
    } else {
        width.mm() / 2.0
    };

    let open = path
        .subpaths()
        .filter(|part| part.last() != Some(&PathEl::ClosePath));
    for part in open {
        let segments = || kurbo::segments(part.iter().map(|&element| transform * element));
        let outward = [
            segments().next().map(|first| first.reverse()),
            segments().last(),
        ];

        for segment in outward.into_iter().flatten() {
            ends.extend(end_of(segment, cap, element));
        }
    }
}

fn end_of(segment: PathSeg, cap: f64, element: &ElementOrigin) -> Option<LineEnd<'_>> {
    let share = (APPROACH.mm() / segment.arclen(ACCURACY)).min(1.0);
    let point = segment.end();
    let heading = (point - segment.eval(1.0 - share)).normalize();

    heading.is_finite().then(|| LineEnd {
        element,
        point,
        tip: point + heading * cap,
        before: point - heading * APPROACH.mm(),
    })
}
