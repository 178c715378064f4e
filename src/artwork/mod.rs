//! Image files as frames.
//!
//! [`ImageCache`] reads a file, tells its format, and hands it to the loader for bitmaps, SVG or
//! PDF. Each of these gives an [`Artwork`].

mod bitmap;
mod cache;
mod choice;
mod file;
mod format;
mod glyph;
mod loaded;
mod memory;
mod pdf;
mod raster;
mod svg;
mod tint;

pub(crate) use cache::ImageCache;
pub(crate) use choice::ImageChoice;
pub(crate) use glyph::draw_glyph;
pub(crate) use loaded::Artwork;
pub(crate) use memory::ImageMemory;
pub(crate) use pdf::{PageBox, PageChoice};
pub(crate) use svg::{NamedShape, Shapes};
