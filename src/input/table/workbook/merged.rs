//! Merged cells, whose value a workbook holds only in the first of them.

use super::cell_count::{CellCount, text_weight};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::input::table::cell::{Cell, Line, Merge};

/// Where a cell is on its sheet. A1 is row 1 and column 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub row: usize,
    pub column: usize,
}

/// A rectangle of cells that a sheet shows as one.
pub(super) struct MergedRange {
    pub top_left: Position,
    pub bottom_right: Position,
}

/// Gives each merged cell's value to the lines that it reaches down into, and marks the cells that
/// it covers to its right. `lines` are in the order of their numbers.
pub(super) fn unmerge(lines: &mut [Line], ranges: &[MergedRange], file_name: &str) -> Result<()> {
    let mut cell_count = CellCount::default();

    for MergedRange {
        top_left,
        bottom_right,
    } in ranges
    {
        let Ok(top) = lines.binary_search_by_key(&top_left.row, |line| line.number) else {
            continue;
        };
        let left = top_left.column - 1;
        let value = match lines[top].cells.get(left) {
            Some(cell) if !cell.is_blank() => cell.clone(),
            _ => continue,
        };

        // A heading may be merged across every column that a sheet can have.
        let end = bottom_right
            .column
            .max(top_left.column)
            .min(limits::COLUMNS.max as usize);

        for line in &mut lines[top..] {
            if line.number > bottom_right.row {
                break;
            }
            cell_count.add(end + text_weight(&value.text), file_name)?;

            if line.cells.len() < end {
                line.cells.resize(end, Cell::default());
            }
            line.cells[left] = value.clone();
            if line.number > top_left.row {
                line.cells[left].merge = Some(Merge::FromAbove);
            }
            line.cells[left + 1..end].fill(covered_cell());
        }
    }

    Ok(())
}

fn covered_cell() -> Cell {
    Cell {
        merge: Some(Merge::FromLeft),
        ..Cell::default()
    }
}
