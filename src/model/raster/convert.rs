//! Our geometry, paints and strokes as tiny-skia's.

use kurbo::{Affine, BezPath, PathEl, Point};
use resvg::tiny_skia::{
    self as skia, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, PathBuilder,
    RadialGradient, Shader, SpreadMode, StrokeDash,
};

use crate::base::color::Color;
use crate::model::frame::{Cap, Figure, Gradient, Join, Paint, Ramp, Stroke};

pub(crate) fn skia_transform(transform: Affine) -> skia::Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|number| number as f32);
    skia::Transform::from_row(a, b, c, d, e, f)
}

/// Gives `None` for a path that is empty or not finite.
pub(super) fn skia_path(path: &BezPath) -> Option<skia::Path> {
    let mut builder = PathBuilder::new();

    for element in path.iter() {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(control, to) => {
                builder.quad_to(control.x as f32, control.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::CurveTo(first, second, to) => {
                let first = skia_point(first);
                let second = skia_point(second);
                let to = skia_point(to);
                builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }

    builder.finish()
}

pub(super) fn fill_rule(figure: &Figure) -> FillRule {
    if figure.even_odd {
        FillRule::EvenOdd
    } else {
        FillRule::Winding
    }
}

/// Gives `None` for a gradient that cannot be drawn, such as one that is squeezed flat.
pub(super) fn skia_paint(paint: &Paint) -> Option<skia::Paint<'static>> {
    match paint {
        Paint::Solid(color) => Some(solid_paint(*color)),
        Paint::Gradient(gradient) => Some(skia::Paint {
            shader: gradient_shader(gradient)?,
            ..skia::Paint::default()
        }),
    }
}

pub(super) fn solid_paint(color: Color) -> skia::Paint<'static> {
    skia::Paint {
        shader: Shader::SolidColor(skia_color(color)),
        ..skia::Paint::default()
    }
}

pub(super) fn skia_stroke(stroke: &Stroke) -> skia::Stroke {
    let line_cap = match stroke.cap {
        Cap::Butt => LineCap::Butt,
        Cap::Round => LineCap::Round,
        Cap::Square => LineCap::Square,
    };
    let line_join = match stroke.join {
        Join::Miter => LineJoin::Miter,
        Join::Round => LineJoin::Round,
        Join::Bevel => LineJoin::Bevel,
    };

    // tiny-skia takes only an even number of lengths, so it is given the pattern twice.
    let twice = stroke.dash.iter().chain(&stroke.dash);
    let dashes = twice.map(|length| length.mm() as f32).collect();

    skia::Stroke {
        width: stroke.width.mm() as f32,
        miter_limit: stroke.miter_limit as f32,
        line_cap,
        line_join,
        dash: StrokeDash::new(dashes, stroke.phase.mm() as f32),
    }
}

fn gradient_shader(gradient: &Gradient) -> Option<Shader<'static>> {
    let stops = gradient
        .stops
        .iter()
        .map(|stop| GradientStop::new(stop.offset, skia_color(stop.color)))
        .collect();
    let spread = SpreadMode::Pad;
    let transform = skia_transform(gradient.transform);

    match gradient.ramp {
        Ramp::Linear { from, to } => {
            LinearGradient::new(skia_point(from), skia_point(to), stops, spread, transform)
        }
        Ramp::Radial {
            focus,
            center,
            radius,
        } => {
            let focus = skia_point(focus);
            let center = skia_point(center);
            let focus_radius = 0.0;
            let radius = radius as f32;
            RadialGradient::new(
                focus,
                focus_radius,
                center,
                radius,
                stops,
                spread,
                transform,
            )
        }
    }
}

fn skia_color(color: Color) -> skia::Color {
    let [red, green, blue, alpha] = color.rgba8();
    skia::Color::from_rgba8(red, green, blue, alpha)
}

fn skia_point(point: Point) -> skia::Point {
    skia::Point::from_xy(point.x as f32, point.y as f32)
}
