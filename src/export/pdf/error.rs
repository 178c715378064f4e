//! The error for a PDF that cannot be written.

use std::fmt::Display;

use crate::base::diagnostics::{Code, Diagnostic};

/// A fault in the writer, which no layout should be able to cause.
pub(crate) fn failure(cause: impl Display) -> Diagnostic {
    let message = format!("the PDF could not be written: {cause}");
    Diagnostic::error(Code::PdfWriter, message)
        .hint("this is a fault in punchboard; please report it with the layout")
}
