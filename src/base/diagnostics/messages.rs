//! What a run that succeeded has to say.

use super::diagnostic::{Diagnostic, Severity};

/// The warnings and the notes of a run without errors. The warnings come first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Messages(Vec<Diagnostic>);

impl Messages {
    /// Keeps the order of `diagnostics` within each severity.
    pub(super) fn new(mut diagnostics: Vec<Diagnostic>) -> Messages {
        diagnostics.sort_by_key(is_note);
        Messages(diagnostics)
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
        self.0.sort_by_key(is_note);
    }

    pub fn all(&self) -> &[Diagnostic] {
        &self.0
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0[..self.warning_count()]
    }

    pub fn notes(&self) -> &[Diagnostic] {
        &self.0[self.warning_count()..]
    }

    fn warning_count(&self) -> usize {
        self.0.partition_point(|diagnostic| !is_note(diagnostic))
    }
}

fn is_note(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity() == Severity::Note
}
