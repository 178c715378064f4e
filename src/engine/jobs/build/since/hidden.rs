//! Printed pieces that `--cards`, or a `filter` on the command line, hides. They are still part of the game.

use std::collections::HashSet;

use crate::base::diagnostics::{Code, Diagnostic, counted};
use crate::design::deck::Deck;
use crate::model::fingerprint::{Record, RecordKind};
use crate::model::piece::{Piece, name_of_row};

/// Tells which records are of the rows that one deck's filter hides.
pub(super) struct HiddenRows<'a> {
    deck: &'a Deck,
    /// The name and number of each hidden row.
    rows: HashSet<(&'a str, usize)>,
    /// The names that only hidden rows have.
    names: HashSet<&'a str>,
    /// The names of the rows that are not hidden.
    shown_names: HashSet<String>,
}

impl<'a> HiddenRows<'a> {
    /// `shown` are the pieces of `deck` that the filter keeps.
    pub fn new(deck: &'a Deck, shown: &[Piece]) -> HiddenRows<'a> {
        let mut rows = HashSet::new();
        let mut names = HashSet::new();
        for row in deck.hidden_rows() {
            rows.insert((row.name.as_str(), row.number));
            names.insert(row.name.as_str());
        }

        let shown_names = deck.names().map(str::to_owned).collect();
        for row in shown.iter().filter_map(|piece| piece.row.as_ref()) {
            names.remove(row.name.as_str());
            names.remove(name_of_row(&row.name).unwrap_or(&row.name));
        }
        HiddenRows {
            deck,
            rows,
            names,
            shown_names,
        }
    }

    /// Rows may have moved since they were printed, so a number counts only where a name is not
    /// enough.
    pub fn includes(&self, record: &Record) -> bool {
        let is_hidden = |name: &str| {
            let is_at_hidden_row = |row| self.rows.contains(&(name, row));
            self.names.contains(name) || record.row.is_some_and(is_at_hidden_row)
        };

        let names = [Some(&*record.name), name_of_row(&record.name)];
        let mut names = names.into_iter().flatten();
        // A row that has been renamed or removed is none of those that --cards asks for.
        let is_not_asked_for =
            self.deck.is_picked && !names.clone().any(|name| self.shown_names.contains(name));
        record.kind == RecordKind::Piece && (is_not_asked_for || names.any(is_hidden))
    }

    /// The note that the `hidden` records are to be kept.
    pub fn note(&self, hidden: &[Record]) -> Diagnostic {
        let copies = hidden.iter().map(|record| record.copies);
        let count = copies.fold(0, usize::saturating_add);
        let pieces = counted(count, self.deck.kind.noun());

        if self.deck.is_picked {
            let message = format!(
                "--cards left out {pieces} of \"{}\" that you have printed",
                self.deck.name
            );
            return Diagnostic::advice(Code::NotCompared, message)
                .hint("keep them; the next --since still knows of them");
        }
        let message = format!(
            "the filter on the command line hid {pieces} of \"{}\" that you have printed",
            self.deck.name
        );
        Diagnostic::advice(Code::NotCompared, message)
            .hint("keep what it hid; to compare that too, leave the filter out")
    }
}
