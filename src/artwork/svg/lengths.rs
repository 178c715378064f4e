//! Lengths in CSS, in units that usvg knows.

use std::str::FromStr;

use svgtypes::{Length, LengthUnit};

use super::css;

pub(super) const PIXELS_PER_INCH: f64 = 96.0;
const MM_PER_INCH: f64 = 25.4;

/// The size in pixels of text that gives none, as in a browser.
pub(super) const DEFAULT_FONT_SIZE: f64 = 16.0;

/// One length or several, or `None` if one cannot be read.
pub(super) fn plain_lengths(value: &str) -> Option<String> {
    let mut lengths = Vec::new();
    for part in css::split(value, &[' ', ',', '\t', '\n']) {
        lengths.push(plain_length(&part.to_ascii_lowercase())?);
    }

    Some(lengths.join(" "))
}

fn plain_length(text: &str) -> Option<String> {
    if Length::from_str(text).is_ok() {
        return Some(text.to_owned());
    }

    if let Some(number) = text.strip_suffix("rem") {
        return Some((number.parse::<f64>().ok()? * DEFAULT_FONT_SIZE).to_string());
    }

    let quarter_mm: f64 = text.strip_suffix('q')?.parse().ok()?;
    Some(format!("{}mm", quarter_mm / 4.0))
}

/// A length in any of CSS's units.
pub(super) fn parse_length(text: &str) -> Option<Length> {
    Length::from_str(&plain_lengths(text)?).ok()
}

/// How many pixels `length` is, or `None` if that depends on a font or on a box.
pub(super) fn pixels(length: Length) -> Option<f64> {
    let unit = match length.unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::In => PIXELS_PER_INCH,
        LengthUnit::Cm => PIXELS_PER_INCH / MM_PER_INCH * 10.0,
        LengthUnit::Mm => PIXELS_PER_INCH / MM_PER_INCH,
        LengthUnit::Pt => PIXELS_PER_INCH / 72.0,
        LengthUnit::Pc => PIXELS_PER_INCH / 6.0,
        LengthUnit::Em | LengthUnit::Ex | LengthUnit::Percent => return None,
    };

    Some(length.number * unit)
}
