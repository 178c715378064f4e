//! Transforms, colours, strokes and gradients as SVG writes them.

use std::fmt;

use kurbo::Affine;

use crate::base::color::Color;
use crate::base::length::rounded;
use crate::export::markup::{append, four_decimals};
use crate::model::frame::{Cap, Gradient, Join, Ramp, Stroke};

/// A transform magnifies errors, so it and the coordinates under it keep more decimals.
fn precise(value: f64) -> f64 {
    rounded(value, 7)
}

/// Displays a transform as the value of an attribute.
pub(super) struct Matrix(pub Affine);

impl fmt::Display for Matrix {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, e, f] = self.0.as_coeffs().map(precise);
        write!(out, "matrix({a} {b} {c} {d} {e} {f})")
    }
}

/// Displays a colour as an attribute, and as a second one for its opacity if it needs that.
/// Each comes after a space.
pub(super) struct ColorAttributes {
    color_name: &'static str,
    opacity_name: &'static str,
    color: Color,
}

impl ColorAttributes {
    pub fn fill(color: Color) -> ColorAttributes {
        ColorAttributes {
            color_name: "fill",
            opacity_name: "fill-opacity",
            color,
        }
    }

    fn stroke(color: Color) -> ColorAttributes {
        ColorAttributes {
            color_name: "stroke",
            opacity_name: "stroke-opacity",
            color,
        }
    }

    fn stop(color: Color) -> ColorAttributes {
        ColorAttributes {
            color_name: "stop-color",
            opacity_name: "stop-opacity",
            color,
        }
    }
}

impl fmt::Display for ColorAttributes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.color_name;
        let [red, green, blue, _] = self.color.rgba8();
        write!(out, " {name}=\"#{red:02x}{green:02x}{blue:02x}\"")?;

        if self.color.alpha < 1.0 {
            let opacity = four_decimals(self.color.alpha.into());
            write!(out, " {}=\"{opacity}\"", self.opacity_name)?;
        }
        Ok(())
    }
}

/// Appends the attributes that describe `stroke`, each after a space.
pub(super) fn append_stroke(out: &mut String, stroke: &Stroke) {
    let cap = match stroke.cap {
        Cap::Butt => "butt",
        Cap::Round => "round",
        Cap::Square => "square",
    };
    let join = match stroke.join {
        Join::Miter => "miter",
        Join::Round => "round",
        Join::Bevel => "bevel",
    };

    append!(out, "{}", ColorAttributes::stroke(stroke.color));
    append!(
        out,
        " stroke-width=\"{}\"",
        four_decimals(stroke.width.mm())
    );
    append!(out, " stroke-linecap=\"{cap}\" stroke-linejoin=\"{join}\"");
    append!(
        out,
        " stroke-miterlimit=\"{}\"",
        four_decimals(stroke.miter_limit)
    );

    if let [first, rest @ ..] = &stroke.dash[..] {
        append!(out, " stroke-dasharray=\"{}", four_decimals(first.mm()));
        for length in rest {
            append!(out, " {}", four_decimals(length.mm()));
        }
        append!(
            out,
            "\" stroke-dashoffset=\"{}\"",
            four_decimals(stroke.phase.mm())
        );
    }
}

/// Appends the element that defines `gradient` as `id`.
pub(super) fn append_gradient(out: &mut String, gradient: &Gradient, id: &str) {
    let tag = match gradient.ramp {
        Ramp::Linear { .. } => "linearGradient",
        Ramp::Radial { .. } => "radialGradient",
    };

    append!(out, "<{tag} id=\"{id}\" gradientUnits=\"userSpaceOnUse\"");
    append!(out, " gradientTransform=\"{}\"", Matrix(gradient.transform));
    append_ramp(out, gradient.ramp);
    out.push('>');

    for stop in &gradient.stops {
        let offset = stop.offset;
        let color = ColorAttributes::stop(stop.color);
        append!(out, "<stop offset=\"{offset}\"{color}/>");
    }

    append!(out, "</{tag}>\n");
}

/// Appends the attributes that say where a gradient runs.
fn append_ramp(out: &mut String, ramp: Ramp) {
    match ramp {
        Ramp::Linear { from, to } => {
            append_coordinate(out, "x1", from.x);
            append_coordinate(out, "y1", from.y);
            append_coordinate(out, "x2", to.x);
            append_coordinate(out, "y2", to.y);
        }
        Ramp::Radial {
            focus,
            center,
            radius,
        } => {
            append_coordinate(out, "fx", focus.x);
            append_coordinate(out, "fy", focus.y);
            append_coordinate(out, "cx", center.x);
            append_coordinate(out, "cy", center.y);
            append_coordinate(out, "r", radius);
        }
    }
}

fn append_coordinate(out: &mut String, name: &str, value: f64) {
    append!(out, " {name}=\"{}\"", precise(value));
}
