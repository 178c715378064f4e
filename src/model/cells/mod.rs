//! The cells of a board, as every later stage sees them.

mod labels;
mod set;

pub(crate) use labels::{Axis, Naming, Part, Preset};
pub(crate) use set::Cells;
