//! Text that has its glyphs, and can be broken into lines at any size.

use parley::{Alignment, AlignmentOptions, Layout};

use super::hyphens::Hyphens;
use super::span::Icon;
use super::style::Align;
use crate::base::length::{Length, Size};

/// Text is shaped at this size and scaled, so that wrapping does not depend on rounding.
pub(super) const UNITS_PER_EM: f32 = 64.0;

/// Lines may be this many units too long, so that text which fits exactly is not wrapped by
/// rounding.
const WRAP_TOLERANCE: f32 = 0.001;

/// parley's layout of a text, with what is needed to draw it.
#[derive(Clone)]
pub(super) struct ShapedText {
    pub layout: Layout<()>,
    pub text: String,
    /// The icons, each at the position that its inline box has as an id.
    pub icons: Vec<Icon>,
    pub hyphens: Hyphens,
    /// The distance from baseline to baseline, in em.
    pub line_height: f64,
    /// The height of capitals in the font that the text asks for, in em.
    pub cap_height: f64,
    pub line_breaks: LineBreaks,
    /// The length of the longest line when they were last broken, in parley's units.
    pub longest_line: f32,
}

/// How the lines of a layout were last broken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineBreaks {
    /// They have still to be broken.
    Pending,
    /// They are broken only where the text has a line ending.
    AsWritten,
    /// They are wrapped to this many units.
    Within(f32),
}

impl ShapedText {
    /// Sets the alignment, which takes effect at the next [`wrap`](Self::wrap).
    pub fn align(&mut self, align: Align) {
        let alignment = match align {
            Align::Left => Alignment::Left,
            Align::Center => Alignment::Center,
            Align::Right => Alignment::Right,
            Align::Justify => Alignment::Justify,
        };

        self.layout
            .set_alignment(alignment, AlignmentOptions::default());
        self.line_breaks = LineBreaks::Pending;
    }

    /// Breaks the text into lines no longer than `width`, and gives the size that they take.
    pub fn wrap(&mut self, font_size: Length, width: Option<Length>) -> Size {
        let measure = width.map(|width| (width / font_size) as f32 * UNITS_PER_EM + WRAP_TOLERANCE);
        let line_breaks = measure.map_or(LineBreaks::AsWritten, LineBreaks::Within);
        if self.line_breaks != line_breaks {
            self.longest_line = self.break_lines(measure);
            self.line_breaks = line_breaks;
        }

        Size::new(
            font_size * f64::from(self.longest_line / UNITS_PER_EM),
            font_size * self.line_height * self.line_count() as f64,
        )
    }

    /// Breaks the lines at `measure`, and gives the length of the longest.
    fn break_lines(&mut self, measure: Option<f32>) -> f32 {
        if let Some(measure) = measure
            && !self.hyphens.is_empty()
        {
            return self.hyphens.break_lines(&mut self.layout, measure);
        }

        self.layout.break_all_lines(measure);
        self.layout.width()
    }

    /// How far below the top of the text a line has its baseline, in em. Capitals are centred in
    /// their line, whichever fonts it happens to hold.
    pub fn baseline(&self, line_index: usize) -> f64 {
        (line_index as f64 + 0.5) * self.line_height + self.cap_height / 2.0
    }

    /// An empty text takes no room, although parley gives it a line.
    pub fn line_count(&self) -> usize {
        if self.text.is_empty() {
            0
        } else {
            self.layout.len()
        }
    }
}
