//! Shaping, wrapping and alignment, by parley.

use std::borrow::Cow;
use std::sync::Arc;

use kurbo::Point;
use parley::fontique::{Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{
    Alignment, AlignmentOptions, FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight, FontWidth,
    GlyphRun, Layout, LayoutContext, LineHeight, PositionedLayoutItem, StyleProperty,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Family, Fonts};
use crate::asset::Font;
use crate::color::Color;
use crate::diag::{Diagnostic, Result};
use crate::frame::{Frame, Glyph, Glyphs, Item, Letters, Run};
use crate::length::{Length, Size};

/// Text is shaped at this size and scaled, so that wrapping does not depend on rounding.
const EM: f32 = 64.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Align {
    #[default]
    Left,
    Center,
    Right,
    Justify,
}

#[derive(Clone, Debug)]
pub(crate) struct TextStyle {
    pub family: Family,
    pub size: Length,
    pub color: Color,
    pub align: Align,
    /// From baseline to baseline, as a multiple of `size`.
    pub line_height: f64,
}

impl TextStyle {
    pub fn new(size: Length, color: Color) -> TextStyle {
        TextStyle { family: Family::default(), size, color, align: Align::Left, line_height: 1.2 }
    }
}

/// A stretch of text in one style.
#[derive(Clone, Debug, Default)]
pub(crate) struct Span {
    pub text: String,
    pub bold: bool,
    pub italic: bool,
}

impl Span {
    pub fn plain(text: impl Into<String>) -> Span {
        Span { text: text.into(), ..Span::default() }
    }
}

/// Lines of text below and right of the origin.
#[derive(Clone, Default)]
pub(crate) struct Block {
    pub frame: Frame,
    /// Of the longest line, and of all lines.
    pub size: Size,
}

impl Fonts {
    /// Sets `spans`, wrapped and aligned within `width` if there is one.
    pub fn set(&self, spans: &[Span], style: &TextStyle, width: Option<Length>) -> Result<Block> {
        self.with_shaper(|shaper| {
            let text: String = spans.iter().map(|span| span.text.as_str()).collect();
            let mut layout = shaper.shape(self, &text, spans, style);
            // A hair wider, so that text which fits exactly is not wrapped by rounding.
            layout.break_all_lines(width.map(|width| (width / style.size) as f32 * EM + 0.001));
            let alignment = match style.align {
                Align::Left => Alignment::Left,
                Align::Center => Alignment::Center,
                Align::Right => Alignment::Right,
                Align::Justify => Alignment::Justify,
            };
            layout.set_alignment(alignment, AlignmentOptions::default());
            shaper.collect(&layout, &text, style)
        })
    }
}

pub(super) struct Shaper {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    registered: Vec<Font>,
}

impl Shaper {
    pub fn new() -> Shaper {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let fonts = FontContext { collection, source_cache: SourceCache::default() };
        Shaper { fonts, layouts: LayoutContext::new(), registered: Vec::new() }
    }

    /// Each face is a family of its own that claims to be regular, so that parley picks just that face
    /// and neither slants it nor varies its weight.
    fn family(&mut self, font: &Font) -> FontFamilyName<'static> {
        let name = format!("f{:x}", font.id());
        if !self.registered.contains(font) {
            let regular = FontInfoOverride {
                family_name: Some(&name),
                width: Some(FontWidth::NORMAL),
                style: Some(FontStyle::Normal),
                weight: Some(FontWeight::NORMAL),
                axes: None,
            };
            self.fonts.collection.register_fonts(font.data().clone(), Some(regular));
            self.registered.push(font.clone());
        }
        FontFamilyName::Named(Cow::Owned(name))
    }

    fn shape(&mut self, fonts: &Fonts, text: &str, spans: &[Span], style: &TextStyle) -> Layout<()> {
        let mut faces = |bold, italic| {
            let names =
                fonts.candidates(style.family, bold, italic).into_iter().map(|font| self.family(font));
            StyleProperty::FontFamily(FontFamily::List(Cow::Owned(names.collect())))
        };
        let regular = faces(false, false);
        let emphasis: Vec<_> = spans
            .iter()
            .map(|span| (span.bold || span.italic).then(|| faces(span.bold, span.italic)))
            .collect();
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(regular);
        builder.push_default(StyleProperty::FontSize(EM));
        builder
            .push_default(StyleProperty::LineHeight(LineHeight::FontSizeRelative(style.line_height as f32)));
        let mut start = 0;
        for (span, faces) in spans.iter().zip(emphasis) {
            let range = start..start + span.text.len();
            start = range.end;
            if let Some(faces) = faces {
                builder.push(faces, range);
            }
        }
        builder.build(text)
    }

    fn collect(&self, layout: &Layout<()>, text: &str, style: &TextStyle) -> Result<Block> {
        let scaled = |units: f32| style.size * f64::from(units / EM);
        let mut items = Vec::new();
        for line in layout.lines() {
            for item in line.items() {
                if let PositionedLayoutItem::GlyphRun(run) = item {
                    let glyphs = self.glyphs(&run, text)?;
                    if !glyphs.list.is_empty() {
                        let at = Point::new(scaled(run.offset()).mm(), scaled(run.baseline()).mm());
                        items.push(Item::Text(Run {
                            glyphs: Arc::new(glyphs),
                            at,
                            size: style.size,
                            color: style.color,
                        }));
                    }
                }
            }
        }
        Ok(Block {
            frame: Frame::new(items),
            size: Size::new(scaled(layout.width()), scaled(layout.height())),
        })
    }

    fn glyphs(&self, placed: &GlyphRun<'_, ()>, text: &str) -> Result<Glyphs> {
        let run = placed.run();
        let blob = run.font().data.id();
        let font =
            self.registered.iter().find(|font| font.data().id() == blob).unwrap_or(&self.registered[0]);
        let (mut list, mut pen) = (Vec::new(), 0.0);
        for cluster in run.visual_clusters() {
            let mut range = cluster.text_range();
            if cluster.is_ligature_start() {
                let mut next = cluster.next_logical();
                while let Some(part) = next.filter(|part| part.is_ligature_continuation()) {
                    range.end = part.text_range().end;
                    next = part.next_logical();
                }
            }
            let mut letters = &text[range];
            for glyph in cluster.glyphs() {
                if glyph.id == 0 {
                    return Err(missing(&text[cluster.text_range()]));
                }
                let (x, y) = ((pen + glyph.x) / EM, glyph.y / EM);
                list.push(Glyph {
                    id: glyph.id as u16,
                    x,
                    y,
                    letters: Letters::new(std::mem::take(&mut letters)),
                });
                pen += glyph.advance;
            }
        }
        Ok(Glyphs { font: font.clone(), list, width: pen / EM })
    }
}

fn missing(letters: &str) -> Diagnostic {
    let codes: Vec<String> = letters.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
    Diagnostic::error(
        "missing-character",
        format!("no font has the character \"{letters}\" ({})", codes.join(" ")),
    )
    .hint("add a font that has it under [fonts], and name it in font or in fallback-fonts")
}
