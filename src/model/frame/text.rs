//! Text after shaping.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use crate::base::color::Color;
use crate::base::length::Length;
use crate::model::asset::Font;

/// Glyphs on one baseline.
#[derive(Clone)]
pub(crate) struct TextRun {
    pub glyphs: Arc<Glyphs>,
    /// The left end of the baseline.
    pub at: Point,
    pub size: Length,
    pub color: Color,
}

impl TextRun {
    /// A generous box, which needs no look at the font.
    pub fn bounds(&self) -> Rect {
        Rect::new(-0.6, -1.5, f64::from(self.glyphs.width) + 0.6, 0.8)
            .abs()
            .scale_from_origin(self.size.mm())
            + self.at.to_vec2()
    }

    /// A box that holds ordinary letters, and little else.
    pub fn ink(&self) -> Rect {
        Rect::new(-0.1, -1.0, f64::from(self.glyphs.width) + 0.1, 0.3)
            .scale_from_origin(self.size.mm())
            + self.at.to_vec2()
    }

    pub fn outline(&self) -> BezPath {
        let to_frame = Affine::translate(self.at.to_vec2()) * Affine::scale(self.size.mm());
        let placed = |glyph: &Glyph| {
            to_frame
                * Affine::translate(Vec2::new(glyph.x.into(), glyph.y.into()))
                * self.glyphs.font.outline(glyph.id)
        };
        self.glyphs.list.iter().flat_map(placed).collect()
    }

    pub fn text(&self) -> String {
        self.glyphs
            .list
            .iter()
            .map(|glyph| glyph.letters.as_str())
            .collect()
    }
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
        Letters {
            length: length as u8,
            ..letters
        }
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }
}
