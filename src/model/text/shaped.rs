//! Text that has its glyphs, and can be broken into lines at any size.

use std::sync::Arc;

use parley::{Alignment, AlignmentOptions, BreakReason, Layout};

use super::hyphens::Hyphens;
use super::icon::Icon;
use super::look::Look;
use super::span::Span;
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
    /// Its spans, unless all are plain.
    pub stretches: Vec<Stretch>,
    /// The room that is added after each line ending, in em.
    pub paragraph_spacing: f64,
    /// For each line, how much room it and those above it add to the usual, in em. It is empty if
    /// no line can add any.
    pub added_room: Vec<AddedRoom>,
    /// The distance from baseline to baseline, in em.
    pub line_height: f64,
    /// The height of capitals in the font that the text asks for, in em.
    pub cap_height: f64,
    pub line_breaks: LineBreaks,
    /// The length of the longest line when they were last broken, in parley's units.
    pub longest_line: f32,
}

/// What placing needs to know of one span.
#[derive(Clone)]
pub(super) struct Stretch {
    /// Where it starts in the text, in bytes.
    start: usize,
    look: Option<Arc<Look>>,
    /// The indent of a line that starts with it, in em.
    indent: f64,
    /// The height of a line that holds it, as a multiple of the usual.
    height: f64,
}

impl Stretch {
    /// One for each of `spans`, or none if they are all plain.
    pub fn of(spans: &[Span], line_height: f64) -> Vec<Stretch> {
        let height_of = |span: &Span| {
            let of_icon = span
                .icon
                .as_ref()
                .map_or(0.0, |icon| icon.line_height / line_height);
            span.look().scale.unwrap_or(1.0).max(of_icon).max(1.0)
        };
        if spans
            .iter()
            .all(|span| span.look.is_none() && span.indent == 0.0 && height_of(span) == 1.0)
        {
            return Vec::new();
        }

        let mut end = 0;
        let stretches = spans.iter().map(|span| {
            end += span.text.len();
            Stretch {
                start: end - span.text.len(),
                look: span.look.clone(),
                indent: span.indent,
                height: height_of(span),
            }
        });
        stretches.collect()
    }
}

/// The room that is added above one line's baseline, and above its foot.
#[derive(Clone, Copy, Default)]
pub(super) struct AddedRoom {
    to_baseline: f64,
    to_foot: f64,
}

/// The position of the one of `stretches` that holds the byte at `offset`.
fn position_at(stretches: &[Stretch], offset: usize) -> usize {
    stretches
        .partition_point(|stretch| stretch.start <= offset)
        .saturating_sub(1)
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
            self.added_room = self.measure_added_room();
        }

        Size::new(
            font_size * f64::from(self.longest_line / UNITS_PER_EM),
            self.height_of(self.line_count(), font_size),
        )
    }

    /// The height of the first `count` lines.
    pub fn height_of(&self, count: usize, font_size: Length) -> Length {
        let added = count
            .checked_sub(1)
            .and_then(|last| self.added_room.get(last));
        font_size * self.line_height * count as f64
            + font_size * added.map_or(0.0, |room| room.to_foot)
    }

    /// The look of the text at a byte `offset`, unless that is plain.
    pub fn look_at(&self, offset: usize) -> Option<&Arc<Look>> {
        self.stretches
            .get(position_at(&self.stretches, offset))?
            .look
            .as_ref()
    }

    /// How far a line that starts at a byte `offset` is indented, in parley's units.
    pub fn indent_at(&self, offset: usize) -> f32 {
        indent_at(&self.stretches, offset)
    }

    fn measure_added_room(&self) -> Vec<AddedRoom> {
        if self.stretches.is_empty() && self.paragraph_spacing == 0.0 {
            return Vec::new();
        }

        let mut above = 0.0;
        let rooms = self.layout.lines().map(|line| {
            let range = line.text_range();
            let stretches = self
                .stretches
                .iter()
                .skip(position_at(&self.stretches, range.start));
            let on_line = stretches.take_while(|stretch| stretch.start < range.end);
            let growth = on_line.map(|stretch| stretch.height).fold(1.0, f64::max) - 1.0;

            let room = AddedRoom {
                to_baseline: above + growth * (self.line_height + self.cap_height / 2.0) / 2.0,
                to_foot: above + growth * self.line_height,
            };
            above = room.to_foot;
            if line.break_reason() == BreakReason::Explicit {
                above += self.paragraph_spacing;
            }
            room
        });
        rooms.collect()
    }

    /// Breaks the lines at `measure`, and gives the length of the longest.
    fn break_lines(&mut self, measure: Option<f32>) -> f32 {
        let has_indents = self.stretches.iter().any(|stretch| stretch.indent > 0.0);
        if let Some(measure) = measure
            && (has_indents || !self.hyphens.is_empty())
        {
            let indent_at = |offset| indent_at(&self.stretches, offset);
            return self
                .hyphens
                .break_lines(&mut self.layout, measure, indent_at);
        }

        self.layout.break_all_lines(measure);
        self.layout.width()
    }

    /// How far below the top of the text a line has its baseline, in em. Capitals are centred in
    /// their line, whichever fonts it happens to hold.
    pub fn baseline(&self, line_index: usize) -> f64 {
        let added = self
            .added_room
            .get(line_index)
            .map_or(0.0, |room| room.to_baseline);
        (line_index as f64 + 0.5) * self.line_height + self.cap_height / 2.0 + added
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

fn indent_at(stretches: &[Stretch], offset: usize) -> f32 {
    let stretch = stretches.get(position_at(stretches, offset));
    stretch.map_or(0.0, |stretch| stretch.indent as f32 * UNITS_PER_EM)
}
