//! Shaped text, placed line by line in a frame.

use std::sync::Arc;

use kurbo::Point;
use parley::{Cluster, Line, PositionedLayoutItem};

use super::glyphs::glyphs_of;
use super::hyphens::Hyphen;
use super::shaped::{ShapedText, UNITS_PER_EM};
use super::span::Icon;
use super::style::TextStyle;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::Font;
use crate::model::frame::{Frame, Glyphs, Item, TextRun};

/// Positions in a line that are closer than this, in parley's units, differ only by rounding.
const SAME_POSITION: f32 = 0.01;

/// Lines of text below and right of the origin.
#[derive(Clone, Default)]
pub(crate) struct TextBlock {
    pub frame: Frame,
    /// The width of the longest line, and the height of all lines together.
    pub size: Size,
}

/// Wraps `shaped` within `width`, if there is one, and places its glyphs and icons. `fonts` are
/// those that it was shaped with.
pub(super) fn place_lines(
    shaped: &mut ShapedText,
    fonts: &[Font],
    style: &TextStyle,
    width: Option<Length>,
) -> Result<TextBlock> {
    place_first_lines(shaped, fonts, style, width, usize::MAX)
}

/// Like [`place_lines`], but leaves out all lines after the first `count`.
pub(super) fn place_first_lines(
    shaped: &mut ShapedText,
    fonts: &[Font],
    style: &TextStyle,
    width: Option<Length>,
    count: usize,
) -> Result<TextBlock> {
    let mut size = shaped.wrap(style.size, width);
    if count < shaped.line_count() {
        size.height = style.size * style.line_height * count as f64;
    }

    let mut items = Vec::new();
    for (line_index, line) in shaped.layout.lines().take(count).enumerate() {
        let placer = LinePlacer {
            shaped,
            style,
            baseline: style.size.mm() * shaped.baseline(line_index),
            hyphen: PlacedHyphen::at_end_of(&line, shaped),
        };
        placer.place(&line, fonts, &mut items)?;
    }

    let frame = Frame::new(items);
    Ok(TextBlock { frame, size })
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
    style: &'a TextStyle,
    /// How far the baseline is below the top of the text, in millimetres.
    baseline: f64,
    hyphen: Option<PlacedHyphen<'a>>,
}

impl LinePlacer<'_> {
    fn place(&self, line: &Line<'_, ()>, fonts: &[Font], items: &mut Vec<Item>) -> Result<()> {
        let mut last_run = None;

        for item in line.items() {
            match item {
                PositionedLayoutItem::InlineBox(inline_box) => {
                    let icon = &self.shaped.icons[inline_box.id as usize];
                    let start = self.start_of_item(inline_box.x);
                    items.push(place_icon(icon, start, self.style.size));
                }
                PositionedLayoutItem::GlyphRun(part) => {
                    // A run comes in several parts where two styles share a face. It is placed
                    // whole, with its first part.
                    let run = part.run().index();
                    if last_run.replace(run) == Some(run) {
                        continue;
                    }

                    let glyphs = glyphs_of(&part, &self.shaped.text, fonts)?;
                    items.extend(self.text(glyphs, self.start_of_item(part.offset())));
                }
            }
        }

        if let Some(placed) = &self.hyphen {
            items.extend(self.text(placed.hyphen.glyphs(), self.on_baseline(placed.x)));
        }
        Ok(())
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
        let in_em = f64::from(x / UNITS_PER_EM);
        Point::new(self.style.size.mm() * in_em, self.baseline)
    }

    /// The item that shows `glyphs` from `start` on, if there is anything to show.
    fn text(&self, glyphs: Glyphs, start: Point) -> Option<Item> {
        if glyphs.list.is_empty() || !self.style.color.is_visible() {
            return None;
        }

        Some(Item::Text(TextRun {
            glyphs: Arc::new(glyphs),
            at: start,
            size: self.style.size,
            color: self.style.color,
        }))
    }
}

/// `icon`, scaled to suit `font_size` and standing on the baseline from `start` on.
fn place_icon(icon: &Icon, start: Point, font_size: Length) -> Item {
    let area = icon.area().scale_from_origin(font_size.mm()) + start.to_vec2();
    let transform = rect_to_rect(icon.size.rect(), area);
    icon.group.clone().then(transform).into()
}
