//! A piece that has sheets to itself, such as a board, divided among as many as it needs.
//!
//! `plan` divides the piece into tiles, with `straight` seams or along its `cells`. `pages` then
//! puts each tile on a `sheet`, with the `lines` and `captions` that say how to assemble them, and
//! can add a `guide`, and a `back` to each.

mod alternatives;
mod arrangement;
mod artwork;
mod back;
mod banding;
mod captions;
mod cells;
mod count;
mod guide;
mod lines;
mod name;
mod pages;
mod plan;
mod request;
mod sheet;
mod straight;
mod tab;
mod tile;

pub(super) use alternatives::{Alternatives, alternatives};
pub(crate) use count::Counting;
pub(super) use count::fits_on_sheets;
pub(super) use pages::{pages, sheet_count};
pub(crate) use sheet::OVERHANG;
