//! Shaped text, placed line by line in a frame.

use std::sync::Arc;

use kurbo::Point;
use parley::PositionedLayoutItem;

use super::glyphs::glyphs_of;
use super::shaped::{ShapedText, UNITS_PER_EM};
use super::span::Icon;
use super::style::TextStyle;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::Font;
use crate::model::frame::{Frame, Item, TextRun};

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
    let size = shaped.wrap(style.size, width);
    let em = style.size.mm();

    let mut items = Vec::new();
    for (line_index, line) in shaped.layout.lines().enumerate() {
        let baseline = em * shaped.baseline(line_index);
        let on_baseline = |units: f32| Point::new(em * f64::from(units / UNITS_PER_EM), baseline);

        for item in line.items() {
            match item {
                PositionedLayoutItem::InlineBox(inline_box) => {
                    let icon = &shaped.icons[inline_box.id as usize];
                    items.push(place_icon(icon, on_baseline(inline_box.x), style.size));
                }
                PositionedLayoutItem::GlyphRun(run) => {
                    let glyphs = glyphs_of(&run, &shaped.text, fonts)?;
                    if glyphs.list.is_empty() || !style.color.is_visible() {
                        continue;
                    }

                    items.push(Item::Text(TextRun {
                        glyphs: Arc::new(glyphs),
                        at: on_baseline(run.offset()),
                        size: style.size,
                        color: style.color,
                    }));
                }
            }
        }
    }

    let frame = Frame::new(items);
    Ok(TextBlock { frame, size })
}

/// `icon`, scaled to suit `font_size` and standing on the baseline from `start` on.
fn place_icon(icon: &Icon, start: Point, font_size: Length) -> Item {
    let area = icon.area().scale_from_origin(font_size.mm()) + start.to_vec2();
    let transform = rect_to_rect(icon.size.rect(), area);
    icon.group.clone().then(transform).into()
}
