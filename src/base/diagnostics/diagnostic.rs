//! One problem in a user's input.

use super::code::Code;
use super::place::Place;
use super::suggestion::suggestion;
use super::whereabouts::Whereabouts;

/// The result of work that stops at its first problem.
pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Whether a [`Diagnostic`] stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Nothing is written.
    Error,
    /// The output is written, but may not be what was meant.
    Warning,
    /// The output is as the layout asks, and this is advice. It never fails a strict build.
    Note,
}

/// One problem: what it is, where it is and how to mend it.
///
/// Its [`Display`](std::fmt::Display) form is what the command line prints.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

/// The parts of a diagnostic. They are boxed so that a `Result` stays small.
#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    code: Code,
    message: String,
    place: Option<Place>,
    notes: Vec<String>,
    hints: Vec<String>,
    whereabouts: Whereabouts,
}

impl Diagnostic {
    pub(crate) fn error(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details {
            severity: Severity::Error,
            code,
            message: message.into(),
            place: None,
            notes: Vec::new(),
            hints: Vec::new(),
            whereabouts: Whereabouts::default(),
        }))
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, message).with_severity(Severity::Warning)
    }

    /// Makes a [`Severity::Note`].
    pub(crate) fn advice(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, message).with_severity(Severity::Note)
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Diagnostic {
        self.0.severity = severity;
        self
    }

    /// Points it at `place`, unless a more exact one is known already.
    pub(crate) fn at(mut self, place: &Place) -> Diagnostic {
        if self.0.place.is_none() && *place != Place::Nowhere {
            self.0.place = Some(place.clone());
        }
        self
    }

    /// Adds a further fact about the problem.
    pub(crate) fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.0.notes.push(note.into());
        self
    }

    /// Adds a way to mend the problem.
    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.0.hints.push(hint.into());
        self
    }

    /// Removes the hints, where the caller knows a better one.
    pub(crate) fn without_hints(mut self) -> Diagnostic {
        self.0.hints.clear();
        self
    }

    /// Adds a hint for a name that is not among the `known` ones. It offers the nearest, or else
    /// lists them all as "the `plural` are …".
    pub(crate) fn suggest<S: AsRef<str>>(
        self,
        given: &str,
        known: &[S],
        plural: &str,
    ) -> Diagnostic {
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        self.hint(suggestion(given, &known, plural))
    }

    /// Error, warning or note.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// A short name for the kind of problem, such as `unknown-key`. Unlike the message, it never
    /// changes.
    pub fn code(&self) -> &str {
        self.0.code.name()
    }

    /// The [`code`](Self::code), in the form that the compiler can check.
    pub(crate) fn kind(&self) -> Code {
        self.0.code
    }

    /// The problem, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file that holds the problem.
    pub fn file(&self) -> Option<&str> {
        self.place()?.file()
    }

    /// The line of [`file`](Self::file), from 1.
    pub fn line(&self) -> Option<usize> {
        self.place()?.line()
    }

    /// The name of the column, if the problem is in a row of data.
    pub fn data_column(&self) -> Option<&str> {
        self.place()?.column()
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    pub(crate) fn whereabouts(&self) -> &Whereabouts {
        &self.0.whereabouts
    }

    pub(crate) fn whereabouts_mut(&mut self) -> &mut Whereabouts {
        &mut self.0.whereabouts
    }

    /// Further facts about the problem.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.0.notes.iter().map(String::as_str)
    }

    /// Ways to mend the problem.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.0.hints.iter().map(String::as_str)
    }
}

impl std::error::Error for Diagnostic {}
