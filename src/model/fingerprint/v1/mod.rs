//! Version 1 of the fingerprints. PDFs hold these numbers, so nothing here may change its result:
//! every printed sheet would count as changed. A better way to hash is a new version beside this.
//!
//! The version has its own constants, rounding and codes for colours and strokes, even where other
//! code has the like, so that the other code is free to change. From outside it takes only the
//! drawing: the items, their bounds, and the ids of fonts, bitmaps and PDF pages.

mod area;
mod area_shape;
mod codes;
mod mix;
mod printed;
mod whole;

pub(super) use area::of_area;
pub(super) use printed::{of_piece, of_sheet};
pub(crate) use whole::{of_frame, of_gradient};
