//! The problems that one run has found so far.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::diagnostic::{Diagnostic, Result, Severity};
use super::error::Error;
use super::messages::Messages;
use super::place::Place;
use super::whereabouts::Whereabouts;

/// How many cases of one problem are told in full. The rest are counted.
const MAX_TOLD_CASES: usize = 5;

/// Collects a run's diagnostics. Those with the same message and place become one, with the notes
/// of each.
#[derive(Clone, Default)]
pub(crate) struct Report {
    problems: Vec<Problem>,
    /// Where each problem is in `problems`.
    positions: HashMap<Identity, usize>,
}

/// A diagnostic, and the cases in which it was met, such as one for each card.
#[derive(Clone)]
struct Problem {
    diagnostic: Diagnostic,
    /// The notes of each case, which tell it from the others.
    cases: HashSet<Vec<String>>,
}

impl Problem {
    fn new(diagnostic: Diagnostic) -> Problem {
        let cases = HashSet::from([notes_of(&diagnostic)]);
        Problem { diagnostic, cases }
    }

    fn add_case(&mut self, case: &Diagnostic) {
        let pieces = &mut self.diagnostic.whereabouts_mut().pieces;
        pieces.extend_from_slice(&case.whereabouts().pieces);

        let is_new = self.cases.insert(notes_of(case));
        if !is_new || self.cases.len() > MAX_TOLD_CASES {
            return;
        }

        for note in case.notes() {
            if !self.diagnostic.notes().any(|told| told == note) {
                self.diagnostic = self.diagnostic.clone().note(note);
            }
        }
    }

    fn into_diagnostic(self) -> Diagnostic {
        match self.cases.len().saturating_sub(MAX_TOLD_CASES) {
            0 => self.diagnostic,
            untold => self.diagnostic.note(format!("and {untold} more")),
        }
    }
}

fn notes_of(diagnostic: &Diagnostic) -> Vec<String> {
    diagnostic.notes().map(str::to_owned).collect()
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

        match self.positions.entry(identity) {
            Entry::Occupied(known) => self.problems[*known.get()].add_case(&diagnostic),
            Entry::Vacant(unknown) => {
                unknown.insert(self.problems.len());
                self.problems.push(Problem::new(diagnostic));
            }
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

    /// Runs `work`, and has `locate` say where each new problem of it shows.
    pub fn locating<T>(
        &mut self,
        locate: impl Fn(&mut Whereabouts),
        work: impl FnOnce(&mut Report) -> T,
    ) -> T {
        let known = self.problems.len();
        let outcome = work(self);
        for problem in &mut self.problems[known..] {
            locate(problem.diagnostic.whereabouts_mut());
        }
        outcome
    }

    pub fn has_errors(&self) -> bool {
        self.problems
            .iter()
            .any(|problem| is_error(&problem.diagnostic))
    }

    /// Ends the run. It gives the warnings and notes if there is nothing worse, and otherwise
    /// fails. When `is_strict`, a warning is an error too.
    pub fn conclude(self, is_strict: bool) -> Result<Messages, Error> {
        let mut diagnostics = self.into_vec();
        if is_strict {
            diagnostics = diagnostics.into_iter().map(made_strict).collect();
        }

        if diagnostics.iter().any(is_error) {
            return Err(Error::new(diagnostics));
        }
        Ok(Messages::new(diagnostics))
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
    pub fn into_vec(self) -> Vec<Diagnostic> {
        let problems = self.problems.into_iter();
        let mut diagnostics: Vec<Diagnostic> = problems.map(Problem::into_diagnostic).collect();

        diagnostics.sort_by_cached_key(|diagnostic| {
            (diagnostic.file().map(str::to_owned), diagnostic.line())
        });
        diagnostics
    }
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity() == Severity::Error
}

fn made_strict(diagnostic: Diagnostic) -> Diagnostic {
    match diagnostic.severity() {
        Severity::Error | Severity::Note => diagnostic,
        Severity::Warning => diagnostic
            .with_severity(Severity::Error)
            .note("--strict makes this warning an error"),
    }
}
