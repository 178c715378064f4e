//! Grids of hexes, triangles and squares: their cells, edges and vertices.
//!
//! A lattice is an endless pattern of cells in whole-number coordinates, so that edges, neighbours
//! and outlines follow without comparing floats. A [`Grid`] is a part of a lattice, laid on a board
//! and measured in millimetres from the board's top left corner.

mod address;
mod compass;
mod edges;
mod lattice;
mod parity;
mod placed;
mod shape;
mod side;
mod spec;
#[cfg(test)]
mod tests;
mod tiling;
mod walk;

pub(crate) use address::Address;
pub(crate) use compass::Compass;
pub(crate) use edges::{Edge, link};
pub(crate) use lattice::LatticePoint;
pub(crate) use parity::Parity;
pub(crate) use placed::Grid;
pub(crate) use shape::GridShape;
pub(crate) use side::RectSide;
pub(crate) use spec::{GridCanvas, GridSpec};
pub(crate) use tiling::{SQRT_3, Tiling};
pub(crate) use walk::walk;
