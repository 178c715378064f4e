//! From characters to placed glyphs.

mod fonts;
mod shape;

pub(crate) use fonts::{Family, Fonts};
pub(crate) use shape::{Align, Block, Span, TextStyle};
