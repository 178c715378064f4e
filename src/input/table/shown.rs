//! A workbook's numbers and texts as their formats show them. ssfmt does the work; what it gets wrong is
//! kept from it here.

use ssfmt::{FormatOptions, NumberFormat};

/// Stand in for a quoted slash, which ssfmt would take for a fraction's, and for the word General.
const SLASH: char = '\u{e000}';
const GENERAL: char = '\u{e001}';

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

/// Each character of a format, and whether it is a code rather than a part of some literal text.
fn codes(format: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    format.char_indices().map(move |(at, c)| {
        let is_code = !is_quoted && !is_escaped && c != '"';
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = is_code && "\\_*".contains(c);
        (at, c, is_code)
    })
}

/// For positive numbers, negative ones, zero and text.
fn sections(format: &str) -> Vec<&str> {
    let ends = codes(format)
        .filter(|&(_, c, is_code)| is_code && c == ';')
        .map(|(at, ..)| at);
    let mut start = 0;
    ends.chain([format.len()])
        .map(|end| &format[std::mem::replace(&mut start, end + 1)..end])
        .collect()
}

pub(super) fn text(text: &str, format: &str, options: &FormatOptions) -> String {
    let sections = sections(format);
    let last = sections[sections.len() - 1];
    if sections.len() < 4 && !codes(last).any(|(_, c, is_code)| is_code && c == '@') {
        return text.to_owned();
    }
    if last.is_empty() {
        return String::new();
    }
    NumberFormat::parse(&format!("0;0;0;{last}"))
        .map_or_else(|_| text.to_owned(), |own| own.format_text(text, options))
}

/// The error completes "this cell …".
pub(super) fn number(
    number: f64,
    format: &str,
    options: &FormatOptions,
) -> Result<String, &'static str> {
    const UNREADABLE: &str = "has a number format that cannot be read";
    if format.eq_ignore_ascii_case("general") {
        return Ok(general(number, options));
    }
    let sections = sections(format);
    let is_conditional = ["[<", "[>", "[="]
        .iter()
        .any(|condition| format.contains(condition));
    let (format, shown) = match sections[..] {
        _ if is_conditional => (format, number),
        [_, negative, ..] if number < 0.0 && !negative.contains('@') => (negative, -number),
        [_, _, zero, ..] if number == 0.0 && !zero.contains('@') => (zero, number),
        _ => (sections[0], number),
    };
    if format.is_empty() {
        return Ok(String::new());
    }
    if names_in_another_language(format) {
        return Err("shows the name of a day or month in a language other than English");
    }
    let (mut safe, mut skipped) = (String::new(), 0);
    for (at, c, is_code) in codes(format) {
        match c {
            _ if at < skipped => {}
            '/' if !is_code => safe.push(SLASH),
            'G' | 'g'
                if is_code
                    && format
                        .get(at..at + 7)
                        .is_some_and(|word| word.eq_ignore_ascii_case("general")) =>
            {
                safe.extend(['"', GENERAL, '"']);
                skipped = at + 7;
            }
            _ => safe.push(c),
        }
    }
    let text = NumberFormat::parse(&safe)
        .map_err(|_| UNREADABLE)?
        .try_format(if is_conditional { shown } else { nudged(shown) }, options)
        .map_err(|_| UNREADABLE)?;
    if text.is_empty() && shown != 0.0 && !safe.contains('#') && !safe.contains("\"\"") {
        return Err("holds a date or time that cannot be shown");
    }
    let is_zero = text.contains('0')
        && !text.contains(|c| ('1'..='9').contains(&c))
        && !text.contains(GENERAL);
    let sign = if shown < 0.0 && text.contains(GENERAL) && !text.starts_with('-') {
        "-"
    } else {
        ""
    };
    let text = text
        .strip_prefix('-')
        .filter(|_| is_zero && shown < 0.0)
        .unwrap_or(&text);
    Ok(sign.to_owned()
        + &text
            .replace(SLASH, "/")
            .replace(GENERAL, &general(shown.abs(), options)))
}

/// Spreadsheets work to 15 digits, and so round 1.005 up.
fn nudged(number: f64) -> f64 {
    number * (1.0 + 2.0 * f64::EPSILON)
}

/// A long whole number, such as an ISBN, keeps its digits.
fn general(number: f64, options: &FormatOptions) -> String {
    let short = ssfmt::format(number, "General", options).ok();
    short
        .filter(|_| number.fract() != 0.0 || number.abs() >= 1e15)
        .unwrap_or_else(|| (number + 0.0).to_string())
}

/// As in `[$-407]mmmm`. The low ten bits of the number are the language, and 9 is English.
fn names_in_another_language(format: &str) -> bool {
    let locale = format
        .split_once("[$-")
        .and_then(|(_, rest)| rest.split_once(']'))
        .map(|(locale, _)| locale);
    let is_foreign = |locale: &str| match u32::from_str_radix(locale, 16) {
        Ok(id) => ![0, 9].contains(&(id & 0x3ff)),
        Err(_) => !locale.starts_with("en") && !locale.starts_with("x-"),
    };
    locale.is_some_and(is_foreign)
        && ["mmm", "ddd"]
            .iter()
            .any(|name| format.to_lowercase().contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected texts are what LibreOffice 7.4 shows.
    #[test]
    fn formats_show_what_a_spreadsheet_does() {
        let options = FormatOptions::default();
        for (value, format, expected) in [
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
            assert_eq!(
                number(value, format, &options).as_deref().map(str::trim),
                Ok(expected),
                "{format}"
            );
        }
        assert_eq!(
            ["\"Lv. \"@", ";;;", "0.0", "0;0;0;@!"].map(|format| text("a", format, &options)),
            ["Lv. a", "", "a", "a!"]
        );
        assert!(
            number(-30000.0, "yyyy-mm-dd", &options).is_err()
                && number(45356.0, "[$-407]mmmm", &options).is_err()
        );
    }
}
