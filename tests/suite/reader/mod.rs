//! Reads a PDF back with lopdf, sharing no code with what wrote it.
//!
//! Positions are millimetres from the top left corner of the page.

mod content;
mod font;
mod objects;
mod page;
mod pdf;

pub use objects::follow;
pub use page::{Glyph, MM_PER_POINT, Page, Path, Text, bounds, dimensions, sides};
pub use pdf::Pdf;
