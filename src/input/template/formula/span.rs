//! Where in a formula something is written.

use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Located, Place};

/// A stretch of a formula's text.
#[derive(Clone)]
pub(super) struct Span {
    /// The whole formula, with the place of the value that it is in.
    formula: Arc<Located<String>>,
    range: Range<usize>,
}

impl Span {
    pub fn whole(text: &str, place: &Place) -> Span {
        Span {
            formula: Arc::new(Located {
                value: text.to_owned(),
                place: place.clone(),
            }),
            range: 0..text.len(),
        }
    }

    pub fn text(&self) -> &str {
        &self.formula[self.range.clone()]
    }

    /// The first `length` bytes, which this span then no longer holds.
    pub fn take(&mut self, length: usize) -> Span {
        let start = self.range.start;
        self.range.start += length;
        self.with_range(start..start + length)
    }

    /// From the start of this span to the end of a `later` one.
    pub fn to(&self, later: &Span) -> Span {
        self.with_range(self.range.start..later.range.end)
    }

    /// This span, and the characters on both sides of it that `belongs` accepts.
    pub fn widened(&self, belongs: fn(char) -> bool) -> Span {
        let text = self.formula.as_str();
        let start = text[..self.range.start].trim_end_matches(belongs).len();
        let end = text.len() - text[self.range.end..].trim_start_matches(belongs).len();
        self.with_range(start..end)
    }

    pub fn place(&self) -> Place {
        self.formula.place.within(&self.formula, &self.range)
    }

    /// An error that points here.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::BadFormula, message).at(&self.place())
    }

    fn with_range(&self, range: Range<usize>) -> Span {
        Span {
            formula: self.formula.clone(),
            range,
        }
    }
}
