//! What usvg's callbacks come across. They can neither fail nor warn, so they note it here.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::diagnostics::{Code, Diagnostic, Result, listed};

/// The errors and the causes for warnings in one file. usvg wants callbacks that threads can share.
#[derive(Default)]
pub(super) struct Findings(Mutex<Noted>);

/// What has been noted so far.
#[derive(Default)]
struct Noted {
    last_error: Option<Diagnostic>,
    /// The font families that the file asks for and the layout does not have.
    unknown_fonts: BTreeSet<String>,
    /// Whether a JPEG says that it is to be turned.
    has_turned_photo: bool,
}

impl Findings {
    /// The value of `result`. An error is kept for [`fail_on_error`](Self::fail_on_error).
    pub fn check<T>(&self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.noted().last_error = Some(error);
                None
            }
        }
    }

    pub fn note_unknown_font(&self, family: String) {
        self.noted().unknown_fonts.insert(family);
    }

    pub fn note_turned_photo(&self) {
        self.noted().has_turned_photo = true;
    }

    pub fn fail_on_error(&self) -> Result<()> {
        match self.noted().last_error.take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    /// The warnings for the file called `name`.
    pub fn warnings(&self, name: &str) -> Vec<Diagnostic> {
        let noted = self.noted();

        let mut warnings = Vec::new();
        if noted.has_turned_photo {
            warnings.push(photo_not_turned(name));
        }
        if !noted.unknown_fonts.is_empty() {
            warnings.push(fonts_replaced(name, &noted.unknown_fonts));
        }

        warnings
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
        .hint("add the font under [fonts], or turn the text into paths")
}
