//! SVG, sized in millimetres.
//!
//! Letters are outlines, so that no font is needed. The words lie over them unseen, to be found
//! and copied.

mod picture;
mod style;
mod writer;

pub(crate) use writer::write;
