//! Version 2 of the fingerprints. PDFs hold these numbers, so nothing here may change its result
//! for what can be drawn today. A new kind of ink may be added, as no stored PDF has any.
//!
//! A drawing is taken as the *marks* that it makes on the piece, in the order of painting: each
//! fill, stroke, glyph and picture, where it ends up, to a hundredth of a millimetre. Marks outside
//! the area in question are left out, and so are the parts of a fill or stroke that lie outside it.
//!
//! So the drawing code is free to change how it nests groups and shares out their transforms, which
//! frames it shares, how it splits text into runs, where a closed path starts and which way it
//! runs, and what it draws beyond a sheet. It is not free to join, split or reorder shapes, or to
//! change the ids of fonts, bitmaps and PDF pages.

mod fill;
mod hash;
mod marks;
mod paint;
mod path;
mod printed;
mod stroke;
#[cfg(test)]
mod tests;

pub(crate) use marks::of_area;
pub(crate) use printed::of_two_sides;
pub(super) use printed::{of_piece, of_sheet};
