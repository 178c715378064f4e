//! A text that is shaped once, and then measured and placed as often as its layout needs.

use std::sync::Arc;

use kurbo::Rect;

use super::arc::{ArcEdge, Bow};
use super::block::{TextBlock, TypeCase, marks_of, place_lines};
use super::colored::Pictures;
use super::fit::Fitter;
use super::marks::paint;
use super::shaped::ShapedText;
use super::span::{Span, spans_after};
use super::style::{Align, TextStyle};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::model::asset::Font;
use crate::model::frame::Frame;

/// A text with its glyphs chosen. Its size and its width are still open.
pub(crate) struct Passage {
    shaped: ShapedText,
    case: OwnedCase,
    spans: Vec<Span>,
    style: TextStyle,
}

/// The parts of a [`TypeCase`], to keep.
pub(super) struct OwnedCase {
    pub fonts: Vec<Font>,
    pub pictures: Arc<Pictures>,
    pub blank_font: Font,
}

impl OwnedCase {
    fn borrowed(&self) -> TypeCase<'_> {
        TypeCase {
            fonts: &self.fonts,
            pictures: &self.pictures,
            blank_font: &self.blank_font,
        }
    }
}

/// A text that is divided between two lines.
pub(crate) struct Division {
    pub first_lines: TextBlock,
    pub rest: Vec<Span>,
}

impl Passage {
    pub(super) fn new(
        shaped: ShapedText,
        case: OwnedCase,
        spans: Vec<Span>,
        style: TextStyle,
    ) -> Passage {
        Passage {
            shaped,
            case,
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

    /// The height of its first `count` lines, as they were last measured.
    pub fn height_of(&self, count: usize, font_size: Length) -> Length {
        self.shaped
            .height_of(count.min(self.shaped.line_count()), font_size)
    }

    /// The side that its lines start on.
    pub fn start(&self) -> Align {
        if self.style.starts_right() {
            Align::Right
        } else {
            Align::Left
        }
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

    pub fn line_count(&mut self, font_size: Length, width: Option<Length>) -> usize {
        self.shaped.wrap(font_size, width);
        self.shaped.line_count()
    }

    /// How many of its lines there is room for at the smallest size, if there is for any.
    pub fn fitting_lines(&mut self, fitter: &Fitter) -> Option<usize> {
        let room = fitter.room;
        let needed = self.measure(fitter.smallest, room.width);
        if room.width.is_some_and(|width| !needed.width.fits(width)) {
            return None;
        }

        let height = room.height?;
        let counts = 1..=self
            .shaped
            .line_count()
            .min(room.max_lines.unwrap_or(usize::MAX));
        counts
            .take_while(|&count| self.height_of(count, fitter.smallest).fits(height))
            .last()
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
        place_lines(
            &mut self.shaped,
            self.case.borrowed(),
            &style,
            Some(width),
            count,
        )
    }

    /// How long a line along this `edge` of the ellipse in `area` can be. It keeps an em from its
    /// own start.
    pub fn room_on_arc(&mut self, font_size: Length, area: Rect, edge: ArcEdge) -> Length {
        let bow = self.bow(font_size, area, edge);
        bow.map_or(Length::ZERO, |bow| bow.length() - font_size)
    }

    /// Its one line, bent along this `edge` of the ellipse in `area`.
    pub fn place_on_arc(&mut self, font_size: Length, area: Rect, edge: ArcEdge) -> Result<Frame> {
        self.align(Align::Left);
        let width = self.measure(font_size, None).width;
        let style = TextStyle {
            size: font_size,
            ..self.style.clone()
        };

        let marks = marks_of(&self.shaped, self.case.borrowed(), &style, 1)?;
        Ok(paint(match self.bow(font_size, area, edge) {
            Some(bow) => bow.bend(marks, width),
            None => marks,
        }))
    }

    fn bow(&mut self, font_size: Length, area: Rect, edge: ArcEdge) -> Option<Bow> {
        let height = self.measure(font_size, None).height;
        Bow::new(
            area,
            edge,
            font_size,
            font_size * self.shaped.baseline(0),
            height,
        )
    }

    /// Where the text goes on after any empty lines at `offset`.
    fn start_of_words(&self, offset: usize) -> usize {
        let text = &self.shaped.text;
        text.len() - text[offset..].trim_start_matches('\n').len()
    }
}
