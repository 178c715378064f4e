//! An SVG file as artwork.
//!
//! What usvg would leave out without a word is looked for first, and refused. usvg then resolves
//! the file into a tree, calling back for its images and fonts, and that tree becomes a frame.

mod colors;
mod convert;
mod findings;
mod fonts;
mod geometry;
mod images;
mod load;
mod paths;
mod unsupported;

pub(super) use load::{load, unzipped};
