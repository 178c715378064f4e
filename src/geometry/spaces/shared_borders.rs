//! Finding where the outlines of areas run along each other.
//!
//! Two outlines that are drawn by hand neither coincide nor have the same corners. So each edge is
//! cut where a corner of another area lies beside it, and each piece then asks what lies beside its
//! own middle.

use kurbo::{Line, ParamCurve, Point, Rect, Shape};
use rustc_hash::FxHashMap;

use super::space::Border;
use crate::base::parallel;
use crate::geometry::box_index::BoxIndex;
use crate::geometry::plane::{distance_to_line, polyline};
use crate::geometry::polygons::Polygons;

/// Areas that run along each other for fewer times the tolerance than this only meet in a corner.
const LEAST_SHARED: f64 = 3.0;

/// The borders of `areas`. Outlines that are within `tolerance` of each other count as one, which
/// follows the earlier area.
pub(super) fn shared_borders(areas: &[Polygons], tolerance: f64) -> Vec<Border> {
    let finder = Finder::new(areas, tolerance);
    let indices: Vec<usize> = (0..areas.len()).collect();
    let runs = parallel::map(&indices, |&index| finder.runs_round(index, &areas[index]));

    let mut shared_lengths: FxHashMap<[usize; 2], f64> = FxHashMap::default();
    for (inside, runs) in runs.iter().enumerate() {
        for run in runs {
            if let Some(outside) = run.beside.filter(|&outside| outside > inside) {
                *shared_lengths.entry([inside, outside]).or_default() += run.length();
            }
        }
    }

    let mut borders = Vec::new();
    for (inside, runs) in runs.into_iter().enumerate() {
        for run in runs {
            let outside = run.beside.filter(|&outside| {
                let length = shared_lengths.get(&[inside.min(outside), inside.max(outside)]);
                length.is_some_and(|&length| length >= LEAST_SHARED * tolerance)
            });
            if outside.is_none_or(|outside| outside > inside) {
                borders.push(Border {
                    line: polyline(run.points, false),
                    inside,
                    outside,
                });
            }
        }
    }
    borders
}

/// A stretch of an outline that has one area beside it, or none.
struct Run {
    points: Vec<Point>,
    beside: Option<usize>,
}

impl Run {
    fn length(&self) -> f64 {
        let pairs = self.points.windows(2);
        pairs.map(|pair| pair[0].distance(pair[1])).sum()
    }
}

/// One straight piece of the outline of an area.
#[derive(Clone, Copy)]
struct Edge {
    line: Line,
    area: usize,
}

/// The edges of all areas.
struct Finder {
    edges: Vec<Edge>,
    index: BoxIndex,
    tolerance: f64,
}

impl Finder {
    fn new(areas: &[Polygons], tolerance: f64) -> Finder {
        let mut edges = Vec::new();
        for (area, polygons) in areas.iter().enumerate() {
            edges.extend(polygons.edges().map(|line| Edge { line, area }));
        }

        Finder {
            index: BoxIndex::new(edges.iter().map(|edge| edge.line.bounding_box())),
            edges,
            tolerance,
        }
    }

    fn runs_round(&self, index: usize, area: &Polygons) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();

        for line in area.edges() {
            let near = self.edges_against(line, index);
            let cuts = self.cuts_in(line, &near);

            for pair in cuts.windows(2) {
                let beside = self.area_beside(pair[0].midpoint(pair[1]), &near);
                match runs.last_mut() {
                    Some(run) if run.beside == beside && run.points.last() == Some(&pair[0]) => {
                        run.points.push(pair[1]);
                    }
                    _ => runs.push(Run {
                        points: pair.to_vec(),
                        beside,
                    }),
                }
            }
        }
        runs
    }

    /// The edges of other areas that are near `line`. All outlines run the same way round, so those
    /// that share a border run against each other.
    fn edges_against(&self, line: Line, area: usize) -> Vec<Edge> {
        let reach: Rect = line.bounding_box().inflate(self.tolerance, self.tolerance);
        let near = self.index.meeting(reach).into_iter();

        let runs_against = |other: Line| (other.p1 - other.p0).dot(line.p1 - line.p0) < 0.0;
        near.map(|index| self.edges[index])
            .filter(|other| other.area != area && runs_against(other.line))
            .collect()
    }

    /// The ends of `line`, and between them the points beside which an edge of `near` ends.
    fn cuts_in(&self, line: Line, near: &[Edge]) -> Vec<Point> {
        let along = line.p1 - line.p0;
        let least_share = self.tolerance / along.length();

        let mut shares: Vec<f64> = near
            .iter()
            .flat_map(|other| [other.line.p0, other.line.p1])
            .filter(|&end| distance_to_line(end, line) <= self.tolerance)
            .map(|end| (end - line.p0).dot(along) / along.hypot2())
            .filter(|&share| share > least_share && share < 1.0 - least_share)
            .collect();
        shares.sort_by(f64::total_cmp);
        shares.dedup_by(|later, earlier| *later - *earlier < least_share);

        let between = shares.into_iter().map(|share| line.eval(share));
        [line.p0]
            .into_iter()
            .chain(between)
            .chain([line.p1])
            .collect()
    }

    fn area_beside(&self, point: Point, near: &[Edge]) -> Option<usize> {
        let distances = near
            .iter()
            .map(|edge| (distance_to_line(point, edge.line), edge.area));
        let (distance, area) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (distance <= self.tolerance).then_some(area)
    }
}
