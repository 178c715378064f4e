//! Fonts and images, as loaded from files.

mod font;

pub(crate) use font::Font;
