//! TOML's syntax errors in plain words.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeValue;

use crate::base::diagnostics::{Code, Diagnostic, Place, Source};
use crate::base::limits;

/// Names the likely cause of a syntax error, as the parser knows only the symptom.
pub(super) fn explain(source: &Arc<Source>, span: Range<usize>, symptom: &str) -> Diagnostic {
    let place = Place::text(source, span.clone());
    let Some(excerpt) = place.excerpt() else {
        return not_valid(symptom).at(&place);
    };
    let line = excerpt.line();

    if let Some(stray) = find_stray_character(&line) {
        let line_start = source.text().floor_char_boundary(span.start) - excerpt.before.len();
        let start = line_start + stray.position;
        let end = start + stray.character.len_utf8();
        return stray.error().at(&Place::text(source, start..end));
    }

    let diagnostic = explain_symptom(symptom, excerpt.marked)
        .or_else(|| explain_line(&line))
        .unwrap_or_else(|| not_valid(symptom));
    diagnostic.at(&place)
}

/// Explains the errors whose cause the parser does know. `marked` is the text that it points at.
fn explain_symptom(symptom: &str, marked: &str) -> Option<Diagnostic> {
    // The parser gives up at a depth that is far past our own limit.
    if symptom.contains("recursion") {
        return limits::NESTING.check(u64::MAX, "this value").err();
    }

    if symptom.contains("duplicate key") {
        let error = Diagnostic::error(Code::DuplicateKey, format!("\"{marked}\" is given twice"));
        return Some(error.hint("keep one of the two"));
    }

    if symptom.contains("escape") || symptom.contains("unicode") {
        let error = syntax_error("a backslash starts an escape here");
        return Some(error.hint("write / in paths, or put the text in 'single quotes'"));
    }
    None
}

/// Looks through a faulty line for the mistakes that people often make.
fn explain_line(line: &str) -> Option<Diagnostic> {
    let (_, after_equals) = line.split_once('=').unwrap_or_default();
    let value = without_comment(after_equals.trim());

    let lowercase = value.to_lowercase();
    if matches!(lowercase.as_str(), "true" | "false") && value != lowercase {
        let error = syntax_error(format!("{value} must be in small letters"));
        return Some(error.hint(format!("write {lowercase}")));
    }

    if is_header_that_needs_quotes(line) {
        let error = syntax_error("a name with spaces or with letters beyond A to Z needs quotes");
        return Some(error.hint("write it as in [deck.\"Épées longues\"]"));
    }

    if let Some(name) = key_that_needs_quotes(line) {
        let error = syntax_error("a name with spaces or with letters beyond A to Z needs quotes");
        return Some(error.hint(format!(
            "write \"{name}\"; the words of a key such as font-size are joined by -"
        )));
    }

    if is_text_without_quotes(value) {
        let error = syntax_error(format!("{value} needs quotes around it"));
        return Some(error.hint(format!("write \"{value}\"")));
    }

    if after_equals.ends_with("\"\"") && after_equals.len() > 3 {
        let error = syntax_error("an inch mark ends the text too early");
        return Some(error.hint("write in for inches, as in \"2.5in\""));
    }

    if line.matches('"').count() % 2 == 1 {
        let error = syntax_error("a quote is opened and not closed");
        return Some(error.hint("end the text with \" on the same line"));
    }

    if !line.contains('=') && line.contains(':') {
        let error = syntax_error("a key and its value are joined by =");
        return Some(error.hint("write = in place of :"));
    }
    None
}

fn without_comment(value: &str) -> &str {
    match value.split_once(" #") {
        Some((value, _comment)) => value.trim(),
        None => value,
    }
}

fn is_header_that_needs_quotes(line: &str) -> bool {
    let trimmed = line.trim();
    let is_unquoted_header = trimmed.starts_with('[') && !line.contains(['=', '"', '\'']);
    let has_spaces = trimmed.contains(' ') && trimmed.ends_with(']');
    is_unquoted_header && (has_spaces || !line.is_ascii())
}

/// The first key in `line` that has spaces or letters beyond A to Z, and no quotes.
fn key_that_needs_quotes(line: &str) -> Option<&str> {
    let (before_last_value, _) = line.rsplit_once('=')?;
    let mut before_equals = before_last_value.split('=');

    let first = before_equals
        .next()
        .and_then(|text| text.rsplit(['{', ',']).next());
    let others = before_equals.filter_map(|text| Some(text.rsplit_once(['{', ','])?.1));

    first.into_iter().chain(others).map(str::trim).find(|key| {
        let is_words = key
            .chars()
            .all(|c| c.is_alphanumeric() || " -_".contains(c));
        is_words && (key.contains(' ') || !key.is_ascii())
    })
}

/// Whether a value is a bare word such as `red`, or a bare template such as `{cost}`.
fn is_text_without_quotes(value: &str) -> bool {
    let is_in_braces = value.starts_with('{') && value.ends_with('}');
    let is_template = is_in_braces && !value.contains(['=', '"', ':']);
    let is_word = !value.is_empty() && !value.contains(['"', '\'', '[', '{']);
    (is_template || is_word) && DeValue::parse(value).is_err()
}

/// A character that a word processor is likely to have put in.
struct StrayCharacter {
    character: char,
    /// The character's offset in the line, in bytes.
    position: usize,
    lookalike: Lookalike,
}

impl StrayCharacter {
    fn error(&self) -> Diagnostic {
        let name = self.lookalike.name();
        let code_point = u32::from(self.character);
        syntax_error(format!("{name} (U+{code_point:04X}) is not allowed here"))
            .hint(self.lookalike.remedy())
    }
}

/// The first stray character outside strings and comments. Failing that, a curly quote in a string
/// that is never closed, which was probably meant to close it.
fn find_stray_character(line: &str) -> Option<StrayCharacter> {
    let mut open_quote = None;
    let mut curly_quote_in_string = None;

    for (position, character) in line.char_indices() {
        if let Some(lookalike) = Lookalike::of(character) {
            let stray = StrayCharacter {
                character,
                position,
                lookalike,
            };
            if open_quote.is_none() {
                return Some(stray);
            }
            if lookalike == Lookalike::CurlyQuote {
                curly_quote_in_string = Some(stray);
            }
        }

        match (open_quote, character) {
            (None, '#') => return None,
            (None, '"' | '\'') => open_quote = Some(character),
            (Some(quote), _) if character == quote => {
                open_quote = None;
                curly_quote_in_string = None;
            }
            _ => {}
        }
    }
    curly_quote_in_string
}

/// The sorts of character that look like one of TOML's own, or like nothing at all.
#[derive(Clone, Copy, PartialEq)]
enum Lookalike {
    CurlyQuote,
    NoBreakSpace,
    SpecialSpace,
    Invisible,
    Dash,
}

impl Lookalike {
    fn of(character: char) -> Option<Lookalike> {
        match character {
            '“' | '”' | '„' | '‘' | '’' | '‚' | '«' | '»' => {
                Some(Lookalike::CurlyQuote)
            }
            '\u{a0}' | '\u{202f}' | '\u{2007}' => Some(Lookalike::NoBreakSpace),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
                Some(Lookalike::Invisible)
            }
            '–' | '—' | '−' | '‑' => Some(Lookalike::Dash),
            _ if character.is_whitespace() && !character.is_ascii() => {
                Some(Lookalike::SpecialSpace)
            }
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Lookalike::CurlyQuote => "a curly quote",
            Lookalike::NoBreakSpace => "a no-break space",
            Lookalike::SpecialSpace => "a special space",
            Lookalike::Invisible => "an invisible character",
            Lookalike::Dash => "a dash",
        }
    }

    fn remedy(self) -> &'static str {
        match self {
            Lookalike::CurlyQuote => {
                "type straight quotes (\"), and turn off smart quotes in your editor"
            }
            Lookalike::NoBreakSpace | Lookalike::SpecialSpace => {
                "delete it and type an ordinary space"
            }
            Lookalike::Invisible => "delete it, or type the line again",
            Lookalike::Dash => "type a plain hyphen (-)",
        }
    }
}

fn not_valid(symptom: &str) -> Diagnostic {
    syntax_error(format!("this is not valid TOML: {symptom}")).hint(
        "each line is key = value, a [header] or a # comment; lists have commas between items",
    )
}

fn syntax_error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Syntax, message)
}
