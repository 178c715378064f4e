//! The errors and warnings that several of a board's keys share.

use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::input::toml::Located;

/// Fails if a key is given that means nothing here. `reason` completes a sentence about the key.
pub(crate) fn refuse<T>(key: &Option<Located<T>>, name: &str, reason: &str) -> Result<()> {
    match key {
        Some(key) => Err(misplaced_key(name, reason, &key.place)),
        None => Ok(()),
    }
}

pub(super) fn misplaced_key(name: &str, reason: &str, place: &Place) -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, format!("\"{name}\" {reason}"))
        .at(place)
        .hint(format!("remove {name}"))
}

pub(super) fn board_needs(what: &str, example: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingKey, format!("this board needs {what}"))
        .hint(format!("add {example}"))
}

/// The error for a rule about edges or vertices, on a board whose cells share none.
pub(super) fn needs_lattice(name: &str, place: &Place) -> Diagnostic {
    misplaced_key(name, "is for grids of hexes, squares or triangles", place)
}

pub(super) fn matches_nothing(what: &str, place: &Place) -> Diagnostic {
    Diagnostic::warning(Code::NoMatch, format!("this rule matches no {what}"))
        .at(place)
        .hint("check its conditions, or remove it")
}
