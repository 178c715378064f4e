//! Tiles whose seams follow the cells' edges.
//!
//! The lattice is continued over the border and into holes, and those imagined cells are dealt out
//! like the real ones. So every seam follows the lattice, and no loose scraps arise.
//!
//! `bands` deals the cells out to sheets, by their boxes alone. `plan` tries that in every way and
//! keeps the best, and `outlines` works out the shape of each sheet's cells.

mod bands;
mod outlines;
mod plan;

pub(super) use plan::{most_tiles, plan};
