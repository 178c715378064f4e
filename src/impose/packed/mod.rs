//! Small pieces, such as cards and tokens, side by side on sheets, with their backs.
//!
//! `packing` fills each `sheet` with a `block` of pieces for every component on it: a
//! `grid_block` for plain shapes, and by `nesting` for any others. Pre-cut `stock` has its places already.
//! `pages` then draws each side of those sheets: the faces, with as much `bleed` as they have room for, the
//! `marks` to cut by and the `captions`.

mod bleed;
mod block;
mod captions;
mod diagram;
mod grid_block;
mod marks;
mod nesting;
mod packing;
mod pages;
mod piece_marks;
mod placed;
mod sheet;
mod stock;

pub(super) use pages::{pages, pages_on_stock};
