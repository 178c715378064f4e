//! One row of a table.

use super::cell::Cell;
use crate::base::diagnostics::Place;

/// The cells that make one card.
pub(super) struct Row {
    /// The cells from left to right. Blank ones at the end may be left out.
    pub cells: Vec<Cell>,
    /// Where the row is written.
    pub place: Place,
    /// Its name, if its first text would not do, as that of a combination would not.
    pub name: Option<String>,
}

impl Row {
    pub fn new(cells: Vec<Cell>, place: Place) -> Row {
        Row {
            cells,
            place,
            name: None,
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str())
    }
}
