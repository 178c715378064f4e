//! From characters to placed glyphs.

mod fit;
mod fonts;
mod shape;

pub(crate) use fonts::{Family, FontFiles, Fonts};
pub(crate) use shape::{Align, Block, Span, TextStyle, missing_character};
