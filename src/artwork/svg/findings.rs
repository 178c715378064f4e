//! What usvg's callbacks come across. They can neither fail nor warn, so they note it here.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use resvg::usvg::fontdb::ID;

use crate::base::diagnostics::{Code, Diagnostic, Result, Severity, listed};

/// After its first error, no more than this many others of one file are named.
const MAX_FURTHER_ERRORS: usize = 20;

/// The errors and the causes for warnings in one file. usvg wants callbacks that threads can share.
#[derive(Default)]
pub(super) struct Findings(Mutex<Noted>);

/// What has been noted so far.
#[derive(Default)]
struct Noted {
    diagnostics: Vec<Diagnostic>,
    /// The messages of those diagnostics.
    messages: BTreeSet<String>,
    /// The font families that the file asks for and the layout does not have.
    unknown_fonts: BTreeSet<String>,
    fallbacks: BTreeSet<Fallback>,
    /// Whether a JPEG says that it is to be turned.
    has_turned_photo: bool,
}

/// A character that a text's font lacks, and the font that was found for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fallback {
    pub character: char,
    pub font: ID,
}

impl Findings {
    /// The value of `result`. An error is kept for [`conclude`](Self::conclude).
    pub fn check<T>(&self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.add(error);
                None
            }
        }
    }

    pub fn note_unknown_font(&self, family: String) {
        self.noted().unknown_fonts.insert(family);
    }

    pub fn note_fallback(&self, fallback: Fallback) {
        self.noted().fallbacks.insert(fallback);
    }

    pub fn fallbacks(&self) -> BTreeSet<Fallback> {
        self.noted().fallbacks.clone()
    }

    pub fn note_turned_photo(&self) {
        self.noted().has_turned_photo = true;
    }

    /// Keeps `diagnostic`, unless the same has been said already.
    pub fn add(&self, diagnostic: Diagnostic) {
        let mut noted = self.noted();

        if noted.messages.insert(diagnostic.message().to_owned()) {
            noted.diagnostics.push(diagnostic);
        }
    }

    pub fn is_empty(&self) -> bool {
        let noted = self.noted();
        noted.diagnostics.is_empty() && noted.unknown_fonts.is_empty() && !noted.has_turned_photo
    }

    pub fn clear(&self) {
        *self.noted() = Noted::default();
    }

    /// The warnings and notes for the file called `name`, or its first error with the others.
    pub fn conclude(&self, name: &str) -> Result<Vec<Diagnostic>> {
        let noted = self.noted();

        let diagnostics = noted.diagnostics.iter();
        let mut errors = diagnostics.filter(|each| each.severity() == Severity::Error);
        if let Some(first) = errors.next() {
            let mut error = first.clone();
            for other in errors.by_ref().take(MAX_FURTHER_ERRORS) {
                error = error.note(format!("also, {}", other.message()));
            }

            return Err(match errors.count() {
                0 => error,
                left => error.note(format!("and {left} more")),
            });
        }

        let mut warnings = noted.diagnostics.clone();
        if noted.has_turned_photo {
            warnings.push(photo_not_turned(name));
        }
        if !noted.unknown_fonts.is_empty() {
            warnings.push(fonts_replaced(name, &noted.unknown_fonts));
        }

        Ok(warnings)
    }

    fn noted(&self) -> MutexGuard<'_, Noted> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn photo_not_turned(name: &str) -> Diagnostic {
    let message = format!("{name} has a photograph that is drawn as stored, not turned upright");
    Diagnostic::warning(Code::SvgFeature, message)
        .hint("turn it in a photo editor, and embed it again")
}

fn fonts_replaced(name: &str, families: &BTreeSet<String>) -> Diagnostic {
    let families = listed(families, "or");

    let message = format!("text in {name} is set in another font, as {families} is not in [fonts]");
    Diagnostic::warning(Code::SvgFont, message)
        .hint("turn the text into paths, or add the font under [fonts] in a layout")
}
