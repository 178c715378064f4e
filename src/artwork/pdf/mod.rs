//! A page of a PDF as artwork.
//!
//! A home PDF gets the page itself, which lopdf copies. Every other output gets a frame that hayro
//! reads from the page.

mod convert;
mod load;
mod recorder;

pub(super) use load::load;
