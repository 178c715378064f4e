//! The `caption` of a board, a deck or a set of tokens.

use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::limits;
use crate::input::toml::Located;
use crate::model::piece::Caption;

/// The caption that the key gives. An empty one is none, which undoes one that is inherited.
pub(super) fn read_caption(
    key: Option<&Located<String>>,
    report: &mut Report,
) -> Result<Option<Arc<Caption>>> {
    let Some(written) = key else {
        return Ok(None);
    };

    let text = written.value.trim();
    if text.is_empty() {
        return Ok(None);
    }

    limits::CAPTION_LENGTH
        .check(text.chars().count(), "this text")
        .map_err(|error| error.at(&written.place))?;
    if text.contains(['\n', '\r']) {
        let error = Diagnostic::error(Code::OutOfRange, "a caption is a single line");
        return Err(error.at(&written.place).hint("remove the line break"));
    }

    report.extend(note_of_plain_text(written));
    Ok(Some(Arc::new(Caption {
        text: text.to_owned(),
        place: written.place.clone(),
    })))
}

/// What there is to say if a title or a caption seems to be meant as a template.
pub(super) fn note_of_plain_text(text: &Located<String>) -> Option<Diagnostic> {
    if !text.contains("{vars.") && !text.contains("{=") {
        return None;
    }

    let message = "this text is printed as it is written, with its braces";
    let note = Diagnostic::advice(Code::BadTemplate, message).at(&text.place);
    Some(note.hint("variables and formulas work in a text element, but not in a title or caption"))
}
