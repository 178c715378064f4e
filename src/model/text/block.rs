//! Shaped text, placed line by line in a frame.

use std::sync::Arc;

use icu_segmenter::GraphemeClusterSegmenter;
use kurbo::{Affine, Point};
use parley::{Cluster, GlyphRun, Line, PositionedLayoutItem};

use super::blanks::check_for_blanks;
use super::colored::Pictures;
use super::glyphs::{glyphs_of, offsets_of};
use super::hyphens::Hyphen;
use super::icon::Icon;
use super::look::Look;
use super::marks::{Form, Mark, blank_text, paint, part_of};
use super::shaped::{ShapedText, UNITS_PER_EM};
use super::style::TextStyle;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::Font;
use crate::model::frame::{Frame, Glyph, Glyphs, Item, TextRun};

/// Positions in a line that are closer than this, in parley's units, differ only by rounding.
const SAME_POSITION: f32 = 0.01;

/// Lines of text below and right of the origin.
#[derive(Clone, Default)]
pub(crate) struct TextBlock {
    pub frame: Frame,
    /// The width of the longest line, and the height of all lines together.
    pub size: Size,
}

/// What glyphs are drawn from.
#[derive(Clone, Copy)]
pub(super) struct TypeCase<'a> {
    /// The fonts that the text was shaped with.
    pub fonts: &'a [Font],
    pub pictures: &'a Pictures,
    /// The font for blank text.
    pub blank_font: &'a Font,
}

/// Wraps `shaped` within `width`, if there is one, and places the glyphs and icons of its first
/// `count` lines.
pub(super) fn place_lines(
    shaped: &mut ShapedText,
    case: TypeCase,
    style: &TextStyle,
    width: Option<Length>,
    count: usize,
) -> Result<TextBlock> {
    let mut size = shaped.wrap(style.size, width);
    size.height = shaped.height_of(count.min(shaped.line_count()), style.size);

    let frame = paint(marks_of(shaped, case, style, count)?);
    Ok(TextBlock { frame, size })
}

/// What is on the first `count` lines of `shaped`, which has been wrapped.
pub(super) fn marks_of(
    shaped: &ShapedText,
    case: TypeCase,
    style: &TextStyle,
    count: usize,
) -> Result<Vec<Mark>> {
    let mut marks = Vec::new();

    for (line_index, line) in shaped.layout.lines().take(count).enumerate() {
        let placer = LinePlacer {
            shaped,
            case,
            style,
            baseline: style.size.mm() * shaped.baseline(line_index),
            indent: if shaped.layout.is_rtl() {
                0.0
            } else {
                shaped.indent_at(line.text_range().start)
            },
            hyphen: PlacedHyphen::at_end_of(&line, shaped),
        };

        let start = marks.len();
        placer.place(&line, &mut marks)?;
        if !shaped.stretches.is_empty() {
            leave_out_end_spaces(&mut marks[start..]);
        }
    }
    Ok(marks)
}

/// Shortens the reach of the `marks` of one line to its words, so that no underline sticks out.
fn leave_out_end_spaces(marks: &mut [Mark]) {
    let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
    for mark in marks.iter() {
        let words = match &mark.form {
            Form::Picture(..) => mark.reach.clone(),
            Form::Letters(run) => {
                let is_word =
                    |glyph: &Glyph| !glyph.letters.as_str().chars().all(char::is_whitespace);
                let list = &run.glyphs.list;
                let (Some(first), Some(last)) = (
                    list.iter().position(is_word),
                    list.iter().rposition(is_word),
                ) else {
                    continue;
                };
                Mark::letters(part_of(run, first..last + 1), None).reach
            }
        };
        (left, right) = (left.min(words.start), right.max(words.end));
    }

    for mark in marks {
        mark.reach = mark.reach.start.max(left)..mark.reach.end.min(right);
    }
}

/// The hyphen at which a line is broken.
struct PlacedHyphen<'a> {
    hyphen: &'a Hyphen,
    /// Where it begins in its line, in parley's units.
    x: f32,
}

impl<'a> PlacedHyphen<'a> {
    fn at_end_of(line: &Line<'_, ()>, shaped: &'a ShapedText) -> Option<PlacedHyphen<'a>> {
        let hyphen = shaped.hyphens.at_end_of(line)?;
        let x = Cluster::from_byte_index(&shaped.layout, hyphen.offset)?.visual_offset()?;
        Some(PlacedHyphen { hyphen, x })
    }
}

/// Puts the glyphs and icons of one line on their baseline.
struct LinePlacer<'a> {
    shaped: &'a ShapedText,
    case: TypeCase<'a>,
    style: &'a TextStyle,
    /// How far the baseline is below the top of the text, in millimetres.
    baseline: f64,
    /// How far the line is moved to the right, in parley's units.
    indent: f32,
    hyphen: Option<PlacedHyphen<'a>>,
}

impl LinePlacer<'_> {
    fn place(&self, line: &Line<'_, ()>, marks: &mut Vec<Mark>) -> Result<()> {
        let mut last_run = None;

        for item in line.items() {
            match item {
                PositionedLayoutItem::InlineBox(inline_box) => {
                    let icon = &self.shaped.icons[inline_box.id as usize];
                    marks.push(self.icon(icon, self.start_of_item(inline_box.x)));
                }
                PositionedLayoutItem::GlyphRun(part) => {
                    // A run comes in several parts where two styles share a face. It is placed
                    // whole, with its first part.
                    let run = part.run().index();
                    if last_run.replace(run) != Some(run) {
                        self.add_run(&part, marks)?;
                    }
                }
            }
        }

        if let Some(PlacedHyphen { hyphen, x }) = self.hyphen {
            let run = self.run(hyphen.glyphs(), self.on_baseline(x), hyphen.scale);
            self.add_letters(run, self.shaped.look_at(hyphen.offset), &[], marks)?;
        }
        Ok(())
    }

    /// Adds the run that starts with `part`, divided wherever its look changes.
    fn add_run(&self, part: &GlyphRun<'_, ()>, marks: &mut Vec<Mark>) -> Result<()> {
        let glyphs = glyphs_of(part, &self.shaped.text, self.case.fonts)?;
        let scale = part.run().font_size() / UNITS_PER_EM;
        let run = self.run(glyphs, self.start_of_item(part.offset()), scale);
        if self.shaped.stretches.is_empty() && !run.glyphs.font.has_color() {
            return self.add_letters(run, None, &[], marks);
        }

        let offsets = offsets_of(part);
        let looks: Vec<_> = offsets
            .iter()
            .map(|&offset| self.shaped.look_at(offset))
            .collect();
        let mut start = 0;
        for alike in looks.chunk_by(|one, next| one.map(Arc::as_ptr) == next.map(Arc::as_ptr)) {
            let range = start..start + alike.len();
            self.add_letters(
                part_of(&run, range.clone()),
                alike[0],
                &offsets[range],
                marks,
            )?;
            start += alike.len();
        }
        Ok(())
    }

    /// Adds `run` in one `look`. Those of its glyphs that are in colour become pictures. If it has
    /// any such, `offsets` tells where in the text each glyph comes from.
    fn add_letters(
        &self,
        mut run: TextRun,
        look: Option<&Arc<Look>>,
        offsets: &[usize],
        marks: &mut Vec<Mark>,
    ) -> Result<()> {
        run.color = look.and_then(|look| look.color).unwrap_or(run.color);
        let font = run.glyphs.font.clone();
        let picture_of = |glyph| self.case.pictures.glyph(&font, glyph, run.color);
        check_for_blanks(&run.glyphs, |glyph| picture_of(glyph).is_some())?;

        let is_picture = |glyph: &Glyph| !font.has_outlines() || picture_of(glyph.id).is_some();
        if !font.has_color() || !run.glyphs.list.iter().any(is_picture) {
            if !run.glyphs.list.is_empty() {
                marks.push(Mark::letters(run, look.cloned()));
            }
            return Ok(());
        }

        let mut start = 0;
        for cluster in Glyph::clusters(&run.glyphs.list) {
            let part = part_of(&run, start..start + cluster.len());
            let source = offsets
                .get(start)
                .map(|&offset| &self.shaped.text[offset..]);
            start += cluster.len();
            marks.push(if cluster.iter().any(is_picture) {
                self.colored(part, source.unwrap_or_default())
            } else {
                Mark::letters(part, look.cloned())
            });
        }
        Ok(())
    }

    /// The picture of one `cluster` that has glyphs in colour. `source` is the text from there on.
    fn colored(&self, cluster: TextRun, source: &str) -> Mark {
        let font = &cluster.glyphs.font;
        let glyphs = cluster.glyphs.list.iter().map(|glyph| {
            let picture = self.case.pictures.glyph(font, glyph.id, cluster.color);
            let picture = picture.unwrap_or_else(|| {
                Frame::single(Item::filled(font.outline(glyph.id), cluster.color))
            });
            Item::from(picture.shared().moved(glyph.offset()))
        });

        let from_em = Affine::translate(cluster.at.to_vec2()) * Affine::scale(cluster.size.mm());
        let picture = glyphs.collect::<Frame>().group().then(from_em);
        let width = cluster.size * f64::from(cluster.glyphs.width);

        // A glyph has no room for all the characters of a long emoji.
        let held = cluster.text();
        let first_end = GraphemeClusterSegmenter::new()
            .segment_str(source)
            .nth(1)
            .unwrap_or(0);
        let letters = if first_end > held.len() {
            &source[..first_end]
        } else {
            &held
        };
        let text = blank_text(letters, cluster.at, width, self.case.blank_font);

        Mark {
            form: Form::Picture(picture, text),
            ..Mark::letters(cluster, None)
        }
    }

    /// `icon`, scaled to suit the font size and standing on the baseline from `start` on.
    fn icon(&self, icon: &Icon, start: Point) -> Mark {
        let font_size = self.style.size;
        let area = icon.area.scale_from_origin(font_size.mm()) + start.to_vec2();
        let picture = icon.group.clone().then(rect_to_rect(icon.source, area));

        let width = font_size * icon.advance;
        let text = icon
            .letters
            .as_ref()
            .and_then(|letters| blank_text(letters, start, width, self.case.blank_font));
        Mark {
            form: Form::Picture(picture, text),
            reach: start.x..start.x + width.mm(),
            look: None,
            turn: None,
        }
    }

    /// Where the item that parley puts at `x` begins. In writing from right to left the hyphen
    /// stands on the left, and what follows moves aside for it.
    fn start_of_item(&self, x: f32) -> Point {
        match &self.hyphen {
            Some(placed) if x > placed.x - SAME_POSITION => {
                self.on_baseline(x + placed.hyphen.advance * UNITS_PER_EM)
            }
            _ => self.on_baseline(x),
        }
    }

    fn on_baseline(&self, x: f32) -> Point {
        let in_em = f64::from((x + self.indent) / UNITS_PER_EM);
        Point::new(self.style.size.mm() * in_em, self.baseline)
    }

    /// `glyphs` from `start` on, at `scale` times the text's size.
    fn run(&self, glyphs: Glyphs, start: Point, scale: f32) -> TextRun {
        TextRun {
            glyphs: Arc::new(glyphs),
            at: start,
            size: self.style.size * f64::from(scale),
            color: self.style.color,
        }
    }
}
