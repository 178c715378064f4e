//! A header with cells that are merged downward. The lines that those reach into may be the rest
//! of the header, or cards.

use super::cell::{Cell, Line, Merge};
use super::columns::name_key;
use crate::base::diagnostics::{Code, Diagnostic};

/// What a line is that shares a merged cell with the header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It has nothing of its own but the names of columns under a common heading.
    Header,
    /// It has something of its own, which is no value for a card: a unit, say.
    Remark,
    Card,
}

/// The header, and what the layout needs of it.
pub(super) struct TallHeader<'a> {
    header: &'a Line,
    /// The keys of the names of the columns that the layout uses.
    wanted: Vec<String>,
    /// The columns whose header cell reaches down to the latest line.
    reaching: Vec<usize>,
}

impl<'a> TallHeader<'a> {
    pub fn new(header: &'a Line, wanted: &[String]) -> TallHeader<'a> {
        TallHeader {
            header,
            wanted: wanted.iter().map(|name| name_key(name)).collect(),
            reaching: (0..header.cells.len()).collect(),
        }
    }

    /// Takes the lines below the header in turn, and empties the cells that belong to the header.
    /// Gives `None` for a line that has no such cell. `last` is the table's last line.
    pub fn separate(&mut self, line: &mut Line, last: &Line) -> Option<Role> {
        self.reaching.retain(|&column| {
            let cell = line.cells.get(column);
            cell.is_some_and(|cell| cell.merge == Some(Merge::FromAbove))
        });
        if self.reaching.is_empty() {
            return None;
        }

        for &column in &self.reaching {
            line.cells[column] = Cell::default();
        }
        Some(self.role(line, last))
    }

    fn role(&self, line: &Line, last: &Line) -> Role {
        let mut role = Role::Header;

        for (column, cell) in line.cells.iter().enumerate() {
            if cell.is_blank() || !self.has_own_name(column) {
                continue;
            }
            if self.is_used(column) && !is_remark(cell, last.cells.get(column)) {
                return Role::Card;
            }
            role = Role::Remark;
        }
        role
    }

    /// Whether the header names this column alone, and not a group of columns.
    fn has_own_name(&self, column: usize) -> bool {
        let cells = &self.header.cells;
        let is_named = cells.get(column).is_some_and(|cell| !cell.is_blank());
        let next_merge = cells.get(column + 1).and_then(|cell| cell.merge);

        is_named && next_merge != Some(Merge::FromLeft)
    }

    fn is_used(&self, column: usize) -> bool {
        let key = name_key(&self.header.cells[column].text);
        self.wanted.is_empty() || self.wanted.contains(&key)
    }
}

/// Whether a cell is in brackets, or has only words where the last row has a number.
fn is_remark(cell: &Cell, in_last_row: Option<&Cell>) -> bool {
    let is_bracketed = cell.text.starts_with(['(', '[']) && cell.text.ends_with([')', ']']);
    let is_over_numbers = in_last_row.is_some_and(|last| last.stored.is_some());

    is_bracketed || (is_over_numbers && !cell.text.contains(char::is_numeric))
}

impl Role {
    /// A note on what was made of a line whose role is open to doubt.
    pub fn note(self) -> Option<Diagnostic> {
        let outcome = match self {
            Role::Header => return None,
            Role::Remark => "is left out as a part of it",
            Role::Card => "becomes a card",
        };

        let message = format!("this row shares a merged cell with the header, and {outcome}");
        let hint = "unmerge the cell; then delete the row if it is no card";
        Some(Diagnostic::advice(Code::MergedRow, message).hint(hint))
    }
}
