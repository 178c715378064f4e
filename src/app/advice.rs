//! What to do with a document, in the words of the terminal and of the preview alike.

use crate::base::diagnostics::{counted, listed};
use crate::engine::document::Document;
use crate::engine::jobs::build::Discard;
use crate::model::fingerprint::RecordKind;
use crate::model::page::Page;

/// Such as "4 sheets. Print at 100%".
pub(super) fn how_to_print(document: &Document) -> String {
    let sheets = counted(document.sheets(), "sheet");

    match document.pages().iter().find_map(|page| page.duplex) {
        Some(edge) => format!("{sheets}. Print at 100%, on both sides, flipping on the {edge}"),
        None if has_backs_last(document.pages()) => {
            format!("{sheets}. Print at 100%, first the fronts and then their backs")
        }
        None => format!("{sheets}. Print at 100%"),
    }
}

fn has_backs_last(pages: &[Page]) -> bool {
    pages.iter().any(Page::is_back) && pages.is_sorted_by_key(Page::is_back)
}

/// A line for each component of which some printed sheets or pieces are out of date.
pub(super) fn discard_lines(discards: &[Discard]) -> Vec<String> {
    let mut lines = Vec::new();

    for of_component in discards.chunk_by(|a, b| a.component == b.component) {
        let component = &of_component[0].component;
        let items = listed(of_component.iter().map(discard_text), "and");

        // The names come from the earlier PDF, and must not steer the terminal.
        let line = format!("Throw away from {component}: {items}.");
        lines.push(line.replace(char::is_control, " "));
    }

    lines
}

fn discard_text(discard: &Discard) -> String {
    match discard.kind {
        RecordKind::Sheet if discard.is_one_of_several => {
            format!("{} × {}", discard.count, discard.name)
        }
        RecordKind::Sheet => discard.name.clone(),
        RecordKind::Piece => format!("{} × \"{}\"", discard.count, discard.name),
    }
}
