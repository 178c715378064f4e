//! Keeping the memory that a workbook takes within the limit of cells.
//!
//! A few bytes of a file can stand for a great many cells: the blanks before a far column, a
//! repeated row, or one long text that is shared or merged.

use crate::base::diagnostics::Result;
use crate::base::limits;

/// This much text counts as one more cell.
const TEXT_BYTES_PER_CELL: usize = 32;

/// How many more cells one with this `text` counts for.
pub(super) fn text_weight(text: &str) -> usize {
    text.len() / TEXT_BYTES_PER_CELL
}

/// A running count of cells.
#[derive(Default)]
pub(super) struct CellCount(usize);

impl CellCount {
    /// Counts `cells` that are about to be made, and fails if that passes the limit.
    pub fn add(&mut self, cells: usize, file_name: &str) -> Result<()> {
        self.0 += cells;
        limits::TABLE_CELLS.check(self.0, file_name)
    }
}
