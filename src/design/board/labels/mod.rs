//! Labels in the cells, or along the border.

mod border;
mod in_cells;
mod keys;
mod printed;
mod typeset;

pub(super) use in_cells::CellLabels;
pub(super) use keys::Labels;
pub(super) use printed::PrintedLabels;
