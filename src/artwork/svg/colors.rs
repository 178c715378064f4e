//! Colours and paints, in forms that usvg knows. It would paint any other black.

use std::str::FromStr;

use color::Srgb;
use svgtypes::FuncIRI;

use super::css;

/// The functions that follow a colour in RGB, to give the same colour in a press's terms.
const PRESS_COLORS: [&str; 5] = [
    "icc-color",
    "icc-named-color",
    "device-",
    "cielab",
    "cielch",
];

/// The value of `fill` or `stroke`, or `None` if it cannot be read.
pub(super) fn plain_paint(value: &str) -> Option<String> {
    let keyword = value.to_ascii_lowercase();
    if matches!(keyword.as_str(), "none" | "context-fill" | "context-stroke") {
        return Some(keyword);
    }

    let link = *css::words(value).first()?;
    if FuncIRI::from_str(link).is_err() {
        return plain_color(value);
    }

    match value.strip_prefix(link)?.trim() {
        "" | "none" => Some(value.to_owned()),
        fallback => Some(format!("{link} {}", plain_color(fallback)?)),
    }
}

/// A colour, or `None` if it cannot be read.
pub(super) fn plain_color(value: &str) -> Option<String> {
    let value = match css::words(value)[..] {
        [rgb, other] if PRESS_COLORS.iter().any(|name| other.starts_with(name)) => rgb,
        _ => value,
    };

    if value.eq_ignore_ascii_case("currentColor") {
        return Some("currentColor".to_owned());
    }

    // usvg reads names, hexadecimal and the forms with commas. It misreads some of the others.
    let is_modern = value.contains('(') && !value.contains(',');
    if is_modern && let Some(color) = in_hexadecimal(value) {
        return Some(color);
    }

    match svgtypes::Color::from_str(value) {
        Ok(_) => Some(value.to_owned()),
        Err(_) => in_hexadecimal(value),
    }
}

fn in_hexadecimal(value: &str) -> Option<String> {
    let color = color::parse_color(value).ok()?;
    let [red, green, blue, alpha] = color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();

    Some(format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"))
}
