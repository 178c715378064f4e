//! A polygon through given points, or a regular polygon or star in a box.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Vec2};

use super::checks::{conflict, enough_points, missing_either, refuse_box};
use super::element_kind::ElementKind;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::element::common::CommonKeys;
use crate::design::element::deferred::Deferred;
use crate::design::element::extent::{Share, Spot};
use crate::design::element::fragment::Fragment;
use crate::design::element::paint::{FigurePaint, PaintKeys};
use crate::design::element::placement::BoxKeys;
use crate::design::element::route::bounding_box;
use crate::design::element::target::DrawTarget;
use crate::geometry::plane::rounded_polygon;
use crate::input::toml::{Count, Located, NonNegative, keys};
use crate::model::frame::Frame;

keys! {
    /// The keys of a polygon.
    pub(super) struct PolygonKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        #[serde(flatten)]
        paint_keys: PaintKeys,
        /// Rounds the corners.
        radius: Option<NonNegative>,
        /// A list of [x, y].
        points: Option<Located<Vec<Spot>>>,
        /// The corners of a regular polygon, or the tips of a star.
        sides: Option<Located<Count>>,
        /// Makes a star whose inner corners lie this share of the way out.
        star: Option<Share>,
    }
}

/// A closed figure with straight sides.
pub(crate) struct PolygonElement {
    corners: PolygonCorners,
    radius: Length,
    paint: FigurePaint,
}

/// The two ways to say where a polygon's corners are.
enum PolygonCorners {
    Points(Vec<Spot>),
    Regular(Deferred<RegularPolygon>),
}

impl ElementKind for PolygonElement {
    type Keys = PolygonKeys;

    fn common_keys(keys: &PolygonKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &PolygonKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: PolygonKeys) -> Result<PolygonElement> {
        if keys.points.is_some() && keys.sides.is_some() {
            return Err(conflict("points", "sides"));
        }
        if keys.points.is_some() && keys.star.is_some() {
            return Err(conflict("points", "star"));
        }
        let paint = keys.paint_keys.check()?;

        let corners = match keys.points {
            Some(points) => {
                let spots = enough_points(points, 3)?;
                refuse_box(&keys.box_keys)?;
                PolygonCorners::Points(spots)
            }
            None => {
                let regular = RegularPolygon::check(keys.sides, keys.star);
                PolygonCorners::Regular(Deferred::new(regular))
            }
        };

        Ok(PolygonElement {
            corners,
            radius: keys.radius.unwrap_or_default().length(),
            paint,
        })
    }

    fn draw(&self, target: &DrawTarget, _: &mut Report) -> Result<Fragment> {
        match &self.corners {
            PolygonCorners::Points(spots) => {
                let corners = target.surface.points(spots);
                Ok(self.fragment(&corners, bounding_box(&corners)))
            }
            PolygonCorners::Regular(regular) => {
                let area = target.area()?;
                Ok(self.fragment(&regular.get()?.corners(area), area))
            }
        }
    }
}

impl PolygonElement {
    fn fragment(&self, corners: &[Point], area: Rect) -> Fragment {
        let path = rounded_polygon(corners, self.radius.mm());
        Fragment::new(Frame::single(self.paint.item(path, area)), area)
    }
}

/// A polygon whose sides are all alike, or a star whose tips are.
struct RegularPolygon {
    sides: usize,
    /// How far out a star's inner corners lie.
    inner_radius: Option<Share>,
}

impl RegularPolygon {
    fn check(sides: Option<Located<Count>>, star: Option<Share>) -> Result<RegularPolygon> {
        let Some(sides) = sides else {
            return Err(missing_either("sides", "points"));
        };

        if sides.get() < 3 {
            let error = Diagnostic::error(Code::OutOfRange, "a polygon has 3 sides or more");
            return Err(error.at(&sides.place).hint("use 3 or more"));
        }
        limits::REPEATS
            .check(sides.get(), "this number")
            .map_err(|error| error.at(&sides.place))?;

        Ok(RegularPolygon {
            sides: sides.get() as usize,
            inner_radius: star,
        })
    }

    /// The corners of the largest such figure round the middle of `area`.
    fn corners(&self, area: Rect) -> Vec<Point> {
        let offsets = self.unit_corners();
        let half_width = offsets
            .iter()
            .map(|offset| offset.x.abs())
            .fold(0.0, f64::max);

        // A corner is at the top, so the height must hold the whole radius. The width need not.
        let radius = (area.width() / half_width).min(area.height()) / 2.0;
        offsets
            .into_iter()
            .map(|offset| area.center() + offset * radius)
            .collect()
    }

    /// The corners for a radius of 1, clockwise from the top.
    fn unit_corners(&self) -> Vec<Vec2> {
        let radii: &[f64] = match self.inner_radius {
            Some(Share(inner)) => &[1.0, inner],
            None => &[1.0],
        };
        let count = self.sides * radii.len();

        let mut corners = Vec::with_capacity(count);
        for index in 0..count {
            // Angles start on the right, so the top is a quarter of a turn back.
            let turns = index as f64 / count as f64 - 0.25;
            corners.push(Vec2::from_angle(TAU * turns) * radii[index % radii.len()]);
        }
        corners
    }
}
