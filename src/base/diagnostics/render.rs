//! A diagnostic as text for a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Diagnostic, Severity};

/// Characters of a quoted line that are shown on each side of the problem.
const CONTEXT: usize = 60;
/// A message may quote input of any length.
const LONGEST_LINE: usize = 600;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = match self.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        write!(f, "{word}: {}", head(self.message(), LONGEST_LINE))?;
        if let Some(place) = &self.0.place {
            write!(f, "\n  ┌─ {}", head(&place.to_string(), LONGEST_LINE))?;
            if let Some([before, marked, after]) = place.excerpt()
                && [before, marked, after]
                    .iter()
                    .any(|part| !part.trim().is_empty())
            {
                let (before, marked) = (tail(before.trim_start(), CONTEXT), head(marked, CONTEXT));
                write!(
                    f,
                    "\n  │ {before}{marked}{}",
                    head(after.trim_end(), CONTEXT)
                )?;
                write!(
                    f,
                    "\n  │ {}{}",
                    " ".repeat(before.width()),
                    "^".repeat(marked.width().max(1))
                )?;
            }
        }
        for note in self.notes() {
            write!(f, "\n  = {}", head(note, LONGEST_LINE))?;
        }
        self.hints()
            .try_for_each(|hint| write!(f, "\n  help: {}", head(hint, LONGEST_LINE)))
    }
}

/// Control characters in the input must not steer the terminal.
fn printable(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => ' ',
        c if c.is_control() => '\u{fffd}',
        c => c,
    }
}

fn head(text: &str, most: usize) -> String {
    let more = text.chars().nth(most).map(|_| '…');
    text.chars().take(most).map(printable).chain(more).collect()
}

fn tail(text: &str, most: usize) -> String {
    let surplus = text.chars().count().saturating_sub(most);
    (surplus > 0)
        .then_some('…')
        .into_iter()
        .chain(text.chars().skip(surplus).map(printable))
        .collect()
}
