//! The problems that one run has found so far.

use std::collections::HashSet;

use super::diagnostic::{Diagnostic, Result, Severity};
use super::error::Error;
use super::messages::Messages;
use super::place::Place;

/// Collects a run's diagnostics. One with the same message and place as another is left out.
#[derive(Clone, Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    seen: HashSet<Identity>,
}

/// What makes two diagnostics the same.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    message: String,
    place: Option<Place>,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let identity = Identity {
            message: diagnostic.message().to_owned(),
            place: diagnostic.place().cloned(),
        };

        if self.seen.insert(identity) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn extend(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.add(diagnostic);
        }
    }

    /// Gives the value of `result`, or keeps its error so that the run can go on to find more.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        self.check_all(result.map_err(Error::from))
    }

    /// Like [`check`](Self::check), for work that can fail in several ways at once.
    pub fn check_all<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.extend(error.into_diagnostics());
                None
            }
        }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| diagnostic.severity() == Severity::Error)
    }

    /// Ends the run. It gives the warnings and notes if there is nothing worse, and otherwise
    /// fails. When `is_strict`, a warning is an error too.
    pub fn conclude(mut self, is_strict: bool) -> Result<Messages, Error> {
        if is_strict {
            self.diagnostics = self.diagnostics.into_iter().map(made_strict).collect();
        }

        if self.has_errors() {
            return Err(Error::new(self.into_vec()));
        }
        Ok(self.into_messages())
    }

    /// What there is to say of a run that is known to have no errors.
    pub fn into_messages(self) -> Messages {
        Messages::new(self.into_vec())
    }

    /// A failure with all that has been collected so far.
    pub fn error(&self) -> Error {
        Error::new(self.clone().into_vec())
    }

    /// The diagnostics file by file, from the top down.
    pub fn into_vec(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_cached_key(|diagnostic| {
            (diagnostic.file().map(str::to_owned), diagnostic.line())
        });
        self.diagnostics
    }
}

fn made_strict(diagnostic: Diagnostic) -> Diagnostic {
    match diagnostic.severity() {
        Severity::Error | Severity::Note => diagnostic,
        Severity::Warning => diagnostic
            .with_severity(Severity::Error)
            .note("--strict makes this warning an error"),
    }
}
