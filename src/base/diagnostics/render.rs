//! Diagnostics as text for a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::diagnostic::{Diagnostic, Severity};
use super::error::Error;
use super::place::Excerpt;

/// How many characters of a quoted line are shown on each side of the problem.
const CONTEXT: usize = 60;

/// Where a line of a message is cut short, as it may quote input of any length.
const LONGEST_LINE: usize = 600;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = match self.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        write!(f, "{severity}: {}", head(self.message(), LONGEST_LINE))?;

        if let Some(place) = self.place() {
            write!(f, "\n  ┌─ {}", head(&place.to_string(), LONGEST_LINE))?;
            if let Some(excerpt) = place.excerpt() {
                write_excerpt(f, &excerpt)?;
            }
        }

        for note in self.notes() {
            write!(f, "\n  = {}", head(note, LONGEST_LINE))?;
        }
        for hint in self.hints() {
            write!(f, "\n  help: {}", head(hint, LONGEST_LINE))?;
        }
        Ok(())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<String> = self.diagnostics().iter().map(ToString::to_string).collect();
        f.write_str(&texts.join("\n\n"))
    }
}

/// Quotes the line of the input, with a row of `^` under the problem.
fn write_excerpt(f: &mut fmt::Formatter<'_>, excerpt: &Excerpt) -> fmt::Result {
    if excerpt.line().trim().is_empty() {
        return Ok(());
    }

    let before = tail(excerpt.before.trim_start(), CONTEXT);
    let marked = head(excerpt.marked, CONTEXT);
    let after = head(excerpt.after.trim_end(), CONTEXT);
    write!(f, "\n  │ {before}{marked}{after}")?;

    let indent = " ".repeat(before.width());
    let underline = "^".repeat(marked.width().max(1));
    write!(f, "\n  │ {indent}{underline}")
}

/// The first `count` characters of `text`, with an ellipsis if there are more.
fn head(text: &str, count: usize) -> String {
    let mut shown: String = text.chars().take(count).map(printable).collect();
    if text.chars().nth(count).is_some() {
        shown.push('…');
    }
    shown
}

/// The last `count` characters of `text`, with an ellipsis if there are more.
fn tail(text: &str, count: usize) -> String {
    let surplus = text.chars().count().saturating_sub(count);
    let shown: String = text.chars().skip(surplus).map(printable).collect();

    if surplus > 0 {
        format!("…{shown}")
    } else {
        shown
    }
}

/// Replaces a control character, which must not get to steer the terminal.
fn printable(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
