//! A length as it is written: a number and a unit.

use super::distance::Length;
use super::number::{has_ambiguous_comma, parse_number};
use crate::base::diagnostics::{Code, Diagnostic, Result};

/// A length as written, before pixels and percentages have been given a size.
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
        let unit_start = text.find(starts_unit).unwrap_or(text.len());
        let digits = text[..unit_start].trim();
        let unit = &text[unit_start..];

        let number = parse_number(digits).ok_or_else(|| not_a_length(text))?;
        if has_ambiguous_comma(digits) {
            return Err(ambiguous_comma(text, digits, unit));
        }

        match unit.to_lowercase().as_str() {
            "" if number == 0.0 => Ok(Measure::Fixed(Length::ZERO)),
            "" => Err(bare_number(text)),
            "mm" => Ok(Measure::Fixed(Length::from_mm(number))),
            "cm" => Ok(Measure::Fixed(Length::from_mm(number * 10.0))),
            "in" | "\"" | "″" | "”" => Ok(Measure::Fixed(Length::from_inches(number))),
            "pt" => Ok(Measure::Fixed(Length::from_points(number))),
            "px" => Ok(Measure::Pixels(number)),
            "%" => Ok(Measure::Percent(number)),
            _ => Err(unknown_unit(unit)),
        }
    }

    /// The length on paper, where a `pixel` may have a size and a percentage has none.
    pub fn length(self, pixel: Option<Length>) -> Result<Length> {
        match self {
            Measure::Fixed(length) => Ok(length),
            Measure::Pixels(count) => Ok(pixel.ok_or_else(pixel_has_no_size)? * count),
            Measure::Percent(_) => Err(percentage_of_nothing()),
        }
    }
}

/// The unit in which the length `text` is written, in letters.
pub(crate) fn unit_of(text: &str) -> &str {
    let unit_start = text.find(starts_unit).unwrap_or(text.len());

    match text[unit_start..].trim() {
        "\"" | "″" | "”" => "in",
        unit => unit,
    }
}

/// Whether a character begins a unit. People write inches and feet with all kinds of quotes.
fn starts_unit(character: char) -> bool {
    character.is_alphabetic() || "%\"'″”“’".contains(character)
}

/// The error for a length that lacks its unit.
pub(crate) fn bare_number(number: &str) -> Diagnostic {
    let hint = format!(
        "write \"{number}mm\", \"{number}cm\", \"{number}in\", \"{number}pt\" or \"{number}px\""
    );
    Diagnostic::error(Code::BareNumber, format!("{number} needs a unit")).hint(hint)
}

fn pixel_has_no_size() -> Diagnostic {
    Diagnostic::error(Code::NoScale, "px has no size until [scale] gives one")
        .hint("add [scale] with mm-per-px = 1.0 or dpi = 96, or use mm or in")
}

fn percentage_of_nothing() -> Diagnostic {
    let message = "there is nothing to take a percentage of here";
    Diagnostic::error(Code::BadLength, message).hint("use mm, cm, in or pt")
}

fn not_a_length(text: &str) -> Diagnostic {
    Diagnostic::error(Code::BadLength, format!("\"{text}\" is not a length"))
        .hint("write a number and a unit, such as \"25mm\", \"2.5in\" or \"1/8in\"")
}

fn ambiguous_comma(text: &str, digits: &str, unit: &str) -> Diagnostic {
    let as_thousands = digits.replace(',', "");
    let as_decimal = digits.replace(',', ".");

    let message = format!("the comma in \"{text}\" is ambiguous");
    let hint = format!("write \"{as_thousands}{unit}\" or \"{as_decimal}{unit}\"");
    Diagnostic::error(Code::AmbiguousComma, message).hint(hint)
}

fn unknown_unit(unit: &str) -> Diagnostic {
    let message = format!("\"{unit}\" is not a unit of length");
    Diagnostic::error(Code::BadLength, message).hint("the units are mm, cm, in, pt and px")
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
