//! What to throw away, in the words of the terminal and of the preview alike.

use crate::base::diagnostics::listed;
use crate::engine::jobs::build::Discard;
use crate::model::fingerprint::RecordKind;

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
