//! A page of a PDF as artwork.
//!
//! A file is opened once, and its layers and annotations are set as they print (`source`). A home
//! PDF then gets the page itself, which lopdf copies. Every other output gets a frame that hayro
//! reads from the page.

mod annotations;
mod boxes;
mod colors;
mod convert;
mod gradient;
mod layers;
mod load;
mod objects;
mod recorder;
mod source;
mod strokes;

pub(crate) use boxes::{PageBox, PageChoice};
pub(super) use load::load;
pub(super) use source::PdfSource;
