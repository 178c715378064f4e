//! From characters to placed glyphs.
//!
//! [`Fonts`] is the way in. It looks up the faces for a text in its table of families, and has a
//! shaper turn the text's spans into glyphs. These are broken into lines, at a smaller size if need
//! be, and placed in a frame.

mod blanks;
mod block;
mod family;
mod fit;
mod font_files;
mod font_style;
mod fonts;
mod glyphs;
mod hyphens;
mod icon_breaks;
pub(crate) mod markup;
mod passage;
mod shaped;
mod shaper;
mod span;
mod style;

pub(crate) use blanks::missing_character;
pub(crate) use block::TextBlock;
pub(crate) use fit::{Fitted, Fitter, SMALLEST_SCALE, TextRoom, largest_scale};
pub(crate) use font_files::FontFiles;
pub(crate) use fonts::Fonts;
pub(crate) use passage::Passage;
pub(crate) use span::{Icon, Span};
pub(crate) use style::{Align, TextStyle};
