//! Errors and warnings as data.

mod code;
mod guesses;
mod place;
mod render;

use std::collections::HashSet;
use std::fmt;

pub(crate) use code::Code;
pub(crate) use place::{Place, Source};

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Whether a [`Diagnostic`] stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Nothing is written.
    Error,
    /// The output is written, but may not be what was meant.
    Warning,
}

/// One problem: what it is, where it is and how to mend it.
///
/// Its [`Display`](fmt::Display) form is what the command line prints.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    code: Code,
    message: String,
    place: Option<Place>,
    notes: Vec<String>,
    hints: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn error(code: Code, message: impl Into<String>) -> Diagnostic {
        let (message, severity) = (message.into(), Severity::Error);
        Diagnostic(Box::new(Details {
            severity,
            code,
            message,
            place: None,
            notes: vec![],
            hints: vec![],
        }))
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, message).with_severity(Severity::Warning)
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Diagnostic {
        self.0.severity = severity;
        self
    }

    /// Points at `place`, unless a more exact one is known already.
    pub(crate) fn at(mut self, place: &Place) -> Diagnostic {
        if place.file() != Some("") && !matches!(place, Place::Nowhere) {
            self.0.place.get_or_insert_with(|| place.clone());
        }
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.0.notes.push(note.into());
        self
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.0.hints.push(hint.into());
        self
    }

    /// Offers the nearest of `known` to `given`, or else all of them as "the `plural` are …".
    pub(crate) fn suggest<S: AsRef<str>>(
        self,
        given: &str,
        known: &[S],
        plural: &str,
    ) -> Diagnostic {
        let names = || known.iter().map(AsRef::as_ref);
        if let Some(advice) = guesses::advice(given, |wanted| names().any(|name| name == wanted)) {
            return self.hint(advice);
        }
        match nearest(given, names()) {
            Some(name) => self.hint(format!("did you mean \"{name}\"?")),
            None if known.is_empty() => self.hint(format!("there are no {plural}")),
            None => self.hint(format!("the {plural} are {}", listed(names(), "and"))),
        }
    }

    /// Error or warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// A short name for the kind of problem, such as `unknown-key`. Unlike the message, it never changes.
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
        self.0.place.as_ref()?.file()
    }

    /// The line of [`file`](Self::file), from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref()?.line()
    }

    /// The name of the column, if the problem is in a row of data.
    pub fn data_column(&self) -> Option<&str> {
        self.0.place.as_ref()?.column()
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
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

/// Why a layout could not be read, built or written: every problem that was found.
#[derive(Clone, Debug)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Error {
        Error(diagnostics)
    }

    pub(crate) fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.0
    }

    /// Points each diagnostic at `place`, unless it knows a more exact one already.
    pub(crate) fn at(self, place: &Place) -> Error {
        Error(
            self.0
                .into_iter()
                .map(|diagnostic| diagnostic.at(place))
                .collect(),
        )
    }

    /// Adds a way to mend each of the problems.
    pub(crate) fn hint(self, hint: &str) -> Error {
        Error(
            self.0
                .into_iter()
                .map(|diagnostic| diagnostic.hint(hint))
                .collect(),
        )
    }

    /// A failure whose diagnostics the command line has shown already.
    pub(crate) fn reported() -> Error {
        Error(vec![])
    }

    /// At least one error, and any warnings found on the way.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .0
                .iter()
                .map(Diagnostic::to_string)
                .collect::<Vec<_>>()
                .join("\n\n"),
        )
    }
}

impl std::error::Error for Error {}

/// Collects a run's diagnostics, each once.
#[derive(Clone, Default)]
pub(crate) struct Report {
    all: Vec<Diagnostic>,
    seen: HashSet<(String, Option<Place>)>,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        if self
            .seen
            .insert((diagnostic.0.message.clone(), diagnostic.0.place.clone()))
        {
            self.all.push(diagnostic);
        }
    }

    pub fn extend(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        diagnostics
            .into_iter()
            .for_each(|diagnostic| self.add(diagnostic));
    }

    /// Keeps the error of `result`, so that the run can go on to find more.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    /// Like [`check`](Self::check), for work that can fail in several ways at once.
    pub fn check_all<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.extend(error.0)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.all
            .iter()
            .any(|diagnostic| diagnostic.severity() == Severity::Error)
    }

    /// Fails with everything collected if any of it is an error.
    pub fn fail_on_errors(&self) -> Result<(), Error> {
        if self.has_errors() {
            Err(self.error())
        } else {
            Ok(())
        }
    }

    /// The warnings, if there is nothing worse. When `is_strict`, they fail too.
    pub fn conclude(mut self, is_strict: bool) -> Result<Vec<Diagnostic>, Error> {
        if is_strict {
            let raised = |d: Diagnostic| {
                if d.severity() == Severity::Warning {
                    d.with_severity(Severity::Error)
                        .note("--strict makes this warning an error")
                } else {
                    d
                }
            };
            self.all = self.all.into_iter().map(raised).collect();
        }
        self.fail_on_errors().map(|()| self.into_vec())
    }

    pub fn error(&self) -> Error {
        Error(self.clone().into_vec())
    }

    /// File by file, from the top down.
    pub fn into_vec(mut self) -> Vec<Diagnostic> {
        self.all
            .sort_by_cached_key(|d| (d.file().map(str::to_owned), d.line()));
        self.all
    }
}

/// The one of `known` that `given` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let given: String = given.to_lowercase().chars().take(64).collect();
    let allowed = (given.chars().count() + 1) / 3;
    let scored = known.into_iter().filter_map(|name| {
        let lower = name.to_lowercase();
        let distance = strsim::damerau_levenshtein(&given, &lower);
        let is_part = given.len() > 2
            && lower.len() > 2
            && (lower.contains(&given) || given.contains(&lower));
        (distance <= allowed || is_part).then_some((distance, name))
    });
    scored
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// "a, b and c", with `last` in place of "and".
pub(crate) fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last: &str) -> String {
    let items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 sheet", "2 sheets".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
