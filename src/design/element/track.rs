//! Numbered spaces round a box or along a line.

use kurbo::{Affine, BezPath, Ellipse, ParamCurve, ParamCurveArclen, Point, Rect, Shape};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Job;
use super::figures::curve;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::input::toml::Located;
use crate::input::toml::read_with_serde;
use crate::model::frame::{ACCURACY, Frame, Item};

const USUAL_SPACE: Length = Length::from_mm(12.0);

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SpaceShape {
    Square,
    Circle,
}

read_with_serde!(SpaceShape);

/// A space's box, and the angle that it is turned by.
type Space = (Rect, f64);

impl Job<'_> {
    pub(super) fn track(&self, report: &mut Report) -> Result<(Frame, Rect)> {
        let (keys, count) = (self.keys, self.needs(&self.keys.count, "count")?);
        limits::REPEATS
            .check(count.0, "this count")
            .map_err(|error| error.at(&count.place))?;
        let space = keys.space_size.map(|space| space.0.mm());
        let spaces = match self.points(2)? {
            Some(points) => along(
                &curve(&points, keys.smooth == Some(true), false),
                count.0,
                space,
            ),
            None => around(
                self.surface.area(keys)?,
                count.0,
                space.unwrap_or(USUAL_SPACE.mm()),
            ),
        };
        let spaces = spaces.map_err(|error| error.at(&count.place))?;
        let (lettering, stroke) = (
            &self.keys.font_keys,
            keys.stroke.clone().unwrap_or_default().0,
        );
        let fills = keys.fill.as_ref().map_or(&[][..], |fills| &fills.0);
        let (mut items, mut outlines, mut numbers) = (Vec::new(), BezPath::new(), Vec::new());
        let side = spaces
            .iter()
            .map(|(area, _)| area.size().min_side())
            .fold(f64::MAX, f64::min);
        for (index, &(area, angle)) in spaces.iter().enumerate() {
            let square = Rect::from_center_size(area.center(), (side, side));
            let mut path = match keys.shape {
                Some(SpaceShape::Circle) => Ellipse::from_rect(square).to_path(ACCURACY),
                _ => Affine::rotate_about(angle, area.center()) * area.to_path(ACCURACY),
            };
            path.close_path();
            outlines.extend(path.iter());
            items.extend(
                fills
                    .get(index % fills.len().max(1))
                    .map(|fill| Item::filled(path, fill.paint(area))),
            );
            let number = i64::from(keys.start.unwrap_or(1))
                + i64::from(keys.step.unwrap_or(1)) * index as i64;
            if keys
                .every
                .is_none_or(|every| number % i64::from(every.0) == 0)
            {
                let text = Located {
                    value: number.to_string(),
                    place: self.element.place().clone(),
                };
                numbers.push(
                    lettering
                        .centered(self.context, &text, square, Length::from_mm(side), report)?
                        .into(),
                );
            }
        }
        items.extend(
            stroke
                .map(|stroke| Item::stroked(outlines, stroke))
                .into_iter()
                .chain(numbers),
        );
        let all = spaces
            .iter()
            .map(|(area, _)| *area)
            .reduce(|a, b| a.union(b))
            .unwrap_or_default();
        Ok((Frame::new(items), all))
    }
}

/// Clockwise from the top left, inside the edge of `area`, with a square in each corner.
fn around(area: Rect, count: i32, depth: f64) -> Result<Vec<Space>> {
    if count < 8 || count % 2 == 1 {
        return Err(Diagnostic::error(
            Code::OutOfRange,
            "a track round a box has an even number of spaces, 8 or more",
        )
        .hint("change count, or give the track points to run along"));
    }
    let inner = area.inset(-depth);
    if area.size().min_side() <= 2.0 * depth {
        return Err(
            Diagnostic::error(Code::NoRoom, "the track's spaces fill its whole box")
                .hint("use a smaller space-size"),
        );
    }
    let between = count / 2 - 2;
    let across = ((f64::from(between) * inner.width() / (inner.width() + inner.height())).round()
        as i32)
        .clamp(1, between - 1);
    let cuts = |outer: [f64; 2], inner: [f64; 2], parts: i32| -> Vec<f64> {
        let within =
            (0..=parts).map(|n| inner[0] + (inner[1] - inner[0]) * f64::from(n) / f64::from(parts));
        [outer[0]]
            .into_iter()
            .chain(within)
            .chain([outer[1]])
            .collect()
    };
    let xs = cuts([area.x0, area.x1], [inner.x0, inner.x1], across);
    let ys = cuts([area.y0, area.y1], [inner.y0, inner.y1], between - across);
    let (right, bottom) = (xs.len() - 2, ys.len() - 2);
    let ring = (0..right)
        .map(|x| (x, 0))
        .chain((0..bottom).map(|y| (right, y)));
    let ring = ring
        .chain((1..=right).rev().map(|x| (x, bottom)))
        .chain((1..=bottom).rev().map(|y| (0, y)));
    Ok(ring
        .map(|(x, y)| (Rect::new(xs[x], ys[y], xs[x + 1], ys[y + 1]), 0.0))
        .collect())
}

/// Evenly spaced, with the first and last centred on the ends of `path`.
fn along(path: &BezPath, count: i32, size: Option<f64>) -> Result<Vec<Space>> {
    let segments: Vec<_> = path
        .segments()
        .map(|segment| (segment, segment.arclen(ACCURACY)))
        .collect();
    let whole: f64 = segments.iter().map(|(_, length)| length).sum();
    // On a line that ends where it starts, the last space stops short of the first.
    let is_ring = segments
        .first()
        .zip(segments.last())
        .is_some_and(|(a, b)| a.0.start().distance(b.0.end()) < ACCURACY);
    let pitch = whole / f64::from(if is_ring { count } else { (count - 1).max(1) });
    if pitch < 0.1 {
        return Err(Diagnostic::error(
            Code::NoRoom,
            "the track's line is too short for its spaces",
        )
        .hint("move its points apart"));
    }
    let point = |distance: f64| {
        let mut rest = distance.clamp(0.0, whole);
        for (segment, length) in &segments {
            if rest <= *length && *length > 0.0 {
                return segment.eval(segment.inv_arclen(rest, ACCURACY));
            }
            rest -= length;
        }
        segments
            .last()
            .map_or(Point::ZERO, |(segment, _)| segment.end())
    };
    let side = size.unwrap_or(pitch.min(USUAL_SPACE.mm() * 2.0));
    let space = |distance: f64| {
        (
            Rect::from_center_size(point(distance), (side, side)),
            (point(distance + 0.05) - point(distance - 0.05)).atan2(),
        )
    };
    Ok((0..count).map(|n| space(pitch * f64::from(n))).collect())
}
