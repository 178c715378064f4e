//! The holes, slits and folds that a piece has within its outline.

use kurbo::{Affine, BezPath, PathEl, Shape};

use super::frame::ACCURACY;
use crate::base::length::Length;
use crate::geometry::clipping::parts_inside;
use crate::geometry::polygons::Polygons;

/// How far outside a piece the marks reach that point along its slits and folds.
pub(crate) const TICK_REACH: Length = Length::from_mm(3.0);

/// The lines within one piece.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct InnerLines {
    /// The cuts round its holes. One that the outline runs through is open.
    pub holes: BezPath,
    /// What falls out of those holes.
    pub waste: Polygons,
    /// The cuts that take nothing away.
    pub slits: BezPath,
    pub folds: BezPath,
}

impl InnerLines {
    /// The parts of `cuts` and `folds` that lie in the `area` of a piece. A closed cut is a hole.
    pub fn new(cuts: &BezPath, folds: &BezPath, area: &Polygons) -> InnerLines {
        let mut lines = InnerLines {
            folds: folds.clone(),
            ..InnerLines::default()
        };
        let mut holes = Vec::new();

        for figure in cuts.subpaths() {
            let mut path: BezPath = figure.iter().copied().collect();
            if !is_closed(figure) {
                lines.slits.extend(path);
                continue;
            }

            if figure.last() != Some(&PathEl::ClosePath) {
                path.close_path();
            }
            holes.push(Polygons::of_path(&path).filled(false));
            lines.holes.extend(path);
        }

        lines.waste = holes.iter().collect::<Polygons>().filled(false);
        lines.within(area)
    }

    pub fn is_empty(&self) -> bool {
        self.holes.is_empty() && !self.needs_ticks()
    }

    /// Whether it has lines that cannot be drawn without showing on the finished piece.
    pub fn needs_ticks(&self) -> bool {
        !self.slits.is_empty() || !self.folds.is_empty()
    }

    /// All that a knife follows.
    pub fn cuts(&self) -> BezPath {
        self.holes.iter().chain(&self.slits).collect()
    }

    /// The part that lies in `area`, or on its edge.
    pub fn within(&self, area: &Polygons) -> InnerLines {
        if self.is_empty() {
            return InnerLines::default();
        }

        let with_edge = area.offset(Length::TOLERANCE / 10.0);
        InnerLines {
            holes: parts_inside(&self.holes, &with_edge),
            waste: self.waste.intersect(area),
            slits: parts_inside(&self.slits, &with_edge),
            folds: parts_inside(&self.folds, &with_edge),
        }
    }

    pub fn transformed(&self, transform: Affine) -> InnerLines {
        InnerLines {
            holes: transform * &self.holes,
            waste: self.waste.transformed(transform),
            slits: transform * &self.slits,
            folds: transform * &self.folds,
        }
    }
}

/// Whether a figure ends where it starts, and has an inside.
fn is_closed(figure: &[PathEl]) -> bool {
    let start = figure.first().and_then(PathEl::end_point);
    let end = figure.last().and_then(PathEl::end_point).or(start);
    let meets = start
        .zip(end)
        .is_some_and(|(start, end)| start.distance(end) < ACCURACY);

    meets
        && figure.bounding_box().size().min_side() > ACCURACY
        && kurbo::segments(figure.iter().copied()).count() > 1
}
