//! Small pieces, such as cards and tokens, side by side on sheets, with their backs.
//!
//! `packing` fills each `sheet` with a `block` of pieces for every component on it. `pages` then
//! draws each side of those sheets: the faces, with as much `bleed` as they have room for, the
//! `marks` to cut by and the `captions`.

mod bleed;
mod block;
mod captions;
mod marks;
mod packing;
mod pages;
mod sheet;

pub(super) use pages::pages;
