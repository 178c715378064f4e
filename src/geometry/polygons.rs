//! Areas bounded by straight lines, and their unions, intersections and offsets, by i_overlay.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use kurbo::{Affine, BezPath, Line, PathEl, Point, Rect, Shape};

use super::plane::{distance_to_line, polygon};
use crate::base::length::Length;

/// A corner that is sharper than this many radians is cut off when it is moved outward.
const SHARPEST_MITER: f64 = 0.6;

/// A rounded corner is made of straight pieces that each turn by this many radians.
const ROUNDING_STEP: f64 = 0.1;

/// How closely straight pieces follow a curve, in millimetres.
const FLATNESS: f64 = 0.01;

/// The corners of a closed line, each as x and y in millimetres.
type Ring = Vec<[f64; 2]>;

/// An area, as the rings that bound it. The ring of a hole runs against that of its outline.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Polygons(Vec<Ring>);

impl Polygons {
    pub fn new(rings: impl IntoIterator<Item = impl IntoIterator<Item = Point>>) -> Polygons {
        let mut polygons = Polygons::default();
        for ring in rings {
            let corners = ring.into_iter().map(|point| [point.x, point.y]);
            polygons.0.push(corners.collect());
        }
        polygons
    }

    /// The closed figures of `path`, with straight pieces for its curves.
    pub fn of_path(path: &BezPath) -> Polygons {
        let mut rings: Vec<Ring> = Vec::new();
        kurbo::flatten(path, FLATNESS, |element| {
            match (element, rings.last_mut()) {
                (PathEl::MoveTo(point), _) => rings.push(vec![[point.x, point.y]]),
                (PathEl::LineTo(point), Some(ring)) => ring.push([point.x, point.y]),
                _ => {}
            }
        });

        for ring in &mut rings {
            ring.dedup();
            if ring.len() > 1 && ring.first() == ring.last() {
                ring.pop();
            }
        }
        Polygons(rings)
    }

    /// What a fill paints of these rings, in rings that do not cross. By the rule `is_even_odd`, a
    /// ring inside another is a hole whichever way it runs.
    pub fn filled(&self, is_even_odd: bool) -> Polygons {
        let rule = if is_even_odd {
            FillRule::EvenOdd
        } else {
            FillRule::NonZero
        };
        let nothing: Vec<Ring> = Vec::new();
        Polygons(
            self.0
                .overlay(&nothing, OverlayRule::Subject, rule)
                .concat(),
        )
    }

    /// The parts that do not touch each other, each without its holes.
    pub fn solid_parts(&self) -> Vec<Polygons> {
        let shapes = self.overlay(&Polygons::default(), OverlayRule::Subject);
        let outlines = shapes
            .into_iter()
            .filter_map(|shape| shape.into_iter().next());

        // What stood in a hole is now covered.
        let solid = Polygons(outlines.collect());
        let shapes = solid.overlay(&Polygons::default(), OverlayRule::Subject);
        shapes.into_iter().map(Polygons).collect()
    }

    /// The same area where `transform` puts it, which may mirror it.
    pub fn transformed(&self, transform: Affine) -> Polygons {
        let placed = |ring: &Ring| {
            let mut corners: Vec<Point> = ring
                .iter()
                .map(|&[x, y]| transform * Point::new(x, y))
                .collect();
            if transform.determinant() < 0.0 {
                corners.reverse();
            }
            corners
        };
        Polygons::new(self.0.iter().map(placed))
    }

    /// Like [`solid_parts`](Self::solid_parts), without the specks that rounding leaves.
    pub fn visible_parts(&self) -> Vec<Polygons> {
        const LEAST_AREA: f64 = 0.001;

        let mut parts = self.solid_parts();
        parts.retain(|part| part.area() >= LEAST_AREA);
        parts
    }

    pub fn intersect(&self, other: &Polygons) -> Polygons {
        Polygons(self.overlay(other, OverlayRule::Intersect).concat())
    }

    pub fn union(&self, other: &Polygons) -> Polygons {
        Polygons(self.overlay(other, OverlayRule::Union).concat())
    }

    pub fn without(&self, other: &Polygons) -> Polygons {
        Polygons(self.overlay(other, OverlayRule::Difference).concat())
    }

    /// The area with every edge moved outward by `distance`, or inward if that is negative.
    pub fn offset(&self, distance: Length) -> Polygons {
        self.offset_with(distance, LineJoin::Miter(SHARPEST_MITER))
    }

    /// Like [`offset`](Self::offset), with arcs round the corners.
    pub fn rounded_offset(&self, distance: Length) -> Polygons {
        self.offset_with(distance, LineJoin::Round(ROUNDING_STEP))
    }

    /// The area without the cracks that rounding leaves between parts which were meant to meet.
    pub fn welded(&self) -> Polygons {
        self.offset(Length::TOLERANCE).offset(-Length::TOLERANCE)
    }

    fn offset_with(&self, distance: Length, join: LineJoin<f64>) -> Polygons {
        // Laying it over nothing sorts the rings into outlines and their holes.
        let shapes = self.overlay(&Polygons::default(), OverlayRule::Subject);
        if distance == Length::ZERO || shapes.is_empty() {
            return Polygons(shapes.concat());
        }

        let style = OutlineStyle::new(distance.mm()).line_join(join);
        Polygons(shapes.outline(&style).concat())
    }

    /// Combines two areas. The result is a list of shapes, each an outline and then its holes.
    fn overlay(&self, other: &Polygons, rule: OverlayRule) -> Vec<Vec<Ring>> {
        self.0.overlay(&other.0, rule, FillRule::NonZero)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn rings(&self) -> &[Ring] {
        &self.0
    }

    /// The corners of the ring that encloses the most.
    pub fn largest_ring(&self) -> Vec<Point> {
        let corners = |ring: &Ring| ring.iter().map(|&[x, y]| Point::new(x, y)).collect();
        let size = |ring: &Vec<Point>| polygon(ring.iter().copied()).area().abs();

        let rings = self.0.iter().map(corners);
        let largest = rings.max_by(|a, b| size(a).total_cmp(&size(b)));
        largest.unwrap_or_default()
    }

    pub fn path(&self) -> BezPath {
        let mut path = BezPath::new();
        for ring in &self.0 {
            let corners = ring.iter().map(|&[x, y]| Point::new(x, y));
            path.extend(polygon(corners));
        }
        path
    }

    pub fn bounds(&self) -> Rect {
        self.path().bounding_box()
    }

    /// Each straight piece of each ring.
    pub fn edges(&self) -> impl Iterator<Item = Line> {
        self.0.iter().flat_map(|ring| {
            let next_corners = ring.iter().cycle().skip(1);
            let pairs = ring.iter().zip(next_corners);
            pairs.map(|(&[x0, y0], &[x1, y1])| Line::new((x0, y0), (x1, y1)))
        })
    }

    /// In square millimetres, without its holes.
    pub fn area(&self) -> f64 {
        let doubled = self
            .edges()
            .map(|edge| edge.p0.to_vec2().cross(edge.p1.to_vec2()));
        doubled.sum::<f64>().abs() / 2.0
    }

    /// Some points that lie `depth` inside its edges, spread all round it.
    pub fn probes(&self, depth: f64) -> Vec<Point> {
        const MOST: usize = 24;

        let edges: Vec<Line> = self.edges().collect();
        let chosen = edges.iter().step_by(edges.len().div_ceil(MOST).max(1));
        let probes =
            chosen.map(|edge| edge.midpoint() + (edge.p1 - edge.p0).normalize().turn_90() * depth);

        // Beside a sharp corner, such a point may be near another edge, or beyond it.
        let is_deep = |&probe: &Point| {
            let is_clear = |edge: &Line| distance_to_line(probe, *edge) >= depth * 0.9;
            edges.iter().all(is_clear) && self.contains_any(&[probe])
        };
        probes.filter(is_deep).collect()
    }

    pub fn contains_any(&self, points: &[Point]) -> bool {
        points.iter().any(|point| {
            let crossings = self.edges().filter(|Line { p0, p1 }| {
                let spans = (p0.y > point.y) != (p1.y > point.y);
                spans && point.x < p0.x + (p1.x - p0.x) * (point.y - p0.y) / (p1.y - p0.y)
            });
            crossings.count() % 2 == 1
        })
    }
}

impl From<Rect> for Polygons {
    fn from(rect: Rect) -> Polygons {
        let Rect { x0, y0, x1, y1 } = rect;
        Polygons(vec![vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]]])
    }
}

/// Several areas count as one.
impl<'a> FromIterator<&'a Polygons> for Polygons {
    fn from_iter<I: IntoIterator<Item = &'a Polygons>>(parts: I) -> Polygons {
        let rings = parts.into_iter().flat_map(|part| part.0.iter().cloned());
        Polygons(rings.collect())
    }
}
