//! From characters to placed glyphs.

mod fit;
mod fonts;
pub(crate) mod markup;
mod shape;

pub(crate) use fonts::{Family, FontFiles, Fonts};
pub(crate) use shape::{Align, Icon, Span, TextBlock, TextStyle, missing_character};
