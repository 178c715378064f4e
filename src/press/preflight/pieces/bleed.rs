//! Finding colour that reaches the cut and stops there, by looking just inside the cut and just
//! inside the edge of the bleed.

use kurbo::{Line, ParamCurve, PathSeg, Point, Shape as _};

use super::line_ends::lines_short_of_bleed;
use crate::base::color::Color;
use crate::base::length::Length;
use crate::geometry::plane::distance_to_line;
use crate::model::frame::{ElementOrigin, Frame, Group, Item, Paint, Shape};
use crate::model::outline::{CutShape, Outline};
use crate::model::piece::{Piece, PieceKind};
use crate::model::settings::Shop;

/// How far inside the cut, and inside the edge of the bleed, the colour is looked at.
const INSET: Length = Length::from_mm(0.3);

/// At how many points along each side or corner of the outline it is looked at.
const SAMPLES_PER_SEGMENT: u32 = 24;

/// At how many points round a free shape it is looked at, at most.
const MOST_PROBES: usize = 200;

/// The elements that stop short of the bleed in `frame`, a face of `piece` with this `outline`.
/// An element is given once for each point at which it does so. What no element has drawn counts as
/// the `component` itself.
pub(super) fn elements_short_of_bleed<'a>(
    frame: &'a Frame,
    piece: &Piece,
    outline: &Outline,
    component: &'a ElementOrigin,
    shop: &Shop,
) -> Vec<&'a ElementOrigin> {
    if piece.bleed.fits(INSET * 2.0) {
        return vec![];
    }

    let reach = piece.bleed.min(shop.bleed_of(piece.kind)) - INSET;
    let mut probes = match outline.shape() {
        CutShape::Free => probes_across_edges(outline, reach),
        _ => probes_between_offsets(outline, reach),
    };

    // A face of a box bleeds over its folds, and must end somewhere on the flaps beyond.
    if piece.kind == PieceKind::Box {
        let beside_folds = piece.bleed.mm() * 2.0;
        let folds = || {
            piece
                .lines
                .folds
                .segments()
                .map(|fold| Line::new(fold.start(), fold.end()))
        };
        probes.retain(|probe| {
            folds().all(|fold| distance_to_line(probe.inside, fold) > beside_folds)
        });
    }

    let mut elements = Vec::new();
    for Probe { inside, in_bleed } in probes {
        let Some(element) = element_at(frame, inside, component) else {
            continue;
        };

        let beyond = element_at(frame, in_bleed, component);
        if beyond.is_none_or(|beyond| beyond.place != element.place) {
            elements.push(element);
        }
    }
    elements.extend(lines_short_of_bleed(frame, outline, INSET, reach));
    elements
}

/// Two points that lie straight across the cut from each other.
struct Probe {
    inside: Point,
    in_bleed: Point,
}

/// Probes for a plain shape, which has the same sides however far they are moved.
fn probes_between_offsets(outline: &Outline, reach: Length) -> Vec<Probe> {
    let near_cut = outline.offset_path(-INSET);
    let near_edge = outline.offset_path(reach);

    let mut probes = Vec::new();
    for (inner, outer) in near_cut.segments().zip(near_edge.segments()) {
        for sample in 0..SAMPLES_PER_SEGMENT {
            let share = (f64::from(sample) + 0.5) / f64::from(SAMPLES_PER_SEGMENT);
            probes.push(Probe {
                inside: inner.eval(share),
                in_bleed: point_opposite(inner, outer, share),
            });
        }
    }
    probes
}

/// Probes for a free shape, at the middle of its straight pieces.
fn probes_across_edges(outline: &Outline, reach: Length) -> Vec<Probe> {
    let cut = outline.path();
    let edges: Vec<Line> = outline.area().edges().collect();
    let chosen = edges
        .iter()
        .step_by(edges.len().div_ceil(MOST_PROBES).max(1));

    let turn = cut.area().signum();
    let probes = chosen.map(|edge| {
        let inward = (edge.p1 - edge.p0).normalize().turn_90() * turn;
        Probe {
            inside: edge.midpoint() + inward * INSET.mm(),
            in_bleed: edge.midpoint() - inward * reach.mm(),
        }
    });

    // Across a narrow bay lies the piece again.
    probes
        .filter(|probe| !cut.contains(probe.in_bleed))
        .collect()
}

/// The point of `outer` that is straight across from the one at `share` of the way along `inner`.
fn point_opposite(inner: PathSeg, outer: PathSeg, share: f64) -> Point {
    match inner {
        // The outer line is the longer one, so only their middles are opposite each other.
        PathSeg::Line(_) => inner.eval(share) + (outer.eval(0.5) - inner.eval(0.5)),
        PathSeg::Quad(_) | PathSeg::Cubic(_) => outer.eval(share),
    }
}

/// The topmost element that fills `point` with anything but white. `element` is the
/// one that draws `frame` itself.
fn element_at<'a>(
    frame: &'a Frame,
    point: Point,
    element: &'a ElementOrigin,
) -> Option<&'a ElementOrigin> {
    for (item, bounds) in frame.bounded_items().rev() {
        if !bounds.contains(point) {
            continue;
        }

        let found = match item {
            Item::Group(group) => element_in_group_at(group, point, element),
            Item::Shape(shape) if colors_point(shape, point) => Some(element),
            Item::Picture(_) => Some(element),
            Item::Shape(_) | Item::Text(_) => None,
        };
        if found.is_some() {
            return found;
        }
    }

    None
}

fn element_in_group_at<'a>(
    group: &'a Group,
    point: Point,
    outer_element: &'a ElementOrigin,
) -> Option<&'a ElementOrigin> {
    let point = group.transform.inverse() * point;
    if let Some(clip) = &group.clip
        && !clip.path.contains(point)
    {
        return None;
    }

    let element = group.origin.as_deref().unwrap_or(outer_element);
    element_at(&group.frame, point, element)
}

/// Whether `shape` fills `point` with anything but white.
fn colors_point(shape: &Shape, point: Point) -> bool {
    match &shape.fill {
        None => false,
        Some(Paint::Solid(color)) if color.ink == Color::WHITE.ink => false,
        Some(_) => shape.figure.path.contains(point),
    }
}
