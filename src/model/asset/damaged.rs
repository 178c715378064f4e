//! The error for an image or a PDF that cannot be read.

use std::fmt::Display;

use crate::base::diagnostics::{Code, Diagnostic};

/// Says that the file called `name` cannot be used, with `cause` as a note.
pub(crate) fn damaged(name: &str, cause: &dyn Display) -> Diagnostic {
    let message = format!("{name} is damaged or cannot be used");

    Diagnostic::error(Code::BadImage, message)
        .note(cause.to_string().trim())
        .hint("open it in the program that made it, and export it again")
}
