//! The transforms of CSS, which have units, as those of SVG, which have none.

use std::str::FromStr;

use svgtypes::{Angle, LengthUnit, Transform};

use super::css::{self, Call};
use super::lengths::{parse_length, pixels};

/// The value of `transform`, or `None` if it cannot be read.
pub(super) fn plain_transform(value: &str) -> Option<String> {
    if Transform::from_str(value).is_ok() {
        return Some(value.to_owned());
    }

    let mut steps = Vec::new();
    for step in value.split_inclusive(')') {
        let call = Call::parse(step.trim())?;
        steps.push(plain_step(&call.name, call.arguments)?);
    }

    Some(steps.join(" "))
}

/// Whether a browser passes over `value` as a style of `transform`. There, unlike in the attribute,
/// lengths and angles need units, and commas must part the arguments.
pub(super) fn is_only_for_attribute(value: &str) -> bool {
    let steps = value.split_inclusive(')');

    steps
        .filter_map(|step| Call::parse(step.trim()))
        .any(|call| {
            let arguments = css::split(call.arguments, &[',']);
            let lacks_commas = arguments.iter().any(|each| css::words(each).len() > 1);
            lacks_commas || lacks_units(&call.name, &arguments)
        })
}

/// Whether a transform's function, or a property, of this `name` needs units that `arguments` lack.
pub(super) fn lacks_units(name: &str, arguments: &[&str]) -> bool {
    let needs_units = match name {
        // Bare numbers before an angle are the axis to turn about.
        "rotate" | "rotatez" => arguments.len() == 1,
        "transform-origin" => true,
        _ => name.starts_with("translate") || name.starts_with("skew"),
    };

    let is_bare = |text: &&str| text.parse::<f64>().is_ok_and(|number| number != 0.0);
    needs_units && arguments.iter().any(is_bare)
}

/// Whether a browser passes over `value` as the attribute `transform`, which takes no units.
pub(super) fn is_only_for_style(value: &str) -> bool {
    Transform::from_str(value).is_err() && plain_transform(value).is_some()
}

/// One function of a transform. `translate`, `rotate` and `scale` are also properties of their own.
pub(super) fn plain_step(function: &str, arguments: &str) -> Option<String> {
    let arguments = css::split(arguments, &[',', ' ']);

    let step = match (function, &arguments[..]) {
        ("translate" | "translatex", [x]) => format!("translate({})", distance(x)?),
        ("translatey", [y]) => format!("translate(0 {})", distance(y)?),
        ("translate", [x, y]) | ("translate3d", [x, y, _]) => {
            format!("translate({} {})", distance(x)?, distance(y)?)
        }
        ("translatez", [_]) => "translate(0)".to_owned(),
        ("scale", [both]) => format!("scale({})", factor(both)?),
        ("scalex", [x]) => format!("scale({} 1)", factor(x)?),
        ("scaley", [y]) => format!("scale(1 {})", factor(y)?),
        ("scale", [x, y]) | ("scale3d", [x, y, _]) => {
            format!("scale({} {})", factor(x)?, factor(y)?)
        }
        ("rotate" | "rotatez", [angle]) => format!("rotate({})", degrees(angle)?),
        ("skew" | "skewx", [angle]) => format!("skewX({})", degrees(angle)?),
        ("skewy", [angle]) => format!("skewY({})", degrees(angle)?),
        ("skew", [x, y]) => format!("matrix(1 {} {} 1 0 0)", slope(y)?, slope(x)?),
        ("matrix", [_, _, _, _, _, _]) => format!("matrix({})", arguments.join(" ")),
        _ => return None,
    };

    Transform::from_str(&step).is_ok().then_some(step)
}

fn distance(text: &str) -> Option<f64> {
    pixels(parse_length(text)?)
}

fn factor(text: &str) -> Option<f64> {
    let factor = parse_length(text)?;

    match factor.unit {
        LengthUnit::None => Some(factor.number),
        LengthUnit::Percent => Some(factor.number / 100.0),
        _ => None,
    }
}

fn degrees(text: &str) -> Option<f64> {
    Some(Angle::from_str(text).ok()?.to_degrees())
}

fn slope(angle: &str) -> Option<f64> {
    Some(degrees(angle)?.to_radians().tan())
}
