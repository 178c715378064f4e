//! The cells of a board, as every later stage sees them.
//!
//! [`Cells`] does not assume a lattice. It knows what each cell is called and what terrain it has,
//! and asks a [`CellSource`] where the cell lies and which others are next to it. A source is
//! a lattice, or a [`FreeGrid`] of spaces that each have an outline of their own.

mod addresses;
mod arrangement;
mod axis;
mod data;
mod distances;
mod free_grid;
mod label_format;
mod lattice;
mod naming;
mod numbering;
mod outward;
mod set;
mod source;

pub(crate) use addresses::{AddressSpace, PerCell};
pub(crate) use arrangement::Arrangement;
pub(crate) use axis::Axis;
pub(crate) use data::CellData;
pub(crate) use free_grid::{FreeGrid, Ground};
pub(crate) use label_format::LabelFormat;
pub(crate) use naming::Naming;
pub(crate) use numbering::{Corner, Numbering, Order};
pub(crate) use set::{Cells, NO_CELL};
pub(crate) use source::{CellBorder, CellSource, LabelSpot, Pointing, search_key};
