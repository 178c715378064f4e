//! The pictures of coloured glyphs and of emoji, each of which is made once.

use std::io::{Read, read_to_string};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use flate2::read::GzDecoder;
use kurbo::Rect;
use rustc_hash::FxHashMap;
use skrifa::raw::TableProvider;

use super::bitmap::bitmap_glyph;
use super::layers::layered_glyph;
use crate::base::color::Color;
use crate::base::limits;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Font, units_per_em};
use crate::model::frame::{Frame, Group};

/// Turns an SVG file into a group, and gives the box of its page there.
pub(crate) type DrawSvg = fn(svg: &str) -> Option<(Group, Rect)>;

/// The part of the plane that a glyph's drawing is taken from, in em.
const DRAWING_AREA: Rect = Rect::new(-1.0, -2.0, 4.0, 1.0);

/// A font, one of its glyphs, and the colour of the text, which a glyph may take up.
type GlyphKey = (u64, u16, [u32; 6]);

#[derive(Default)]
pub(crate) struct Pictures {
    /// Without this, no SVG is drawn.
    draw_svg: Option<DrawSvg>,
    glyphs: Mutex<FxHashMap<GlyphKey, Option<Frame>>>,
    /// By the address of their files.
    emoji: Mutex<FxHashMap<usize, Option<(Group, Rect)>>>,
    has_drawn_emoji: AtomicBool,
}

impl Pictures {
    pub fn new(draw_svg: DrawSvg) -> Pictures {
        Pictures {
            draw_svg: Some(draw_svg),
            ..Pictures::default()
        }
    }

    /// The picture of `glyph` in em from its origin, if `font` has it in colour.
    pub fn glyph(&self, font: &Font, glyph: u16, text_color: Color) -> Option<Frame> {
        if !font.has_color() {
            return None;
        }

        let mut glyphs = self.glyphs.lock().unwrap_or_else(PoisonError::into_inner);
        let picture = glyphs
            .entry((font.id(), glyph, text_color.bits()))
            .or_insert_with(|| {
                let picture = layered_glyph(font, glyph, text_color)
                    .or_else(|| self.drawn_glyph(font, glyph, text_color))
                    .or_else(|| bitmap_glyph(font, glyph));
                picture.filter(|picture| picture.bounds().is_some())
            });
        picture.clone()
    }

    /// One of the bundled emoji, from its file.
    pub fn emoji(&self, svg: &'static str) -> Option<(Group, Rect)> {
        let draw_svg = self.draw_svg?;
        self.has_drawn_emoji.store(true, Ordering::Relaxed);

        let mut emoji = self.emoji.lock().unwrap_or_else(PoisonError::into_inner);
        emoji
            .entry(svg.as_ptr().addr())
            .or_insert_with(|| draw_svg(svg))
            .clone()
    }

    pub fn has_drawn_emoji(&self) -> bool {
        self.has_drawn_emoji.load(Ordering::Relaxed)
    }

    /// One document may hold many glyphs, each as an element with its origin on the baseline. So it
    /// is put aside in a new file, which shows just that element.
    fn drawn_glyph(&self, font: &Font, glyph: u16, text_color: Color) -> Option<Frame> {
        let tables = font.tables()?;
        let document = unpacked(tables.svg().ok()?.glyph_data(glyph.into())?)?;
        let root = &document[document.find("<svg")?..];

        let em = f64::from(units_per_em(&tables));
        let view = DRAWING_AREA.scale_from_origin(em);
        let [red, green, blue, _] = text_color.rgba8();
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
             viewBox='{} {} {} {}' color='rgb({red},{green},{blue})'>\
             <style>svg svg {{ overflow: visible }}</style><defs>{root}</defs>\
             <use xlink:href='#glyph{glyph}' width='{em}' height='{em}'/></svg>",
            view.x0,
            view.y0,
            view.width(),
            view.height(),
        );

        let (group, page) = self.draw_svg?(&svg)?;
        Some(Frame::single(group.then(rect_to_rect(page, DRAWING_AREA))))
    }
}

/// The text of a document, which a font may hold compressed.
fn unpacked(bytes: &[u8]) -> Option<String> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return String::from_utf8(bytes.to_vec()).ok();
    }
    read_to_string(GzDecoder::new(bytes).take(limits::SVG_BYTES.max)).ok()
}
