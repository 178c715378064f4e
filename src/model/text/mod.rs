//! From characters to placed glyphs.
//!
//! [`Fonts`] is the way in. It looks up the faces for a text in its table of families, and has a
//! shaper turn the text's spans into glyphs. These are broken into lines, at a smaller size if need
//! be, and placed in a frame.

mod arc;
mod blanks;
mod block;
mod colored;
mod emoji;
mod family;
mod fit;
mod font_files;
mod font_style;
mod fonts;
mod glyphs;
mod hyphens;
mod icon;
mod icon_breaks;
mod language;
mod look;
mod marks;
pub(crate) mod markup;
mod passage;
mod scripts;
mod shaped;
mod shaper;
mod span;
mod style;
mod syllables;

pub(crate) use arc::ArcEdge;
pub(crate) use blanks::missing_character;
pub(crate) use block::TextBlock;
pub(crate) use fit::{Fitted, Fitter, SMALLEST_SCALE, TextRoom, largest_scale};
pub(crate) use font_files::FontFiles;
pub(crate) use font_style::Weight;
pub(crate) use fonts::Fonts;
pub(crate) use icon::Icon;
pub(crate) use language::{Direction, Language};
pub(crate) use look::{Look, Shadow};
pub(crate) use passage::Passage;
pub(crate) use span::Span;
pub(crate) use style::{Align, TextStyle};
pub(crate) use syllables::Syllables;
