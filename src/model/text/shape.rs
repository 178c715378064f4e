//! Shaping, wrapping and alignment, by parley.

use std::borrow::Cow;
use std::sync::Arc;

use kurbo::Point;
use parley::fontique::{Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{
    Alignment, AlignmentOptions, FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight,
    FontWidth, GlyphRun, Layout, LayoutContext, LineHeight, PositionedLayoutItem, StyleProperty,
};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Family, Fonts};
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::geometry::plane::rect_to_rect;
use crate::input::toml::read_with_serde;
use crate::model::asset::Font;
use crate::model::frame::{Frame, Glyph, Glyphs, Group, Item, Letters, TextRun};

/// Text is shaped at this size and scaled, so that wrapping does not depend on rounding.
const EM: f32 = 64.0;
/// How many short texts a shaper keeps.
const RECENT: usize = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Align {
    #[default]
    Left,
    Center,
    Right,
    Justify,
}

read_with_serde!(Align);

#[derive(Clone, Debug)]
pub(crate) struct TextStyle {
    pub family: Family,
    pub size: Length,
    pub color: Color,
    pub align: Align,
    /// From baseline to baseline, as a multiple of `size`.
    pub line_height: f64,
    /// Added between letters, as a multiple of `size`.
    pub spacing: f64,
}

impl TextStyle {
    pub fn new(size: Length, color: Color) -> TextStyle {
        TextStyle {
            family: Family::default(),
            size,
            color,
            align: Align::Left,
            line_height: 1.2,
            spacing: 0.0,
        }
    }
}

/// A stretch of text in one style.
#[derive(Clone, Default)]
pub(crate) struct Span {
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    /// Stands in for the text, which is then U+FFFC.
    pub icon: Option<Icon>,
}

/// A picture in a line of text, with its top left corner at the origin.
#[derive(Clone)]
pub(crate) struct Icon {
    pub group: Group,
    pub size: Size,
}

impl Icon {
    /// In em: a little above the capitals, and standing on the baseline.
    const HEIGHT: f64 = 0.85;
    /// In em, on each side.
    const BEARING: f64 = 0.04;

    fn width(&self) -> f64 {
        Icon::HEIGHT * (self.size.width / self.size.height)
    }
}

impl Span {
    pub fn plain(text: impl Into<String>) -> Span {
        let mut text: String = text.into();
        if text.contains(['\t', '\r']) {
            text = text
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .replace('\t', " ");
        }
        Span {
            text,
            ..Span::default()
        }
    }
}

/// Lines of text below and right of the origin.
#[derive(Clone, Default)]
pub(crate) struct TextBlock {
    pub frame: Frame,
    /// Of the longest line, and of all lines.
    pub size: Size,
}

impl Fonts {
    /// Sets `spans`, wrapped and aligned within `width` if there is one.
    pub fn set(
        &self,
        spans: &[Span],
        style: &TextStyle,
        width: Option<Length>,
    ) -> Result<TextBlock> {
        self.with_shaper(|shaper| {
            let shaped = shaper.shape(self, spans, style);
            shaper.place(shaped, style, width)
        })
    }
}

/// Text that is shaped, and can be wrapped at any size.
pub(super) struct Shaped {
    layout: Layout<()>,
    text: String,
    icons: Vec<Icon>,
    line_height: f64,
    /// Of the text's own font, in em.
    cap_height: f64,
    /// The width that the lines were last broken to.
    measure: Option<Option<f32>>,
    /// What to keep it under, if it is worth keeping.
    key: Option<Key>,
}

/// All that the shaping of one span depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key(String, Family, [bool; 2], [u64; 2]);

impl Key {
    /// Only for short texts, such as names and numbers, which come again on the back or on the next card.
    fn of(spans: &[Span], style: &TextStyle) -> Option<Key> {
        let [span] = spans else { return None };
        (span.text.len() < 40 && span.icon.is_none() && style.align != Align::Justify).then(|| {
            let measures = [style.spacing, style.line_height].map(f64::to_bits);
            Key(
                span.text.clone(),
                style.family,
                [span.bold, span.italic],
                measures,
            )
        })
    }
}

impl Shaped {
    /// Breaks it into lines, and gives the size that they take.
    pub fn wrap(&mut self, size: Length, width: Option<Length>) -> Size {
        // A hair wider, so that text which fits exactly is not wrapped by rounding.
        let measure = width.map(|width| (width / size) as f32 * EM + 0.001);
        if self.measure.replace(measure) != Some(measure) {
            self.layout.break_all_lines(measure);
        }
        let lines = if self.text.is_empty() {
            0
        } else {
            self.layout.len()
        };
        Size::new(
            size * f64::from(self.layout.width() / EM),
            size * self.line_height * lines as f64,
        )
    }
}

pub(super) struct Shaper {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    registered: Vec<Font>,
    recent: FxHashMap<Key, Shaped>,
}

impl Shaper {
    pub fn new() -> Shaper {
        let collection = Collection::new(CollectionOptions {
            shared: false,
            system_fonts: false,
        });
        let fonts = FontContext {
            collection,
            source_cache: SourceCache::default(),
        };
        Shaper {
            fonts,
            layouts: LayoutContext::new(),
            registered: Vec::new(),
            recent: FxHashMap::default(),
        }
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
            self.fonts
                .collection
                .register_fonts(font.data().clone(), Some(regular));
            self.registered.push(font.clone());
        }
        FontFamilyName::Named(Cow::Owned(name))
    }

    pub fn shape(&mut self, fonts: &Fonts, spans: &[Span], style: &TextStyle) -> Shaped {
        let key = Key::of(spans, style);
        let known = key.as_ref().and_then(|key| self.recent.remove(key));
        let mut shaped = known.unwrap_or_else(|| self.shape_anew(fonts, spans, style));
        let alignment = match style.align {
            Align::Left => Alignment::Left,
            Align::Center => Alignment::Center,
            Align::Right => Alignment::Right,
            Align::Justify => Alignment::Justify,
        };
        shaped
            .layout
            .set_alignment(alignment, AlignmentOptions::default());
        Shaped {
            measure: None,
            key,
            ..shaped
        }
    }

    fn shape_anew(&mut self, fonts: &Fonts, spans: &[Span], style: &TextStyle) -> Shaped {
        let whole: String = spans.iter().map(|span| span.text.as_str()).collect();
        let text = whole.trim_end_matches([' ', '\n']);
        let mut faces = |bold, italic| {
            let names = fonts
                .candidates(style.family, bold, italic)
                .into_iter()
                .map(|font| self.family(font));
            StyleProperty::FontFamily(FontFamily::List(Cow::Owned(names.collect())))
        };
        let regular = faces(false, false);
        let emphasis: Vec<_> = spans
            .iter()
            .map(|span| (span.bold || span.italic).then(|| faces(span.bold, span.italic)))
            .collect();
        let mut builder = self
            .layouts
            .ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(regular);
        builder.push_default(StyleProperty::FontSize(EM));
        builder.push_default(StyleProperty::LineHeight(LineHeight::FontSizeRelative(
            style.line_height as f32,
        )));
        builder.push_default(StyleProperty::LetterSpacing(style.spacing as f32 * EM));
        let (mut start, mut icons) = (0, Vec::new());
        for (span, faces) in spans.iter().zip(emphasis) {
            let range = start..(start + span.text.len()).min(text.len());
            start = range.end;
            if let Some(icon) = &span.icon {
                let (id, width) = (
                    icons.len() as u64,
                    (icon.width() + 2.0 * Icon::BEARING) as f32 * EM,
                );
                let (kind, vertical_align) = (
                    parley::InlineBoxKind::InFlow,
                    parley::VerticalAlign::BASELINE,
                );
                builder.push_inline_box(parley::InlineBox {
                    id,
                    kind,
                    index: range.start,
                    width,
                    height: 0.0,
                    baseline: None,
                    vertical_align,
                });
                icons.push(icon.clone());
            } else if let Some(faces) = faces {
                builder.push(faces, range);
            }
        }
        let layout = builder.build(text);
        let cap_height = fonts.candidates(style.family, false, false)[0]
            .cap_height()
            .into();
        Shaped {
            layout,
            text: text.to_owned(),
            icons,
            line_height: style.line_height,
            cap_height,
            measure: None,
            key: None,
        }
    }

    pub fn place(
        &mut self,
        mut shaped: Shaped,
        style: &TextStyle,
        width: Option<Length>,
    ) -> Result<TextBlock> {
        let size = shaped.wrap(style.size, width);
        let mut items = Vec::new();
        for (number, line) in shaped.layout.lines().enumerate() {
            // Capitals are centred in their line, whichever fonts it happens to hold.
            let baseline = style.size.mm()
                * ((number as f64 + 0.5) * style.line_height + shaped.cap_height / 2.0);
            let at = |x: f32| Point::new(style.size.mm() * f64::from(x / EM), baseline);
            for item in line.items() {
                if let PositionedLayoutItem::InlineBox(place) = &item {
                    let (icon, foot) = (&shaped.icons[place.id as usize], at(place.x).to_vec2());
                    let area = kurbo::Rect::new(
                        Icon::BEARING,
                        -Icon::HEIGHT,
                        Icon::BEARING + icon.width(),
                        0.0,
                    );
                    items.push(
                        icon.group
                            .clone()
                            .then(rect_to_rect(
                                icon.size.rect(),
                                area.scale_from_origin(style.size.mm()) + foot,
                            ))
                            .into(),
                    );
                }
                if let PositionedLayoutItem::GlyphRun(run) = item {
                    let glyphs = Arc::new(self.glyphs(&run, &shaped.text)?);
                    if !glyphs.list.is_empty() && style.color.is_visible() {
                        items.push(Item::Text(TextRun {
                            glyphs,
                            at: at(run.offset()),
                            size: style.size,
                            color: style.color,
                        }));
                    }
                }
            }
        }
        if let Some(key) = shaped.key.take() {
            if self.recent.len() == RECENT {
                self.recent.clear();
            }
            self.recent.insert(key, shaped);
        }
        Ok(TextBlock {
            frame: Frame::new(items),
            size,
        })
    }

    fn glyphs(&self, placed: &GlyphRun<'_, ()>, text: &str) -> Result<Glyphs> {
        let run = placed.run();
        let blob = run.font().data.id();
        let font = self
            .registered
            .iter()
            .find(|font| font.data().id() == blob)
            .unwrap_or(&self.registered[0]);
        let (mut list, mut pen) = (Vec::with_capacity(run.text_range().len()), 0.0);
        let letters = &text[run.text_range()];
        if letters.is_ascii() && !run.is_rtl() {
            // If there is one glyph for each letter, the slow walk through the clusters would tell nothing more.
            let mut at = 0;
            for glyph in placed.glyphs().take_while(|glyph| glyph.id != 0) {
                let letters = Letters::new(letters.get(at..=at).unwrap_or_default());
                list.push(Glyph {
                    id: glyph.id as u16,
                    x: (pen + glyph.x) / EM,
                    y: glyph.y / EM,
                    letters,
                });
                (at, pen) = (at + 1, pen + glyph.advance);
            }
            if at == letters.len() {
                return Ok(Glyphs {
                    font: font.clone(),
                    list,
                    width: pen / EM,
                });
            }
            (list, pen) = (Vec::with_capacity(letters.len()), 0.0);
        }
        for cluster in run.visual_clusters() {
            let mut range = cluster.text_range();
            if cluster.is_ligature_start() {
                let mut next = cluster.next_logical();
                while let Some(part) = next.filter(|part| part.is_ligature_continuation()) {
                    range.end = part.text_range().end;
                    next = part.next_logical();
                }
            }
            let mut letters = if &text[range.clone()] == "\u{a0}" {
                " "
            } else {
                &text[range]
            };
            for glyph in cluster.glyphs() {
                if glyph.id == 0 {
                    return Err(missing_character(&text[cluster.text_range()]));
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
        Ok(Glyphs {
            font: font.clone(),
            list,
            width: pen / EM,
        })
    }
}

pub(crate) fn missing_character(letters: &str) -> Diagnostic {
    let codes: Vec<String> = letters
        .chars()
        .map(|c| format!("U+{:04X}", u32::from(c)))
        .collect();
    Diagnostic::error(
        Code::MissingCharacter,
        format!(
            "no font has the character \"{letters}\" ({})",
            codes.join(" ")
        ),
    )
    .hint("add a font that has it under [fonts], and name it in font or in fallback-fonts")
}
