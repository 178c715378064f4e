//! The errors and warnings that several of a board's keys share.

use crate::base::diagnostics::{Code, Diagnostic, Place};
use crate::design::misplaced::misplaced_key;

pub(super) fn board_needs(what: &str, example: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingKey, format!("this board needs {what}"))
        .hint(format!("add {example}"))
}

/// The error for a key that needs the regular corners or rows of a lattice.
pub(super) fn needs_lattice(name: &str, place: &Place) -> Diagnostic {
    misplaced_key(name, "is for grids of hexes, squares or triangles", place)
}

pub(super) fn matches_nothing(what: &str, place: &Place) -> Diagnostic {
    Diagnostic::warning(Code::NoMatch, format!("this rule matches no {what}"))
        .at(place)
        .hint("check its conditions, or remove it")
}

pub(super) fn too_few_fills(needed: usize, place: &Place) -> Diagnostic {
    let message = format!("it takes {needed} colours to keep these cells' neighbours apart");
    Diagnostic::error(Code::ShortList, message)
        .at(place)
        .hint("add a colour, or give just one")
}
