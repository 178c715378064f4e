//! Text after shaping.

use std::sync::Arc;

use kurbo::Point;

use crate::asset::Font;
use crate::color::Color;
use crate::length::Length;

/// Glyphs on one baseline.
#[derive(Clone)]
pub(crate) struct Run {
    pub glyphs: Arc<Glyphs>,
    /// The left end of the baseline.
    pub at: Point,
    pub size: Length,
    pub color: Color,
}

/// Measured in em, so that one shaping serves every size and place.
pub(crate) struct Glyphs {
    pub font: Font,
    pub list: Vec<Glyph>,
    pub width: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub id: u16,
    pub x: f32,
    /// Down from the baseline.
    pub y: f32,
    pub letters: Letters,
}

/// The characters that a glyph stands for when it is copied: one, a ligature's several, or none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Letters {
    length: u8,
    bytes: [u8; 17],
}

impl Letters {
    pub fn new(text: &str) -> Letters {
        let mut letters = Letters::default();
        let length = text.floor_char_boundary(letters.bytes.len());
        letters.bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
        Letters { length: length as u8, ..letters }
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }
}
