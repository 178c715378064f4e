//! Labels in the cells or along the border, and the names of places and regions.

mod border;
mod in_cells;
mod keys;
mod names;
mod place_names;
mod printed;
mod region_names;
mod typeset;

pub(super) use keys::Labels;
pub(super) use printed::{LabelPrinter, PrintedLabels};
