//! The errors and warnings that several of a board's keys share.

use crate::base::diagnostics::{Code, Diagnostic, Place};
use crate::design::misplaced::misplaced_key;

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
