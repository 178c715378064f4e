//! Endless patterns of cells in whole-number coordinates, with a file for each.

mod hex;
mod pattern;
mod point;
mod square;
mod triangle;

pub(super) use hex::Hexes;
pub(super) use pattern::{Lattice, Stagger};
pub(crate) use point::LatticePoint;
pub(super) use square::Squares;
pub(super) use triangle::Triangles;
