//! Lines or a curve through given points, or SVG path data fitted to a box.

use kurbo::{Affine, BezPath, Rect, Shape};

use super::checks::{conflict, enough_points, missing_either, refuse_box, smooth_needs_points};
use super::element_kind::ElementKind;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::design::element::common::CommonKeys;
use crate::design::element::deferred::Deferred;
use crate::design::element::extent::Spot;
use crate::design::element::fragment::Fragment;
use crate::design::element::paint::{FigurePaint, PaintKeys};
use crate::design::element::path_data::path_from_data;
use crate::design::element::placement::BoxKeys;
use crate::design::element::route::{Arrow, Route, bounding_box};
use crate::design::element::surface::Surface;
use crate::design::element::target::DrawTarget;
use crate::input::toml::{Located, keys};
use crate::model::frame::{Frame, Item};

keys! {
    /// The keys of a path.
    pub(super) struct PathKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        #[serde(flatten)]
        paint_keys: PaintKeys,
        /// A list of [x, y].
        points: Option<Located<Vec<Spot>>>,
        /// A curve through the points.
        smooth: Option<bool>,
        /// Joins the last point to the first.
        closed: Option<bool>,
        /// Where to put arrowheads.
        arrow: Option<Arrow>,
        /// SVG path data, fitted to the box.
        d: Option<Located<String>>,
    }
}

impl PathKeys {
    fn has_arrow(&self) -> bool {
        self.arrow.unwrap_or_default() != Arrow::None
    }

    /// Fails where one key would leave another without effect.
    fn check_together(&self) -> Result<()> {
        if self.d.is_some() {
            if self.points.is_some() {
                return Err(conflict("points", "d"));
            }
            if self.has_arrow() {
                return Err(conflict("d", "arrow"));
            }
            if self.closed == Some(true) {
                return Err(conflict("d", "closed"));
            }
            if self.smooth == Some(true) {
                return Err(conflict("d", "smooth"));
            }
        }

        if self.smooth == Some(true) && self.points.is_none() {
            return Err(smooth_needs_points());
        }
        Ok(())
    }
}

/// A figure of any shape, open or closed.
pub(crate) struct PathElement {
    shape: PathShape,
    paint: FigurePaint,
}

/// The two ways to say where a path runs.
enum PathShape {
    Points(PointPath),
    /// SVG path data, in its own coordinates.
    Data(Deferred<BezPath>),
}

impl ElementKind for PathElement {
    type Keys = PathKeys;

    fn common_keys(keys: &PathKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &PathKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: PathKeys) -> Result<PathElement> {
        keys.check_together()?;

        // A figure that has a fill is not outlined unless it asks to be.
        let is_only_filled = keys.paint_keys.fill.is_some() && keys.paint_keys.stroke.is_none();
        let arrow_lacks_stroke = keys.has_arrow() && is_only_filled;
        let paint = keys.paint_keys.check()?;

        let Some(points) = keys.points else {
            let shape = PathShape::Data(Deferred::new(parse_data(keys.d)));
            return Ok(PathElement { shape, paint });
        };

        let spots = enough_points(points, 2)?;
        refuse_box(&keys.box_keys)?;
        if arrow_lacks_stroke {
            let error = Diagnostic::error(Code::MisplacedKey, "\"arrow\" needs a stroke");
            return Err(error.hint("add stroke"));
        }

        let shape = PathShape::Points(PointPath {
            spots,
            is_smooth: keys.smooth == Some(true),
            is_closed: keys.closed == Some(true),
            arrow: keys.arrow.unwrap_or_default(),
        });
        Ok(PathElement { shape, paint })
    }

    fn draw(&self, target: &DrawTarget, _: &mut Report) -> Result<Fragment> {
        match &self.shape {
            PathShape::Points(path) => Ok(path.draw(&self.paint, target.surface)),
            PathShape::Data(data) => {
                let area = target.area()?;
                let path = fit_into(area, data.get()?);
                let frame = Frame::single(self.paint.item(path, area));
                Ok(Fragment::new(frame, area))
            }
        }
    }
}

/// A path through two or more points.
struct PointPath {
    spots: Vec<Spot>,
    is_smooth: bool,
    is_closed: bool,
    arrow: Arrow,
}

impl PointPath {
    fn draw(&self, paint: &FigurePaint, surface: &Surface) -> Fragment {
        let points = surface.points(&self.spots);
        let area = bounding_box(&points);
        let route = Route {
            points: &points,
            is_smooth: self.is_smooth,
            is_closed: self.is_closed,
        };

        // The two are separate items, as arrowheads shorten the line and not the fill.
        let mut items = Vec::new();
        if let Some(fill) = &paint.fill {
            items.push(Item::filled(route.path(), fill.paint(area)));
        }
        if let Some(stroke) = &paint.stroke {
            items.extend(route.stroked(self.arrow, stroke.clone()));
        }
        Fragment::new(Frame::new(items), area)
    }
}

/// Parses the key `d` of a path that has no points.
fn parse_data(data: Option<Located<String>>) -> Result<BezPath> {
    let Some(data) = data else {
        return Err(missing_either("points", "d"));
    };

    path_from_data(&data)
}

/// `path` in the middle of `area`, as large as it can be with its proportions kept.
fn fit_into(area: Rect, path: &BezPath) -> BezPath {
    let bounds = path.bounding_box();
    let scale = f64::min(
        area.width() / bounds.width(),
        area.height() / bounds.height(),
    );

    let transform = Affine::translate(area.center().to_vec2())
        * Affine::scale(scale)
        * Affine::translate(-bounds.center().to_vec2());
    transform * path
}
