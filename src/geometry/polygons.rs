//! Areas bounded by straight lines, and their unions, intersections and offsets, by i_overlay.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use kurbo::{BezPath, Point, Rect, Shape};

use super::plane::polygon;
use crate::base::length::Length;

/// A corner that is sharper than this many radians is cut off when it is moved outward.
const SHARPEST_MITER: f64 = 0.6;

/// The corners of a closed line, each as x and y in millimetres.
type Ring = Vec<[f64; 2]>;

/// An area, as the rings that bound it. The ring of a hole runs against that of its outline.
#[derive(Clone, Debug, Default)]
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
        // Laying it over nothing sorts the rings into outlines and their holes.
        let shapes = self.overlay(&Polygons::default(), OverlayRule::Subject);
        if distance == Length::ZERO || shapes.is_empty() {
            return Polygons(shapes.concat());
        }

        let style = OutlineStyle::new(distance.mm()).line_join(LineJoin::Miter(SHARPEST_MITER));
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
