//! Physical lengths, and how people write them.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::base::diagnostics::{Code, Diagnostic, Result};

pub(crate) const MM_PER_INCH: f64 = 25.4;
pub(crate) const POINTS_PER_MM: f64 = 72.0 / MM_PER_INCH;

/// A distance on paper.
///
/// ```
/// use punchboard::Length;
///
/// assert_eq!(Length::from_inches(2.5).mm(), 63.5);
/// assert!(Length::from_mm(190.0004).fits(Length::from_mm(190.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(f64);

impl Length {
    /// No distance.
    pub const ZERO: Length = Length(0.0);
    /// Differences below this are rounding noise.
    pub(crate) const TOLERANCE: Length = Length(0.001);

    /// A length of so many millimetres.
    pub const fn from_mm(mm: f64) -> Length {
        Length(mm)
    }

    /// A length of so many inches.
    pub const fn from_inches(inches: f64) -> Length {
        Length(inches * MM_PER_INCH)
    }

    /// A length of so many points, 72 to the inch.
    pub const fn from_points(points: f64) -> Length {
        Length(points / POINTS_PER_MM)
    }

    /// The length in millimetres.
    pub const fn mm(self) -> f64 {
        self.0
    }

    /// The length in inches.
    pub const fn inches(self) -> f64 {
        self.0 / MM_PER_INCH
    }

    /// The length in points, 72 to the inch.
    pub const fn points(self) -> f64 {
        self.0 * POINTS_PER_MM
    }

    /// Whether this length is at most `room`, give or take 0.001 mm.
    pub fn fits(self, room: Length) -> bool {
        self.0 <= room.0 + Length::TOLERANCE.0
    }

    pub(crate) fn min(self, other: Length) -> Length {
        Length(self.0.min(other.0))
    }

    pub(crate) fn max(self, other: Length) -> Length {
        Length(self.0.max(other.0))
    }
}

impl Add for Length {
    type Output = Length;
    fn add(self, other: Length) -> Length {
        Length(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Length;
    fn sub(self, other: Length) -> Length {
        Length(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Length;
    fn neg(self) -> Length {
        Length(-self.0)
    }
}

impl Mul<f64> for Length {
    type Output = Length;
    fn mul(self, factor: f64) -> Length {
        Length(self.0 * factor)
    }
}

impl Div<f64> for Length {
    type Output = Length;
    fn div(self, divisor: f64) -> Length {
        Length(self.0 / divisor)
    }
}

impl Div for Length {
    type Output = f64;
    fn div(self, other: Length) -> f64 {
        self.0 / other.0
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} mm", rounded(self.0, 2))
    }
}

/// `value` to so many decimals, and never a negative zero.
pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub(crate) width: Length,
    pub(crate) height: Length,
}

impl Size {
    pub(crate) const fn new(width: Length, height: Length) -> Size {
        Size { width, height }
    }

    pub(crate) const fn from_mm(width: f64, height: f64) -> Size {
        Size::new(Length(width), Length(height))
    }

    /// The extent from left to right.
    pub fn width(self) -> Length {
        self.width
    }

    /// The extent from top to bottom.
    pub fn height(self) -> Length {
        self.height
    }

    /// The same size after a quarter turn.
    pub(crate) fn turned(self) -> Size {
        Size::new(self.height, self.width)
    }

    pub(crate) fn fits(self, room: Size) -> bool {
        self.width.fits(room.width) && self.height.fits(room.height)
    }

    /// Larger by `margin` on every side.
    pub(crate) fn grown(self, margin: Length) -> Size {
        Size::new(self.width + margin * 2.0, self.height + margin * 2.0)
    }

    /// The rectangle of this size at the origin. All plane geometry is in millimetres.
    pub(crate) fn rect(self) -> kurbo::Rect {
        kurbo::Rect::new(0.0, 0.0, self.width.0, self.height.0)
    }

    pub(crate) fn from_rect(rect: kurbo::Rect) -> Size {
        Size::from_mm(rect.width(), rect.height())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", rounded(self.width.0, 2), self.height)
    }
}

/// A length as written, before pixels and percentages have a size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Fixed(Length),
    Pixels(f64),
    Percent(f64),
}

impl Measure {
    /// Reads `"2.5 in"`, `"2,5mm"`, `"1/8in"`, `"2 1/2in"`, `"40px"` or `"50%"`.
    pub fn parse(text: &str) -> Result<Measure> {
        let text = text.trim();
        let is_unit = |c: char| c.is_alphabetic() || "%\"'″”“’".contains(c);
        let (number, unit) = text.split_at(text.find(is_unit).unwrap_or(text.len()));
        let not_a_length = || {
            Diagnostic::error(Code::BadLength, format!("\"{text}\" is not a length"))
                .hint("write a number and a unit, such as \"25mm\", \"2.5in\" or \"1/8in\"")
        };
        let number = number.trim();
        let value = parse_number(number).ok_or_else(not_a_length)?;
        if let Some((whole, rest)) = number.split_once(',')
            && rest.len() == 3
        {
            return Err(Diagnostic::error(
                Code::AmbiguousComma,
                format!("the comma in \"{text}\" is ambiguous"),
            )
            .hint(format!(
                "write \"{whole}{rest}{unit}\" or \"{whole}.{rest}{unit}\""
            )));
        }
        Ok(match unit.to_lowercase().as_str() {
            "" if value == 0.0 => Measure::Fixed(Length::ZERO),
            "" => return Err(bare_number(text)),
            "mm" => Measure::Fixed(Length(value)),
            "cm" => Measure::Fixed(Length(value * 10.0)),
            "in" | "\"" | "″" | "”" => Measure::Fixed(Length::from_inches(value)),
            "pt" => Measure::Fixed(Length::from_points(value)),
            "px" => Measure::Pixels(value),
            "%" => Measure::Percent(value),
            _ => {
                return Err(Diagnostic::error(
                    Code::BadLength,
                    format!("\"{unit}\" is not a unit of length"),
                )
                .hint("the units are mm, cm, in, pt and px"));
            }
        })
    }
}

/// The error for a length that lacks its unit.
pub(crate) fn bare_number(number: &str) -> Diagnostic {
    Diagnostic::error(Code::BareNumber, format!("{number} needs a unit")).hint(format!(
        "write \"{number}mm\", \"{number}cm\", \"{number}in\", \"{number}pt\" or \"{number}px\""
    ))
}

/// Like [`parse_number`], but for a comma before three digits, which may part the thousands.
pub(crate) fn parse_count(text: &str) -> Option<f64> {
    parse_number(text).filter(|_| text.split_once(',').is_none_or(|(_, rest)| rest.len() != 3))
}

/// A decimal with a point or a comma, a fraction, or a whole number and a fraction.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    let whole = |part: &str| {
        part.trim()
            .parse::<u32>()
            .ok()
            .filter(|_| !part.contains('+'))
            .map(f64::from)
    };
    let glyphs = [
        ('½', 0.5),
        ('¼', 0.25),
        ('¾', 0.75),
        ('⅛', 0.125),
        ('⅜', 0.375),
        ('⅝', 0.625),
        ('⅞', 0.875),
    ];
    let value = if let Some((units, part)) = glyphs
        .iter()
        .find_map(|&(c, v)| Some((text.strip_suffix(c)?, v)))
    {
        part + if units.is_empty() { 0.0 } else { whole(units)? }
    } else if let Some((left, denominator)) = text.split_once('/') {
        let (units, numerator) = left
            .trim_end()
            .split_once(char::is_whitespace)
            .unwrap_or(("0", left));
        whole(units)? + whole(numerator)? / whole(denominator)?
    } else if text
        .chars()
        .all(|c| c.is_ascii_digit() || c == '.' || c == ',')
    {
        text.replace(',', ".").parse().ok()?
    } else {
        return None;
    };
    value.is_finite().then_some(sign * value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_lengths_as_people_write_them() {
        for (text, mm) in [
            ("2.5 in", 63.5),
            ("2,5mm", 2.5),
            ("1/8in", 3.175),
            ("2 1/2in", 63.5),
            ("2½\"", 63.5),
            ("-1 1/2 IN", -38.1),
            ("72pt", 25.4),
            (".5cm", 5.0),
            ("3\u{a0}mm", 3.0),
            ("0", 0.0),
        ] {
            let Ok(Measure::Fixed(length)) = Measure::parse(text) else {
                panic!("{text}")
            };
            assert!((length.mm() - mm).abs() < 1e-9, "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_plainly_a_length() {
        for (text, code) in [
            ("40", "bare-number"),
            ("1,200px", "ambiguous-comma"),
            ("1/0in", "bad-length"),
            ("1e3mm", "bad-length"),
            ("1.2.3mm", "bad-length"),
            ("1 000mm", "bad-length"),
            ("--1mm", "bad-length"),
            ("mm", "bad-length"),
            ("3m", "bad-length"),
        ] {
            assert_eq!(Measure::parse(text).unwrap_err().code(), code, "{text}");
        }
    }
}
