//! A failure, with all its causes.

use super::diagnostic::{Diagnostic, Severity};
use super::place::Place;

/// Why a layout could not be read, built or written: every problem that was found.
#[derive(Clone, Debug)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// Notes are left out: advice can wait until the mistakes are mended.
    pub(crate) fn new(mut diagnostics: Vec<Diagnostic>) -> Error {
        diagnostics.retain(|diagnostic| diagnostic.severity() != Severity::Note);
        Error(diagnostics)
    }

    /// A failure whose diagnostics the command line has shown already.
    pub(crate) fn reported() -> Error {
        Error(Vec::new())
    }

    /// Points each diagnostic at `place`, unless it knows a more exact one already.
    pub(crate) fn at(self, place: &Place) -> Error {
        let placed = self.0.into_iter().map(|diagnostic| diagnostic.at(place));
        Error(placed.collect())
    }

    /// Adds a further fact to each of the problems.
    pub(crate) fn note(self, note: &str) -> Error {
        let noted = self.0.into_iter().map(|diagnostic| diagnostic.note(note));
        Error(noted.collect())
    }

    /// Adds a way to mend each of the problems.
    pub(crate) fn hint(self, hint: &str) -> Error {
        let hinted = self.0.into_iter().map(|diagnostic| diagnostic.hint(hint));
        Error(hinted.collect())
    }

    /// At least one error, and any warnings found on the way.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    pub(crate) fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.0
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error(vec![diagnostic])
    }
}

impl std::error::Error for Error {}
