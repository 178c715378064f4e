//! Glyphs in colour: layers of outlines, SVG drawings and bitmaps.

mod bitmap;
mod blend;
mod brush;
mod layers;
mod pictures;

pub(crate) use pictures::DrawSvg;
pub(super) use pictures::Pictures;
