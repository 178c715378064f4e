//! A text that is shaped once, and then measured and placed as often as its layout needs.

use super::block::{TextBlock, place_first_lines};
use super::fit::Fitter;
use super::shaped::ShapedText;
use super::span::{Span, spans_after};
use super::style::{Align, TextStyle};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::model::asset::Font;

/// A text with its glyphs chosen. Its size and its width are still open.
pub(crate) struct Passage {
    shaped: ShapedText,
    /// The fonts that it was shaped with.
    fonts: Vec<Font>,
    spans: Vec<Span>,
    style: TextStyle,
}

/// A text that is divided between two lines.
pub(crate) struct Division {
    pub first_lines: TextBlock,
    pub rest: Vec<Span>,
}

impl Passage {
    pub(super) fn new(
        shaped: ShapedText,
        fonts: Vec<Font>,
        spans: Vec<Span>,
        style: TextStyle,
    ) -> Passage {
        Passage {
            shaped,
            fonts,
            spans,
            style,
        }
    }

    /// The font size that its style asks for.
    pub fn full_size(&self) -> Length {
        self.style.size
    }

    /// The distance from baseline to baseline at `font_size`.
    pub fn line_pitch(&self, font_size: Length) -> Length {
        font_size * self.style.line_height
    }

    pub fn align(&mut self, align: Align) {
        if align != self.style.align {
            self.style.align = align;
            self.shaped.align(align);
        }
    }

    /// The largest size that `fitter` allows, if the text fits at any.
    pub fn fitting_size(&mut self, fitter: &Fitter) -> Option<Length> {
        fitter.font_size(&mut self.shaped)
    }

    /// The size that its lines take, when they are wrapped within `width`.
    pub fn measure(&mut self, font_size: Length, width: Option<Length>) -> Size {
        self.shaped.wrap(font_size, width)
    }

    pub fn line_count(&mut self, font_size: Length, width: Length) -> usize {
        self.shaped.wrap(font_size, Some(width));
        self.shaped.line_count()
    }

    /// How many of its lines there is room for at the smallest size, if there is for any.
    pub fn fitting_lines(&mut self, fitter: &Fitter) -> Option<usize> {
        let room = fitter.room;
        let needed = self.measure(fitter.smallest, room.width);
        if room.width.is_some_and(|width| !needed.width.fits(width)) {
            return None;
        }

        let lines = (room.height? + Length::TOLERANCE) / self.line_pitch(fitter.smallest);
        let count = (lines as usize).min(room.max_lines.unwrap_or(usize::MAX));
        (count > 0).then_some(count)
    }

    /// All its lines, wrapped and aligned within `width`.
    pub fn place(&mut self, font_size: Length, width: Length) -> Result<TextBlock> {
        self.place_first(usize::MAX, font_size, width)
    }

    /// Places the first `count` lines just as they are in the whole text, and gives the rest.
    pub fn divide(&mut self, count: usize, font_size: Length, width: Length) -> Result<Division> {
        let first_lines = self.place_first(count, font_size, width)?;

        let rest = match self.shaped.layout.get(count) {
            Some(line) => spans_after(&self.spans, self.start_of_words(line.text_range().start)),
            None => Vec::new(),
        };
        Ok(Division { first_lines, rest })
    }

    fn place_first(&mut self, count: usize, font_size: Length, width: Length) -> Result<TextBlock> {
        let style = TextStyle {
            size: font_size,
            ..self.style.clone()
        };
        place_first_lines(&mut self.shaped, &self.fonts, &style, Some(width), count)
    }

    /// Where the text goes on after any empty lines at `offset`.
    fn start_of_words(&self, offset: usize) -> usize {
        let text = &self.shaped.text;
        text.len() - text[offset..].trim_start_matches('\n').len()
    }
}
