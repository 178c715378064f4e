//! Rectangles, ellipses, polygons, lines and paths.

use std::f64::consts::TAU;

use kurbo::{
    Affine, BezPath, Ellipse, ParamCurve, ParamCurveArclen, PathSeg, Point, Rect, Shape, Vec2,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::keys::Kind;
use super::paint::StrokeSetting;
use super::{Drawn, Job};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;
use crate::geometry::plane::{polyline, rounded_polygon};
use crate::input::toml::read_with_serde;
use crate::model::frame::{ACCURACY, Frame, Item, Stroke};

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Arrow {
    #[default]
    None,
    Start,
    End,
    Both,
}

read_with_serde!(Arrow);

impl Job<'_> {
    /// `path` with the element's fill, whose gradient spans `area`, and stroke. With neither, it is outlined.
    pub(super) fn painted(&self, path: BezPath, area: Rect) -> Item {
        let fill = self
            .keys
            .fill
            .as_ref()
            .and_then(|fills| fills.0.first())
            .map(|fill| fill.paint(area));
        Item::shape(path, fill, self.stroke())
    }

    fn stroke(&self) -> Option<Stroke> {
        self.keys
            .stroke
            .clone()
            .or_else(|| self.keys.fill.is_none().then(StrokeSetting::default))?
            .0
    }

    /// The points of `points`, or of `from` and `to`.
    pub(super) fn points(&self, fewest: usize) -> Result<Option<Vec<Point>>> {
        let keys = self.keys;
        let spots = match &keys.points {
            Some(points) if points.len() < fewest => {
                return Err(Diagnostic::error(
                    Code::ShortList,
                    format!("this needs {fewest} points or more"),
                )
                .at(&points.place)
                .hint("write each as [\"10mm\", \"20mm\"]"));
            }
            Some(points) => points.value.clone(),
            None if keys.from.is_none() && keys.to.is_none() => return Ok(None),
            None => vec![
                *self.needs(&keys.from, "from")?,
                *self.needs(&keys.to, "to")?,
            ],
        };
        if keys.has_box() {
            return Err(Diagnostic::error(
                Code::ConflictingKeys,
                "this element has both points and a box",
            )
            .hint(
                "remove x, y and the other keys of a box: the points are positions on the piece",
            ));
        }
        Ok(Some(
            spots
                .into_iter()
                .map(|spot| self.surface.point(spot))
                .collect(),
        ))
    }

    pub(super) fn check_fill(&self) -> Result<()> {
        let is_wrong = |count: usize| count == 0 || count > 1 && self.keys.kind != Kind::Track;
        let Some(fill) = self
            .keys
            .fill
            .as_ref()
            .filter(|fills| is_wrong(fills.0.len()))
        else {
            return Ok(());
        };
        Err(
            Diagnostic::error(Code::WrongType, "this element takes one fill")
                .at(&fill.place)
                .hint(
                    "for a gradient, write { gradient = \"linear\", colors = [\"red\", \"blue\"] }",
                ),
        )
    }

    pub(super) fn figure(&self) -> Result<Drawn<'_>> {
        let keys = self.keys;
        let radius = keys.radius.map_or(0.0, |radius| radius.0.mm());
        let points = self.points(if keys.kind == Kind::Polygon { 3 } else { 2 })?;
        let area = match &points {
            Some(points) => polyline(points.iter().copied(), false).bounding_box(),
            None => self.surface.area(keys)?,
        };
        let path = match (keys.kind, points) {
            (Kind::Rect, _) if radius > 0.0 => area.to_rounded_rect(radius).to_path(ACCURACY),
            (Kind::Rect, _) => {
                // The fill goes on into the bleed, and an outline stays where it was put.
                let paint = move |bled: Rect| {
                    let fill = keys
                        .fill
                        .iter()
                        .map(|fills| Item::filled(bled, fills.0[0].paint(area)));
                    fill.chain(self.stroke().map(|stroke| Item::stroked(area, stroke)))
                        .collect()
                };
                let plain = Drawn::plain(
                    Frame::single(self.painted(area.to_path(ACCURACY), area)),
                    area,
                );
                return Ok(Drawn {
                    bleeding: Some((area, Box::new(paint))),
                    ..plain
                });
            }
            (Kind::Ellipse, _) => Ellipse::from_rect(area)
                .path_elements(ACCURACY)
                .chain([kurbo::PathEl::ClosePath])
                .collect(),
            (Kind::Polygon, Some(points)) => rounded_polygon(&points, radius),
            (Kind::Polygon, None) => rounded_polygon(&self.regular(area)?, radius),
            (Kind::Path, None) => self.outline_data(area)?,
            (_, points) => {
                let points = self.needs(&points, "from")?;
                if keys.arrow.is_some_and(|arrow| arrow != Arrow::None)
                    && keys.stroke.is_none()
                    && keys.fill.is_some()
                {
                    return Err(
                        Diagnostic::error(Code::MisplacedKey, "\"arrow\" needs a stroke")
                            .hint("add stroke"),
                    );
                }
                let (smooth, closed) = (keys.smooth == Some(true), keys.closed == Some(true));
                let fill = keys.fill.as_ref().map(|fills| {
                    Item::filled(curve(points, smooth, closed), fills.0[0].paint(area))
                });
                let line = self.stroke().map(|stroke| {
                    route(
                        points,
                        smooth,
                        closed,
                        keys.arrow.unwrap_or_default(),
                        stroke,
                    )
                });
                return Ok(Drawn::plain(
                    fill.into_iter().chain(line.into_iter().flatten()).collect(),
                    area,
                ));
            }
        };
        Ok(Drawn::plain(Frame::single(self.painted(path, area)), area))
    }

    /// The corners of the largest regular polygon or star round the middle of `area`, the first at the top.
    fn regular(&self, area: Rect) -> Result<Vec<Point>> {
        let sides = self.needs(&self.keys.sides, "sides\" or \"points")?;
        if sides.0 < 3 {
            return Err(
                Diagnostic::error(Code::OutOfRange, "a polygon has 3 sides or more")
                    .at(&sides.place)
                    .hint("use 3 or more"),
            );
        }
        limits::REPEATS
            .check(sides.0, "this number")
            .map_err(|error| error.at(&sides.place))?;
        let reaches: Vec<f64> = [1.0]
            .into_iter()
            .chain(self.keys.star.map(|share| share.0))
            .collect();
        let count = sides.0 as usize * reaches.len();
        let corners = (0..count).map(|n| {
            Vec2::from_angle(TAU * (n as f64 / count as f64 - 0.25)) * reaches[n % reaches.len()]
        });
        let widest = corners
            .clone()
            .map(|corner| corner.x.abs())
            .fold(0.0, f64::max);
        let radius = (area.width() / widest).min(area.height()) / 2.0;
        Ok(corners
            .map(|corner| area.center() + corner * radius)
            .collect())
    }

    fn outline_data(&self, area: Rect) -> Result<BezPath> {
        let data = self.needs(&self.keys.d, "points\" or \"d")?;
        let path = BezPath::from_svg(data)
            .ok()
            .filter(|path| path.is_finite() && path.bounding_box().size().max_side() > 1e-6);
        let path = path.ok_or_else(|| {
            Diagnostic::error(
                Code::BadPathData,
                "this is not SVG path data that draws something",
            )
            .at(&data.place)
            .hint("for example: \"M 0 0 L 10 0 Q 5 8 0 0 Z\"")
        })?;
        let own = path.bounding_box();
        let scale = (area.width() / own.width()).min(area.height() / own.height());
        Ok(Affine::translate(area.center().to_vec2())
            * Affine::scale(scale)
            * Affine::translate(-own.center().to_vec2())
            * path)
    }
}

/// Lines, or a curve, through `points`.
pub(super) fn curve(points: &[Point], smooth: bool, closed: bool) -> BezPath {
    if !smooth || points.len() < 3 {
        return polyline(points.iter().copied(), closed);
    }
    let count = points.len() as isize;
    let at = |n: isize| {
        points[if closed {
            n.rem_euclid(count)
        } else {
            n.clamp(0, count - 1)
        } as usize]
    };
    let heading = |n: isize| {
        Some((at(n + 1) - at(n - 1)).normalize())
            .filter(|way| way.is_finite())
            .unwrap_or_default()
    };
    let mut path = polyline([at(0)], false);
    for n in 0..count - isize::from(!closed) {
        // Handles in proportion to each stretch keep a short one from looping.
        let handle = at(n).distance(at(n + 1)) / 3.0;
        path.curve_to(
            at(n) + heading(n) * handle,
            at(n + 1) - heading(n + 1) * handle,
            at(n + 1),
        );
    }
    if closed {
        path.close_path();
    }
    path
}

/// A stroked line through `points`, whose arrowheads have their tips on its ends.
pub(crate) fn route(
    points: &[Point],
    smooth: bool,
    closed: bool,
    arrow: Arrow,
    stroke: Stroke,
) -> Vec<Item> {
    let mut path = curve(points, smooth, closed);
    let length = stroke.width.mm() * 3.0 + 1.2;
    let mut heads = BezPath::new();
    // The start is served by turning the path round, and turning it again puts it back.
    for is_wanted in [
        matches!(arrow, Arrow::End | Arrow::Both),
        matches!(arrow, Arrow::Start | Arrow::Both),
    ] {
        let mut segments: Vec<PathSeg> = path
            .segments()
            .filter(|segment| segment.arclen(ACCURACY) > ACCURACY)
            .collect();
        if arrow == Arrow::None {
            break;
        }
        if let Some(last) = segments.last_mut().filter(|_| is_wanted) {
            let (tip, whole) = (last.end(), last.arclen(ACCURACY));
            *last = last.subsegment(
                0.0..last.inv_arclen((whole - length * 0.8).max(whole * 0.01), ACCURACY),
            );
            let way = (tip - last.end()).normalize();
            let (base, wing) = (tip - way * length, way.turn_90() * length * 0.45);
            heads.extend(polyline([tip, base + wing, base - wing], true));
        }
        path = BezPath::from_path_segments(
            segments.into_iter().rev().map(|segment| segment.reverse()),
        );
    }
    vec![
        Item::filled(heads, stroke.color),
        Item::stroked(path, stroke),
    ]
}
