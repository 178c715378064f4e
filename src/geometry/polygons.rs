//! Areas bounded by straight lines, and their unions, intersections and offsets, by i_overlay.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use kurbo::{BezPath, Point, Rect, Shape};

use crate::base::length::Length;
use crate::geometry::plane::polyline;

/// Rings in millimetres. Holes run against their outlines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polygons(Vec<Vec<[f64; 2]>>);

impl Polygons {
    pub fn new(rings: impl IntoIterator<Item = impl IntoIterator<Item = Point>>) -> Polygons {
        Polygons(
            rings
                .into_iter()
                .map(|ring| ring.into_iter().map(|point| [point.x, point.y]).collect())
                .collect(),
        )
    }

    fn combine(&self, other: &Polygons, rule: OverlayRule) -> Polygons {
        Polygons(self.0.overlay(&other.0, rule, FillRule::NonZero).concat())
    }

    pub fn intersect(&self, other: &Polygons) -> Polygons {
        self.combine(other, OverlayRule::Intersect)
    }

    pub fn union(&self, other: &Polygons) -> Polygons {
        self.combine(other, OverlayRule::Union)
    }

    pub fn without(&self, other: &Polygons) -> Polygons {
        self.combine(other, OverlayRule::Difference)
    }

    /// With every edge moved outward by `distance`, or inward if it is negative.
    pub fn offset(&self, distance: Length) -> Polygons {
        let shapes = self.0.overlay(
            &Polygons::default().0,
            OverlayRule::Subject,
            FillRule::NonZero,
        );
        if distance == Length::ZERO || shapes.is_empty() {
            return Polygons(shapes.concat());
        }
        Polygons(
            shapes
                .outline(&OutlineStyle::new(distance.mm()).line_join(LineJoin::Miter(0.6)))
                .concat(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn rings(&self) -> &[Vec<[f64; 2]>] {
        &self.0
    }

    pub fn path(&self) -> BezPath {
        self.0
            .iter()
            .flat_map(|ring| polyline(ring.iter().map(|&[x, y]| Point::new(x, y)), true))
            .collect()
    }

    pub fn bounds(&self) -> Rect {
        self.path().bounding_box()
    }
}

impl From<Rect> for Polygons {
    fn from(Rect { x0, y0, x1, y1 }: Rect) -> Polygons {
        Polygons(vec![vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]]])
    }
}

/// All of them as one area.
impl<'a> FromIterator<&'a Polygons> for Polygons {
    fn from_iter<I: IntoIterator<Item = &'a Polygons>>(parts: I) -> Polygons {
        Polygons(
            parts
                .into_iter()
                .flat_map(|part| part.0.iter().cloned())
                .collect(),
        )
    }
}
