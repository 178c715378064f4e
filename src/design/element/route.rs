//! Lines and curves through points, and their arrowheads.

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, PathSeg, Point, Rect, Shape, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::length::Length;
use crate::geometry::plane::{polygon, polyline};
use crate::input::toml::read_with_serde;
use crate::model::frame::{ACCURACY, Item, Stroke};

/// An arrowhead is this many times as long as its line is wide, plus [`HEAD_FIXED_LENGTH`].
const HEAD_STROKE_WIDTHS: f64 = 3.0;
/// This part of an arrowhead's length makes it show on a hairline too.
const HEAD_FIXED_LENGTH: Length = Length::from_mm(1.2);
/// How far an arrowhead reaches to each side of its line, as a share of its length.
const WING_SHARE: f64 = 0.45;
/// How far before the tip the line ends, as a share of the arrowhead's length.
const CUT_BACK_SHARE: f64 = 0.8;
/// The share of its last segment that a line keeps, however long the arrowhead is.
const LEAST_KEPT_SHARE: f64 = 0.01;

/// The ends of a line that have arrowheads.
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

impl Arrow {
    pub(super) fn is_at_start(self) -> bool {
        matches!(self, Arrow::Start | Arrow::Both)
    }

    pub(super) fn is_at_end(self) -> bool {
        matches!(self, Arrow::End | Arrow::Both)
    }
}

/// A way through some points, in their order.
pub(crate) struct Route<'a> {
    pub points: &'a [Point],
    /// Whether the route is a curve, and not straight lines.
    pub is_smooth: bool,
    /// Whether the route goes on from the last point to the first.
    pub is_closed: bool,
}

impl Route<'_> {
    pub fn path(&self) -> BezPath {
        if !self.is_smooth || self.points.len() < 3 {
            return polyline(self.points.iter().copied(), self.is_closed);
        }

        let count = self.points.len() as isize;
        let stretches = if self.is_closed { count } else { count - 1 };

        let mut path = BezPath::new();
        path.move_to(self.point(0));
        for index in 0..stretches {
            let start = self.point(index);
            let end = self.point(index + 1);

            // Handles in proportion to each stretch keep a short one from looping.
            let handle = start.distance(end) / 3.0;
            let leaving = start + self.heading(index) * handle;
            let arriving = end - self.heading(index + 1) * handle;
            path.curve_to(leaving, arriving, end);
        }

        if self.is_closed {
            path.close_path();
        }
        path
    }

    /// The route as a stroked line, whose arrowheads have their tips on its ends.
    pub fn stroked(&self, arrow: Arrow, stroke: Stroke) -> Vec<Item> {
        stroked_with_arrows(self.path(), arrow, stroke)
    }

    /// The point at `index`. Past either end, a closed route wraps round and an open one stays.
    fn point(&self, index: isize) -> Point {
        let count = self.points.len() as isize;
        let index = if self.is_closed {
            index.rem_euclid(count)
        } else {
            index.clamp(0, count - 1)
        };
        self.points[index as usize]
    }

    /// The curve's direction at a point, which is that from the point before it to the one after.
    fn heading(&self, index: isize) -> Vec2 {
        let heading = (self.point(index + 1) - self.point(index - 1)).normalize();
        if heading.is_finite() {
            heading
        } else {
            Vec2::ZERO
        }
    }
}

/// `path` as a stroked line, whose arrowheads have their tips on its ends.
pub(crate) fn stroked_with_arrows(mut path: BezPath, arrow: Arrow, stroke: Stroke) -> Vec<Item> {
    let mut heads = BezPath::new();

    if arrow != Arrow::None {
        // The start is served by turning the path round, and turning it again puts it back.
        for has_head in [arrow.is_at_end(), arrow.is_at_start()] {
            let mut segments = segments_with_length(&path);
            if has_head && let Some(last) = segments.last_mut() {
                heads.extend(end_in_arrowhead(last, &stroke));
            }
            path = BezPath::from_path_segments(segments.iter().rev().map(PathSeg::reverse));
        }
    }

    vec![
        Item::filled(heads, stroke.color),
        Item::stroked(path, stroke),
    ]
}

/// The smallest box that holds all of `points`.
pub(super) fn bounding_box(points: &[Point]) -> Rect {
    polyline(points.iter().copied(), false).bounding_box()
}

/// The segments of `path` that are long enough to have a direction.
fn segments_with_length(path: &BezPath) -> Vec<PathSeg> {
    path.segments()
        .filter(|segment| segment.arclen(ACCURACY) > ACCURACY)
        .collect()
}

/// Shortens the last segment of a line, and gives the arrowhead that takes the place of its end.
fn end_in_arrowhead(last: &mut PathSeg, stroke: &Stroke) -> BezPath {
    let head_length = (stroke.width * HEAD_STROKE_WIDTHS + HEAD_FIXED_LENGTH).mm();
    let tip = last.end();

    // The line ends a little way inside the head. However short it is, some of it stays.
    let whole = last.arclen(ACCURACY);
    let kept = (whole - head_length * CUT_BACK_SHARE).max(whole * LEAST_KEPT_SHARE);
    *last = last.subsegment(0.0..last.inv_arclen(kept, ACCURACY));

    let direction = (tip - last.end()).normalize();
    let base = tip - direction * head_length;
    let wing = direction.turn_90() * head_length * WING_SHARE;
    polygon([tip, base + wing, base - wing])
}
