//! TOML's syntax errors in plain words.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeValue;

use crate::base::diagnostics::{Code, Diagnostic, Place, Source};
use crate::base::limits;

/// Names the likely cause of a syntax error, as the parser knows only the symptom.
pub(super) fn explain(source: &Arc<Source>, span: Range<usize>, symptom: &str) -> Diagnostic {
    let place = Place::text(source, span.clone());
    let [before, marked, after] = place.excerpt().unwrap_or_default();
    let line = [before, marked, after].concat();
    let line_start = source.text().floor_char_boundary(span.start) - before.len();
    let error = |message: String, hint: &str| Diagnostic::error(Code::Syntax, message).hint(hint);
    if let Some((at, c, name, hint)) = stray_character(&line) {
        let message = format!("{name} (U+{:04X}) is not allowed here", u32::from(c));
        return error(message, hint).at(&Place::text(
            source,
            line_start + at..line_start + at + c.len_utf8(),
        ));
    }
    if let Err(too_deep) = limits::NESTING.check(
        if symptom.contains("recursion") {
            u64::MAX
        } else {
            0
        },
        "this value",
    ) {
        return too_deep.at(&place);
    }
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let bare = value.split(" #").next().unwrap_or(value).trim();
    let is_column = bare.starts_with('{') && bare.ends_with('}') && !bare.contains(['=', '"', ':']);
    let is_word = is_column || !bare.is_empty() && !bare.contains(['"', '\'', '[', '{']);
    let diagnostic = if symptom.contains("duplicate key") {
        Diagnostic::error(Code::DuplicateKey, format!("\"{marked}\" is given twice"))
            .hint("keep one of the two")
    } else if symptom.contains("escape") || symptom.contains("unicode") {
        error(
            "a backslash starts an escape here".into(),
            "write / in paths, or put the text in 'single quotes'",
        )
    } else if matches!(bare.to_lowercase().as_str(), "true" | "false")
        && bare != bare.to_lowercase()
    {
        error(
            format!("{bare} must be in small letters"),
            &format!("write {}", bare.to_lowercase()),
        )
    } else if line.trim_start().starts_with('[')
        && !line.contains(['=', '"', '\''])
        && (!line.is_ascii() || line.trim().contains(' ') && line.trim().ends_with(']'))
    {
        error(
            "a name with spaces or with letters beyond A to Z needs quotes".into(),
            "write it as in [deck.\"Épées longues\"]",
        )
    } else if is_word && DeValue::parse(bare).is_err() {
        error(
            format!("{bare} needs quotes around it"),
            &format!("write \"{bare}\""),
        )
    } else if value.ends_with("\"\"") && value.len() > 3 {
        error(
            "an inch mark ends the text too early".into(),
            "write in for inches, as in \"2.5in\"",
        )
    } else if line.matches('"').count() % 2 == 1 {
        error(
            "a quote is opened and not closed".into(),
            "end the text with \" on the same line",
        )
    } else if !line.contains('=') && line.contains(':') {
        error(
            "a key and its value are joined by =".into(),
            "write = in place of :",
        )
    } else {
        let hint =
            "each line is key = value, a [header] or a # comment; lists have commas between items";
        error(format!("this is not valid TOML: {symptom}"), hint)
    };
    diagnostic.at(&place)
}

/// The first character outside strings and comments that a word processor is likely to have put in.
fn stray_character(line: &str) -> Option<(usize, char, &'static str, &'static str)> {
    let quotes = "type straight quotes (\"), and turn off smart quotes in your editor";
    let spaces = "delete it and type an ordinary space";
    let mut open: Option<char> = None;
    let mut curly_inside = None;
    for (at, c) in line.char_indices() {
        let is_curly = "“”„‘’‚«»".contains(c);
        match (open, c) {
            (Some(quote), _) if c == quote => (open, curly_inside) = (None, None),
            (Some(_), _) if is_curly => curly_inside = Some((at, c, "a curly quote", quotes)),
            (Some(_), _) => {}
            (None, '"' | '\'') => open = Some(c),
            (None, '#') => return None,
            (None, _) if is_curly => return Some((at, c, "a curly quote", quotes)),
            (None, '\u{a0}' | '\u{202f}' | '\u{2007}') => {
                return Some((at, c, "a no-break space", spaces));
            }
            (None, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}') => {
                return Some((
                    at,
                    c,
                    "an invisible character",
                    "delete it, or type the line again",
                ));
            }
            (None, '–' | '—' | '−' | '‑') => {
                return Some((at, c, "a dash", "type a plain hyphen (-)"));
            }
            (None, _) if c.is_whitespace() && !c.is_ascii() => {
                return Some((at, c, "a special space", spaces));
            }
            (None, _) => {}
        }
    }
    curly_inside
}
