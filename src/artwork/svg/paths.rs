//! usvg's paths, with their fills, strokes and clips, as the shapes of a frame.
//!
//! Each function takes `to_mm`, the transform from the path's coordinates to those of the frame.

use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Point, Vec2};
use resvg::usvg::{
    self, BaseGradient, FillRule, LineCap, LineJoin, Node, PaintOrder, SpreadMethod,
};

use super::geometry::{affine, bez_path, point};
use crate::artwork::raster::Effect;
use crate::base::color::Color;
use crate::base::length::Length;
use crate::model::frame::{Cap, Figure, Gradient, Item, Join, Paint, Ramp, Shape, Stop, Stroke};

/// By what share a transform may stretch or skew a stroke that stays a stroke.
const DISTORTION_TOLERANCE: f64 = 1e-3;

/// The length that a dot is given, as a share of its stroke's width.
const DOT_LENGTH: f64 = 0.01;

/// The fill and the stroke of `path` in the order of painting, or the effect that needs pixels.
pub(super) fn shapes(path: &usvg::Path, to_mm: Affine) -> Result<Vec<Item>, Effect> {
    let mut items = Vec::new();

    if let Some(fill) = path.fill() {
        let paint = paint(fill.paint(), fill.opacity().get(), to_mm)?;
        items.push(Item::Shape(Shape {
            figure: figure(path, to_mm),
            fill: Some(paint),
            stroke: None,
            is_lettering: false,
        }));
    }

    if let Some(stroke) = path.stroke() {
        items.push(stroked_shape(path, stroke, to_mm)?);
    }

    if path.paint_order() == PaintOrder::StrokeAndFill {
        items.reverse();
    }
    Ok(items)
}

/// `clip` as one figure, or `None` if it is not just one shape or is clipped in turn.
pub(super) fn clip_figure(clip: &usvg::ClipPath, to_mm: Affine) -> Option<Figure> {
    if clip.clip_path().is_some() {
        return None;
    }

    let mut group = clip.root();
    let mut to_mm = to_mm * affine(clip.transform());
    while group.clip_path().is_none() {
        match group.children() {
            [Node::Path(path)] if path.is_visible() => return Some(figure(path, to_mm)),
            [Node::Group(inner)] => {
                group = inner;
                to_mm *= affine(inner.transform());
            }
            _ => break,
        }
    }

    None
}

fn figure(path: &usvg::Path, to_mm: Affine) -> Figure {
    let rule = path.fill().map(|fill| fill.rule());

    Figure {
        path: Arc::new(to_mm * bez_path(path)),
        even_odd: rule == Some(FillRule::EvenOdd),
    }
}

/// A frame's strokes have one colour and an even width. Any other is filled in as an outline.
fn stroked_shape(path: &usvg::Path, stroke: &usvg::Stroke, to_mm: Affine) -> Result<Item, Effect> {
    let paint = paint(stroke.paint(), stroke.opacity().get(), to_mm)?;

    let mut line = bez_path(path);
    if stroke.linecap() == LineCap::Square {
        line = with_dots_lengthened(line, f64::from(stroke.width().get()) * DOT_LENGTH);
    }

    if let Paint::Solid(color) = paint
        && let Some(scale) = uniform_scale(to_mm)
    {
        let stroke = scaled_stroke(stroke, color, scale);
        return Ok(Item::stroked(to_mm * line, stroke));
    }

    // Only the outline is wanted, in the path's own units, so any colour will do.
    let outline = scaled_stroke(stroke, Color::BLACK, 1.0).outline(&line);
    Ok(Item::filled(to_mm * outline, paint))
}

/// `line` with a little `length` for each part that has none. SVG draws such a part with square
/// caps as a square, and PDF draws nothing, as it has no direction.
fn with_dots_lengthened(line: BezPath, length: f64) -> BezPath {
    let mut lengthened = BezPath::new();

    for part in line.subpaths() {
        match part {
            [PathEl::MoveTo(start), rest @ ..] if is_dot(*start, rest) => {
                let half = Vec2::new(length / 2.0, 0.0);
                lengthened.move_to(*start - half);
                lengthened.line_to(*start + half);
            }
            _ => lengthened.extend(part.iter().copied()),
        }
    }

    lengthened
}

/// Whether there are `steps`, and none of them leaves `start`.
fn is_dot(start: Point, steps: &[PathEl]) -> bool {
    let stays = |step: &PathEl| [PathEl::LineTo(start), PathEl::ClosePath].contains(step);
    !steps.is_empty() && steps.iter().all(stays)
}

/// The factor by which `transform` enlarges, or `None` if it also stretches or skews.
fn uniform_scale(transform: Affine) -> Option<f64> {
    // The axes go to (a, b) and (c, d), which must be equally long and at right angles.
    let [a, b, c, d, ..] = transform.as_coeffs();
    let scale = a.hypot(b);
    let is_even = (scale - c.hypot(d)).abs() < scale * DISTORTION_TOLERANCE;
    let is_square = (a * c + b * d).abs() < scale * scale * DISTORTION_TOLERANCE;

    if is_even && is_square {
        Some(scale)
    } else {
        None
    }
}

/// `stroke` in `color`, where one of its units is `scale` millimetres.
fn scaled_stroke(stroke: &usvg::Stroke, color: Color, scale: f64) -> Stroke {
    let length = |units: f32| Length::from_mm(f64::from(units) * scale);
    let dashes = stroke.dasharray().unwrap_or_default();

    Stroke {
        dash: dashes.iter().copied().map(length).collect(),
        phase: length(stroke.dashoffset()),
        cap: match stroke.linecap() {
            LineCap::Butt => Cap::Butt,
            LineCap::Round => Cap::Round,
            LineCap::Square => Cap::Square,
        },
        join: match stroke.linejoin() {
            LineJoin::Miter | LineJoin::MiterClip => Join::Miter,
            LineJoin::Round => Join::Round,
            LineJoin::Bevel => Join::Bevel,
        },
        miter_limit: stroke.miterlimit().get().into(),
        ..Stroke::new(color, length(stroke.width().get()))
    }
}

fn paint(paint: &usvg::Paint, opacity: f32, to_mm: Affine) -> Result<Paint, Effect> {
    match paint {
        usvg::Paint::Color(color) => Ok(translucent(*color, opacity).into()),
        usvg::Paint::Pattern(_) => Err(Effect("patterns")),
        usvg::Paint::LinearGradient(linear) => {
            let ramp = Ramp::Linear {
                from: point(linear.x1(), linear.y1()),
                to: point(linear.x2(), linear.y2()),
            };
            gradient(ramp, linear, opacity, to_mm)
        }
        usvg::Paint::RadialGradient(radial) => {
            if radial.fr().get() > 0.0 {
                return Err(Effect("gradients with a wide focus"));
            }

            let ramp = Ramp::Radial {
                focus: point(radial.fx(), radial.fy()),
                center: point(radial.cx(), radial.cy()),
                radius: radial.r().get().into(),
            };
            gradient(ramp, radial, opacity, to_mm)
        }
    }
}

fn gradient(ramp: Ramp, base: &BaseGradient, opacity: f32, to_mm: Affine) -> Result<Paint, Effect> {
    if base.spread_method() != SpreadMethod::Pad {
        return Err(Effect("repeating gradients"));
    }

    let mut stops = Vec::with_capacity(base.stops().len());
    for stop in base.stops() {
        let color = translucent(stop.color(), stop.opacity().get() * opacity);
        let offset = stop.offset().get();
        stops.push(Stop { offset, color });
    }

    let transform = to_mm * affine(base.transform());
    Ok(Gradient::paint(ramp, transform, stops))
}

fn translucent(color: usvg::Color, alpha: f32) -> Color {
    Color {
        alpha,
        ..Color::from_rgba8([color.red, color.green, color.blue, u8::MAX])
    }
}
