//! A workbook's numbers and texts as their formats show them.
//!
//! ssfmt does the work. What it gets wrong is kept from it here, and put back into its result.

use ssfmt::{FormatOptions, NumberFormat};

use super::compound::{Compound, joined};
use super::format_code::{characters, has_text_code};
use super::sections::{ChosenSection, section_for, sections};
use crate::input::table::cell::Fault;

/// The format that shows a number plainly. The word may also be a part of a longer format.
pub(super) const GENERAL: &str = "General";

/// A private character that hides a quoted slash, which ssfmt would take for a fraction's.
const SLASH_PLACEHOLDER: char = '\u{e000}';
/// A private character that hides the word General inside a longer format.
const GENERAL_PLACEHOLDER: char = '\u{e001}';
/// A private character that stands for a fraction or a power of ten among the text around it.
const COMPOUND_PLACEHOLDER: char = '\u{e002}';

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
    if sections.len() < 4 && !has_text_code(last) {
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

    let Some(ChosenSection { format, number }) = section_for(number, format) else {
        return Ok(general(number, options));
    };
    if has_foreign_names(&format) {
        return Err(Fault::ForeignDate);
    }

    let text = show_in_section(number, &format, options)?;

    // A number that is rounded to zero has no sign.
    if let Some(unsigned) = text.strip_prefix('-')
        && number < 0.0
        && show_in_section(0.0, &format, options).is_ok_and(|zero| zero == unsigned)
    {
        return Ok(unsigned.to_owned());
    }
    Ok(text)
}

fn show_in_section(number: f64, section: &str, options: &FormatOptions) -> Result<String, Fault> {
    let Some(compound) = Compound::find(section) else {
        return show_plainly(number, section, options);
    };

    let mut digits = show_plainly(number.abs(), &compound.number, options)?;
    if let Some(joint) = compound.joint {
        digits = joined(&digits, &show_words(joint, options)?);
    }

    let Compound { before, after, .. } = compound;
    let around = show_words(
        &format!("{before}\"{COMPOUND_PLACEHOLDER}\"{after}"),
        options,
    )?;
    let sign = if number < 0.0 { "-" } else { "" };
    Ok(sign.to_owned() + &around.replace(COMPOUND_PLACEHOLDER, &digits))
}

/// The text of a part of a format that has no place for a number.
fn show_words(format: &str, options: &FormatOptions) -> Result<String, Fault> {
    show_plainly(0.0, format, options)
}

/// `number` in a section that ssfmt can show in one piece.
fn show_plainly(number: f64, section: &str, options: &FormatOptions) -> Result<String, Fault> {
    if section.is_empty() {
        return Ok(String::new());
    }

    let format = with_placeholders(section);
    let mut text = NumberFormat::parse(&format)
        .map_err(|_| Fault::UnreadableFormat)?
        .try_format(nudged(number), options)
        .map_err(|_| Fault::UnreadableFormat)?;

    // ssfmt shows nothing for a date that is out of its range.
    let may_be_empty = number == 0.0 || format.contains('#') || format.contains("\"\"");
    if text.is_empty() && !may_be_empty {
        return Err(Fault::DateOutOfRange);
    }

    // ssfmt gives no sign to a placeholder, in which it sees no number.
    if number < 0.0 && text.contains(GENERAL_PLACEHOLDER) && !text.starts_with('-') {
        text.insert(0, '-');
    }
    Ok(text
        .replace(SLASH_PLACEHOLDER, "/")
        .replace(GENERAL_PLACEHOLDER, &general(number.abs(), options)))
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
    fn a_condition_chooses_the_section() {
        for (number, format, expected) in [
            (-9.0, "[>-10]#\" Big\"", "-9 Big"),
            (11.0, "[<10]#\" Wow\"", "11"),
            (2.5, "[=1]\"one\"", "2.5"),
            (-9.0, "[<>0]0\" nz\";\"z\"0", "-9 nz"),
            (1.0, "[>5]\"a\"0;\"b\"0;\"c\"0", "c1"),
            (-1.0, "[>5]\"a\"0;\"b\"0;\"c\"0", "b1"),
            (1.0, "[>5]\"a\"0;[<-5]\"b\"0", "1"),
            (-9.0, "[>0]\"p\"0;\"m\"0", "m9"),
            (1.0, "[>5]0;;", ""),
            (1234.0, "[>=1000]0.0,\"k\";0", "1.2k"),
            (1.0, "\"[<5]\"0", "[<5]1"),
        ] {
            assert_eq!(shown(number, format).unwrap(), expected, "{format}");
        }
    }

    /// LibreOffice shows these without their minus, which would print another number.
    #[test]
    fn a_section_that_takes_numbers_of_both_signs_shows_the_minus() {
        for format in ["[>=1000]0.0,\"k\";0", "[=0]\"-\";0", "[>10]0\" Big\""] {
            assert_eq!(shown(-9.0, format).unwrap(), "-9", "{format}");
        }
    }

    #[test]
    fn a_fraction_or_a_power_of_ten_keeps_the_text_in_its_format() {
        for (number, format, expected) in [
            (0.25, "\"CR \"?/?", "CR 1/4"),
            (-0.25, "\"CR \"?/?", "-CR 1/4"),
            (0.25, "[<1]\"CR \"?/?;\"CR \"0", "CR 1/4"),
            (2.5, "# ?/8\" in\"", "2 4/8 in"),
            (2.5, "$# ?/?", "$2 1/2"),
            (2.5, "#\\ ?/?", "2 1/2"),
            (2.5, "#\" and \"?/?", "2 and 1/2"),
            (-0.25, "?/?;(?/?)", "(1/4)"),
            (1234.0, "\"x\"0.0E+0\" y\"", "x1.2E+3 y"),
        ] {
            assert_eq!(shown(number, format).unwrap(), expected, "{format}");
        }
    }

    #[test]
    fn a_number_that_rounds_to_zero_has_no_sign_whatever_digits_its_text_has() {
        assert_eq!(shown(-0.25, "0\"d6\"").unwrap(), "0d6");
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
