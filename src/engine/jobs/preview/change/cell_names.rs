//! Naming cells for the key `at`, in few words.

use std::collections::BTreeSet;

use toml_edit::{Array, Value};

use crate::base::diagnostics::Place;
use crate::design::select::Addresses;
use crate::geometry::grid::Address;
use crate::model::cells::Cells;

/// This many neighbours in a row, or more, are written as a range.
const SHORTEST_RANGE: usize = 3;

/// A longer list goes on in the next line.
const NAMES_IN_LINE: usize = 12;

/// A list such as `["A1:C1", "E2"]`.
pub(super) fn names_of(chosen: &BTreeSet<Address>, cells: &Cells) -> Value {
    let in_order: Vec<Address> = chosen.iter().copied().collect();
    let mut names = Vec::new();
    if let Some(block) = range_of(&in_order, cells) {
        names.push(block);
    } else {
        for run in in_order
            .chunk_by(|left, right| left.row == right.row && left.column + 1 == right.column)
        {
            match range_of(run, cells) {
                Some(range) => names.push(range),
                None => names.extend(run.iter().map(|&cell| name_of(cell, cells))),
            }
        }
    }
    list_of(names)
}

pub(super) fn list_of(names: Vec<Value>) -> Value {
    let mut list = Array::from_iter(names);
    for name in list.iter_mut().step_by(NAMES_IN_LINE).skip(1) {
        name.decor_mut().set_prefix("\n    ");
    }
    list.into()
}

/// `FIRST:LAST`, if that stands for just the cells of `run`, which are in reading order.
fn range_of(run: &[Address], cells: &Cells) -> Option<Value> {
    if run.len() < SHORTEST_RANGE {
        return None;
    }
    let range = format!(
        "{}:{}",
        cells.unique_label(*run.first()?)?,
        cells.unique_label(*run.last()?)?
    );
    let named = Addresses::from_text(&range, &Place::Nowhere)
        .resolve(cells)
        .ok()?;
    (named == run).then(|| range.into())
}

/// A cell by its label, or by its own name or its row and column where a label would not do.
pub(super) fn name_of(cell: Address, cells: &Cells) -> Value {
    match cells.unique_label(cell) {
        Some(label) => label.into(),
        None if !cells.arrangement().has_rows() => cells.source().name(cell).into(),
        None => row_and_column(cell),
    }
}

pub(super) fn row_and_column(cell: Address) -> Value {
    Array::from_iter([i64::from(cell.row), i64::from(cell.column)]).into()
}
