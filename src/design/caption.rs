//! The `caption` of a board, a deck or a set of tokens.

use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;
use crate::input::toml::Located;
use crate::model::piece::Caption;

/// The caption that the key gives. An empty one is none, which undoes one that is inherited.
pub(super) fn read_caption(key: Option<&Located<String>>) -> Result<Option<Arc<Caption>>> {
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

    Ok(Some(Arc::new(Caption {
        text: text.to_owned(),
        place: written.place.clone(),
    })))
}
