//! The rows of data that belong to a board's cells.

use super::addresses::PerCell;
use crate::geometry::grid::Address;
use crate::input::table::{Record, Table};

/// A table, and which of its rows each cell has.
pub(crate) struct CellData {
    pub table: Table,
    pub rows: PerCell<Option<usize>>,
}

impl CellData {
    pub fn row_of(&self, cell: Address) -> Option<Record<'_>> {
        Some(self.table.row(self.rows.get(cell)??))
    }
}
