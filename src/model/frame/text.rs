//! Text after shaping.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use crate::base::color::Color;
use crate::base::length::Length;
use crate::model::asset::Font;

const LETTER_REACH: Reach = Reach {
    above: 1.0,
    below: 0.3,
    beside: 0.1,
};
const SWASH_REACH: Reach = Reach {
    above: 1.5,
    below: 0.8,
    beside: 0.6,
};

/// How far ink may lie from a baseline, in em.
struct Reach {
    above: f64,
    below: f64,
    beside: f64,
}

/// Glyphs on one baseline.
#[derive(Clone)]
pub(crate) struct TextRun {
    pub glyphs: Arc<Glyphs>,
    /// The left end of the baseline.
    pub at: Point,
    /// The font size, which is the length of an em.
    pub size: Length,
    pub color: Color,
}

impl TextRun {
    /// The same text in another colour.
    pub fn with_color(&self, color: Color) -> TextRun {
        TextRun {
            color,
            ..self.clone()
        }
    }

    /// A box with room for swashes and stacked accents, which needs no look at the font.
    pub fn bounds(&self) -> Rect {
        self.place(self.em_box(SWASH_REACH).abs())
    }

    /// A box that holds ordinary letters, and little else.
    pub fn ink(&self) -> Rect {
        self.place(self.em_box(LETTER_REACH))
    }

    /// The box that lies `reach` round the baseline, in em from its left end.
    fn em_box(&self, reach: Reach) -> Rect {
        let right = f64::from(self.glyphs.width) + reach.beside;
        Rect::new(-reach.beside, -reach.above, right, reach.below)
    }

    /// Takes a box in em, measured from the left end of the baseline, to the frame's coordinates.
    fn place(&self, em_box: Rect) -> Rect {
        em_box.scale_from_origin(self.size.mm()) + self.at.to_vec2()
    }

    /// The shapes of all its glyphs, in the frame's coordinates.
    pub fn outline(&self) -> BezPath {
        let to_frame = Affine::translate(self.at.to_vec2()) * Affine::scale(self.size.mm());

        let mut outline = BezPath::new();
        for glyph in &self.glyphs.list {
            let placement = to_frame * Affine::translate(glyph.offset());
            outline.extend(placement * self.glyphs.font.outline(glyph.id));
        }
        outline
    }

    /// Whether it prints anything. The text behind an emoji does not.
    pub fn has_ink(&self) -> bool {
        self.glyphs
            .list
            .iter()
            .any(|glyph| self.glyphs.font.has_ink(glyph.id))
    }

    /// The characters that it stands for.
    pub fn text(&self) -> String {
        let glyphs = self.glyphs.list.iter();
        glyphs.map(|glyph| glyph.letters.as_str()).collect()
    }
}

/// Shaped glyphs of one font. They are measured in em, so one shaping serves every size and place.
pub(crate) struct Glyphs {
    pub font: Font,
    pub list: Vec<Glyph>,
    pub width: f32,
}

/// One glyph, and its position in its run.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    /// Its number in the font.
    pub id: u16,
    /// How far it lies from the left end of the run.
    pub x: f32,
    /// How far it lies below the baseline.
    pub y: f32,
    pub letters: Letters,
}

impl Glyph {
    /// `glyphs` in groups that each stand for the letters of their first, as a letter and its accent
    /// do.
    pub fn clusters(glyphs: &[Glyph]) -> impl Iterator<Item = &[Glyph]> {
        glyphs.chunk_by(|_, next| next.letters.is_empty())
    }

    /// The step from the left end of the baseline to the glyph, in em.
    pub fn offset(&self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into())
    }
}

/// The characters that a glyph stands for when it is copied: one, a ligature's several, or none.
/// They are held in place, so that a glyph needs no allocation.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Letters {
    length: u8,
    bytes: [u8; Letters::CAPACITY],
}

impl Letters {
    /// The room in bytes, which is what a [`Glyph`] of 28 bytes has left.
    const CAPACITY: usize = 17;

    /// Keeps as many whole characters of `text` as there is room for.
    pub fn new(text: &str) -> Letters {
        let length = Letters::fitting_length(text);

        let mut bytes = [0; Letters::CAPACITY];
        bytes[..length].copy_from_slice(&text.as_bytes()[..length]);

        Letters {
            length: length as u8,
            bytes,
        }
    }

    /// How many bytes of `text` there is room for.
    pub fn fitting_length(text: &str) -> usize {
        text.floor_char_boundary(Letters::CAPACITY)
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn as_str(&self) -> &str {
        let bytes = &self.bytes[..usize::from(self.length)];
        str::from_utf8(bytes).unwrap_or_default()
    }
}
