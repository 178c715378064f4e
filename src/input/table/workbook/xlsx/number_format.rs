//! A workbook's numbers and texts as their formats show them.
//!
//! ssfmt does the work. What it gets wrong is kept from it here, and put back into its result.

use ssfmt::{FormatOptions, NumberFormat};

use crate::input::table::cell::Fault;

/// The format that shows a number plainly. The word may also be a part of a longer format.
pub(super) const GENERAL: &str = "General";

/// A private character that hides a quoted slash, which ssfmt would take for a fraction's.
const SLASH_PLACEHOLDER: char = '\u{e000}';
/// A private character that hides the word General inside a longer format.
const GENERAL_PLACEHOLDER: char = '\u{e001}';

/// The bits of a Windows locale id that give its language, and two of their values.
const LANGUAGE_BITS: u32 = 0x3ff;
const NEUTRAL_LANGUAGE: u32 = 0;
const ENGLISH: u32 = 9;

/// A format that a file names by its number alone, as Excel shows it in the United States.
pub(super) fn built_in(id: usize) -> Option<&'static str> {
    Some(match id {
        5 | 6 => "\"$\"#,##0;(\"$\"#,##0)",
        7 | 8 => "\"$\"#,##0.00;(\"$\"#,##0.00)",
        14 => "m/d/yyyy",
        22 => "m/d/yyyy h:mm",
        41 => "#,##0;(#,##0);\"-\"",
        42 => "\"$\"#,##0;\"$\"(#,##0);\"$-\"",
        43 => "#,##0.00;(#,##0.00);\"-\"",
        44 => "\"$\"#,##0.00;\"$\"(#,##0.00);\"$-\"",
        47 => "mm:ss.0",
        _ => return ssfmt::format_code_from_id(id.try_into().ok()?),
    })
}

/// `text` as a cell with this `format` shows it.
pub(super) fn show_text(text: &str, format: &str, options: &FormatOptions) -> String {
    // The section for text is the fourth, or else a last one with an @ where the text goes.
    let sections = sections(format);
    let last = sections[sections.len() - 1];
    let has_text_code = characters(last).any(|character| character.is_code('@'));
    if sections.len() < 4 && !has_text_code {
        return text.to_owned();
    }
    if last.is_empty() {
        return String::new();
    }

    match NumberFormat::parse(&format!("0;0;0;{last}")) {
        Ok(parsed) => parsed.format_text(text, options),
        Err(_) => text.to_owned(),
    }
}

/// `number` as a cell with this `format` shows it.
pub(super) fn show_number(
    number: f64,
    format: &str,
    options: &FormatOptions,
) -> Result<String, Fault> {
    if format.eq_ignore_ascii_case(GENERAL) {
        return Ok(general(number, options));
    }

    // ssfmt chooses among sections with conditions, and needs the exact number for that.
    let is_conditional = ["[<", "[>", "[="]
        .iter()
        .any(|opening| format.contains(opening));
    let (format, number) = if is_conditional {
        (format, number)
    } else {
        section_for(number, format)
    };
    if format.is_empty() {
        return Ok(String::new());
    }
    if has_foreign_names(format) {
        return Err(Fault::ForeignDate);
    }

    let format = with_placeholders(format);
    let value = if is_conditional {
        number
    } else {
        nudged(number)
    };
    let text = NumberFormat::parse(&format)
        .map_err(|_| Fault::UnreadableFormat)?
        .try_format(value, options)
        .map_err(|_| Fault::UnreadableFormat)?;

    // ssfmt shows nothing for a date that is out of its range.
    let may_be_empty = number == 0.0 || format.contains('#') || format.contains("\"\"");
    if text.is_empty() && !may_be_empty {
        return Err(Fault::DateOutOfRange);
    }

    let text = if number < 0.0 {
        with_right_sign(text)
    } else {
        text
    };
    Ok(text
        .replace(SLASH_PLACEHOLDER, "/")
        .replace(GENERAL_PLACEHOLDER, &general(number.abs(), options)))
}

/// One character of a format.
struct FormatCharacter {
    offset: usize,
    value: char,
    /// Whether it is quoted or escaped, or is itself a quote, and so is no code.
    is_literal: bool,
}

impl FormatCharacter {
    fn is_code(&self, code: char) -> bool {
        !self.is_literal && self.value == code
    }
}

fn characters(format: &str) -> impl Iterator<Item = FormatCharacter> {
    let mut is_quoted = false;
    let mut is_escaped = false;

    format.char_indices().map(move |(offset, value)| {
        let is_literal = is_quoted || is_escaped || value == '"';
        if value == '"' && !is_escaped {
            is_quoted = !is_quoted;
        }
        // Like a backslash, the codes for a space and for a fill take the next character as it is.
        is_escaped = !is_literal && matches!(value, '\\' | '_' | '*');

        FormatCharacter {
            offset,
            value,
            is_literal,
        }
    })
}

/// The sections of a format: for positive numbers, negative ones, zero and text. There is at least
/// one.
fn sections(format: &str) -> Vec<&str> {
    let mut sections = Vec::new();
    let mut start = 0;

    for character in characters(format) {
        if character.is_code(';') {
            sections.push(&format[start..character.offset]);
            start = character.offset + 1;
        }
    }

    sections.push(&format[start..]);
    sections
}

/// The section that shows `number`, and the number to give it. A section for negative numbers has
/// its own way to show the sign.
fn section_for(number: f64, format: &str) -> (&str, f64) {
    let sections = sections(format);
    match sections[..] {
        [_, negative, ..] if number < 0.0 && !negative.contains('@') => (negative, -number),
        [_, _, zero, ..] if number == 0.0 && !zero.contains('@') => (zero, number),
        _ => (sections[0], number),
    }
}

/// `format` with placeholders for what ssfmt would misread.
fn with_placeholders(format: &str) -> String {
    let mut result = String::new();
    let mut replaced_until = 0;

    for character in characters(format) {
        if character.offset < replaced_until {
            continue;
        }

        if character.is_literal && character.value == '/' {
            result.push(SLASH_PLACEHOLDER);
        } else if !character.is_literal && starts_with_general(&format[character.offset..]) {
            result.extend(['"', GENERAL_PLACEHOLDER, '"']);
            replaced_until = character.offset + GENERAL.len();
        } else {
            result.push(character.value);
        }
    }

    result
}

fn starts_with_general(format: &str) -> bool {
    let start = format.get(..GENERAL.len());
    start.is_some_and(|word| word.eq_ignore_ascii_case(GENERAL))
}

/// Corrects the `text` of a negative number. It needs a minus before a placeholder, where ssfmt saw
/// no number, and none if it was rounded to zero.
fn with_right_sign(text: String) -> String {
    let has_minus = text.starts_with('-');
    if text.contains(GENERAL_PLACEHOLDER) {
        return if has_minus { text } else { format!("-{text}") };
    }

    let is_zero = text.contains('0') && !text.contains(|digit| matches!(digit, '1'..='9'));
    if has_minus && is_zero {
        return text[1..].to_owned();
    }
    text
}

/// Spreadsheets work to 15 digits, and so round 1.005 up, though it is stored as 1.00499….
fn nudged(number: f64) -> f64 {
    number * (1.0 + 2.0 * f64::EPSILON)
}

/// `number` in the format General. A long whole number, such as an ISBN, keeps its digits.
fn general(number: f64, options: &FormatOptions) -> String {
    let keeps_digits = number.fract() == 0.0 && number.abs() < 1e15;
    if !keeps_digits && let Ok(text) = ssfmt::format(number, GENERAL, options) {
        return text;
    }

    // Adding zero turns -0 into 0.
    (number + 0.0).to_string()
}

/// Whether `format` names days or months in a language other than English, as `[$-407]mmmm` does.
fn has_foreign_names(format: &str) -> bool {
    let Some(locale) = locale(format) else {
        return false;
    };

    // A locale is an id in hexadecimal, a tag such as `de-DE`, or `x-sysdate` for the reader's own.
    let is_foreign = match u32::from_str_radix(locale, 16) {
        Ok(id) => !matches!(id & LANGUAGE_BITS, NEUTRAL_LANGUAGE | ENGLISH),
        Err(_) => !locale.starts_with("en") && !locale.starts_with("x-"),
    };

    let format = format.to_lowercase();
    is_foreign && (format.contains("mmm") || format.contains("ddd"))
}

/// What stands between `[$-` and `]`.
fn locale(format: &str) -> Option<&str> {
    let (_, rest) = format.split_once("[$-")?;
    let (locale, _) = rest.split_once(']')?;
    Some(locale)
}

/// The expected texts are what LibreOffice 7.4 shows.
#[cfg(test)]
mod tests {
    use super::*;

    fn shown(number: f64, format: &str) -> Result<String, Fault> {
        show_number(number, format, &FormatOptions::default())
    }

    #[test]
    fn a_number_is_shown_as_a_spreadsheet_shows_it() {
        for (number, format, expected) in [
            (2.0, "+General", "+2"),
            (2.0, "\\+General;\\-General", "+2"),
            (-2.5, "+General;-General", "-2.5"),
            (-3.0, "General\" gold\"", "-3 gold"),
            (0.0, "0;-0;;@", ""),
            (-4.0, "0;(0)", "(4)"),
            (5.0, ";;;", ""),
            (34.0, "0\"/\"0", "3/4"),
            (0.5, "?/?", "1/2"),
            (-0.4, "0", "0"),
            (2500.0, "0,\"k\"", "3k"),
            (1.005, "0.00", "1.01"),
            (7.0, "000", "007"),
            (7.0, "@", "7"),
            (100.0, "[<=100]\"low\";\"high\"", "low"),
            (9781234567897.0, "General", "9781234567897"),
            (1234.5, built_in(5).unwrap(), "$1,235"),
            (45356.0, "dd\\/mm\\/yyyy", "05/03/2024"),
        ] {
            assert_eq!(shown(number, format).unwrap().trim(), expected, "{format}");
        }
    }

    #[test]
    fn a_text_is_shown_by_the_section_for_text() {
        let options = FormatOptions::default();

        for (format, expected) in [
            ("\"Lv. \"@", "Lv. a"),
            (";;;", ""),
            ("0.0", "a"),
            ("0;0;0;@!", "a!"),
        ] {
            assert_eq!(show_text("a", format, &options), expected, "{format}");
        }
    }

    #[test]
    fn a_date_that_would_be_shown_wrongly_is_a_fault() {
        assert!(shown(-30000.0, "yyyy-mm-dd").is_err());
        assert_eq!(shown(45356.0, "[$-407]mmmm"), Err(Fault::ForeignDate));
    }
}
