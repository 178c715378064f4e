//! The workings of a table element: where its texts come from, how large its rows and columns are,
//! and how it is painted.

mod grid;
mod look;
mod source;

pub(super) use grid::{Grid, GridRules};
pub(super) use look::TableLook;
pub(super) use source::{CellWords, TableSource};
