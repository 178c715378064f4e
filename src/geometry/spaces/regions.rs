//! The areas of a drawing as spaces.

use std::cmp::Ordering;

use kurbo::{BezPath, Rect, Shape};

use super::shared_borders::shared_borders;
use super::space::{Border, ContentBox, Space, Spaces};
use super::widest::widest_circle;
use crate::base::length::Length;
use crate::base::parallel;
use crate::geometry::box_index::BoxIndex;
use crate::geometry::polygons::Polygons;

/// Outlines count as one if they are nearer than this share of the drawing's longer side…
const SHARE_OF_DRAWING: f64 = 0.002;
/// …and than this share of the width of a typical region.
const SHARE_OF_REGION: f64 = 0.03;

/// A region whose coast is less than this share of its outline has none, but for slips of the pen.
const LEAST_COAST: f64 = 0.02;

/// An area inside another is an enclave if it is smaller than this share of that, and else a copy.
const MOST_ENCLAVE: f64 = 0.95;
/// No more than this share of an enclave sticks out.
const SLIP: f64 = 0.02;

/// Takes from each of `areas` what a later one hides of it, as a lake that is drawn on a country
/// does. An area that lies wholly inside a later one counts as on top of that. Areas that only
/// overlap a little along a border stay as they are.
pub(crate) fn uncover(areas: &[Polygons]) -> Vec<Polygons> {
    let index = BoxIndex::new(areas.iter().map(Polygons::bounds));
    let tolerance = tolerance(areas);
    let indices: Vec<usize> = (0..areas.len()).collect();

    // What is left of an area without its rim lies on no other, unless they truly overlap.
    let cores = parallel::map(areas, |area| area.probes(tolerance * 2.0));
    let is_on = |upper: usize, lower: usize| areas[lower].contains_any(&cores[upper]);

    let is_inside = |inner: usize, outer: usize| {
        let (inner, outer) = (&areas[inner], &areas[outer]);
        let size = inner.area();
        size < outer.area() * MOST_ENCLAVE && inner.without(outer).area() < size * SLIP
    };
    let hides = |one: usize, other: usize| match one.cmp(&other) {
        Ordering::Equal => false,
        _ if !is_on(one, other) && !is_on(other, one) => false,
        Ordering::Greater => !is_inside(other, one),
        Ordering::Less => is_inside(one, other),
    };

    parallel::map(&indices, |&lower| {
        let mut upper = index.meeting(areas[lower].bounds());
        upper.retain(|&upper| hides(upper, lower));
        if upper.is_empty() {
            return areas[lower].clone();
        }

        // A sea must not show in the cracks between the lands on it, or it would part them.
        let cover: Polygons = upper.into_iter().map(|upper| &areas[upper]).collect();
        let reach = Length::from_mm(tolerance / 2.0);
        let without_cracks = cover.offset(reach).offset(-reach).union(&cover);
        areas[lower].without(&without_cracks)
    })
}

/// A space for each of `areas`, of which none is empty.
pub(crate) fn regions(areas: &[Polygons]) -> Spaces {
    let borders = shared_borders(areas, tolerance(areas));
    let outlines = areas.iter().map(Polygons::path).collect();
    with_borders(outlines, borders)
}

/// Spaces with these `outlines`, whose neighbours follow from their `borders`.
pub(super) fn with_borders(outlines: Vec<BezPath>, borders: Vec<Border>) -> Spaces {
    const ACCURACY: f64 = 0.1;

    let mut coasts = vec![0.0; outlines.len()];
    let mut neighbors = Vec::new();
    for border in &borders {
        match border.outside {
            Some(outside) => neighbors.push([border.inside, outside]),
            None => coasts[border.inside] += border.line.perimeter(ACCURACY),
        }
    }

    let circles = parallel::map(&outlines, |outline| {
        widest_circle(&Polygons::of_path(outline))
    });
    let measures = circles.into_iter().zip(coasts);
    let list = outlines
        .into_iter()
        .zip(measures)
        .map(|(outline, (circle, coast))| Space {
            center: circle.center,
            upright: ContentBox::circle(2.0 * circle.radius.max(0.0)),
            facing: None,
            is_outer: coast > LEAST_COAST * outline.perimeter(ACCURACY),
            outline,
        });

    Spaces {
        list: list.collect(),
        borders,
        neighbors,
    }
}

/// How near two outlines must be to count as one. It grows with the drawing, so that a board keeps
/// its neighbours at any size.
fn tolerance(areas: &[Polygons]) -> f64 {
    let whole = areas
        .iter()
        .map(Polygons::bounds)
        .reduce(|all, next| all.union(next));
    let longer_side = whole.unwrap_or(Rect::ZERO).size().max_side();

    let mut sizes: Vec<f64> = areas.iter().map(Polygons::area).collect();
    sizes.sort_by(f64::total_cmp);
    let typical_width = sizes.get(sizes.len() / 2).map_or(0.0, |area| area.sqrt());

    (longer_side * SHARE_OF_DRAWING).min(typical_width * SHARE_OF_REGION)
}
