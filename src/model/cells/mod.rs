//! The cells of a board, as every later stage sees them.
//!
//! [`Cells`] does not assume a lattice. It knows what each cell is called and what terrain it has,
//! and asks a [`CellSource`] where the cell lies and which others are next to it.

mod addresses;
mod axis;
mod distances;
mod label_format;
mod lattice;
mod naming;
mod set;
mod source;

pub(crate) use addresses::{AddressSpace, PerCell};
pub(crate) use axis::Axis;
pub(crate) use distances::steps_from;
pub(crate) use label_format::LabelFormat;
pub(crate) use naming::Naming;
pub(crate) use set::Cells;
pub(crate) use source::{CellSource, LabelSpot, Pointing};
