//! Choosing the glyphs for a text, which parley does.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use parley::fontique::{Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::setting::Tag;
use parley::{
    BaseDirection, FontContext, FontFamily, FontFamilyName, FontVariation, FontVariations,
    FontWeight, FontWidth, InlineBox, InlineBoxKind, LayoutContext, LineHeight, OverflowWrap,
    StyleProperty, VerticalAlign,
};
use rustc_hash::FxHashMap;

use super::family::{FaceList, Family, FontStack};
use super::font_style::{FontStyle, Weight};
use super::hyphens::Hyphens;
use super::icon::Icon;
use super::icon_breaks::may_break_beside_icon;
use super::language::{Direction, Language};
use super::scripts::{has_right_to_left_letters, joined_words};
use super::shaped::{LineBreaks, ShapedText, Stretch, UNITS_PER_EM};
use super::span::Span;
use super::style::{Align, TextStyle};
use crate::base::diagnostics::Result;
use crate::model::asset::Font;

/// A text of fewer bytes than this is short, and is kept after shaping.
const SHORT_TEXT_BYTES: usize = 40;
/// How many short texts a shaper keeps.
const MAX_RECENT_TEXTS: usize = 48;

/// The font feature that turns ligatures off, as CSS writes it.
const NO_LIGATURES: &str = "\"liga\" 0";

/// The shapers that are not at work. A shaper serves one thread at a time, and is worth keeping
/// for its caches.
#[derive(Default)]
pub(super) struct ShaperPool {
    idle: Mutex<Vec<Shaper>>,
}

impl ShaperPool {
    /// Shapes `spans` and lends the result to `finish`, along with the fonts that it may refer to.
    pub fn with_shaped<T>(
        &self,
        spans: &[Span],
        style: &TextStyle,
        stack: FontStack,
        finish: impl FnOnce(&mut ShapedText, &[Font]) -> Result<T>,
    ) -> Result<T> {
        let spare = self.idle().pop();
        let mut shaper = spare.unwrap_or_else(Shaper::new);

        let key = ShapingKey::of_short_text(spans, style);
        let recent = key.as_ref().and_then(|key| shaper.recent.remove(key));
        let mut shaped = recent.unwrap_or_else(|| shaper.shape(spans, style, stack));
        shaped.align(style.align);

        let result = finish(&mut shaped, &shaper.registered);
        if let Some(key) = key
            && result.is_ok()
        {
            shaper.remember(key, shaped);
        }

        self.idle().push(shaper);
        result
    }

    /// Shapes `spans`, and gives the result to keep, along with the fonts that it may refer to.
    pub fn shaped(
        &self,
        spans: &[Span],
        style: &TextStyle,
        stack: FontStack,
    ) -> (ShapedText, Vec<Font>) {
        let spare = self.idle().pop();
        let mut shaper = spare.unwrap_or_else(Shaper::new);

        let key = ShapingKey::of_short_text(spans, style);
        let recent = key.as_ref().and_then(|key| shaper.recent.get(key).cloned());
        let mut shaped = recent.unwrap_or_else(|| {
            let shaped = shaper.shape(spans, style, stack);
            if let Some(key) = key {
                shaper.remember(key, shaped.clone());
            }
            shaped
        });
        shaped.align(style.align);

        let fonts = shaper.registered.clone();
        self.idle().push(shaper);
        (shaped, fonts)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Shaper>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// parley's working memory, and the short texts that were last shaped with it.
struct Shaper {
    font_context: FontContext,
    layout_context: LayoutContext<()>,
    /// The fonts that `font_context` has been given.
    registered: Vec<Font>,
    recent: FxHashMap<ShapingKey, ShapedText>,
}

impl Shaper {
    fn new() -> Shaper {
        let collection = Collection::new(CollectionOptions {
            shared: false,
            system_fonts: false,
        });

        Shaper {
            font_context: FontContext {
                collection,
                source_cache: SourceCache::default(),
            },
            layout_context: LayoutContext::new(),
            registered: Vec::new(),
            recent: FxHashMap::default(),
        }
    }

    fn shape(&mut self, spans: &[Span], style: &TextStyle, stack: FontStack) -> ShapedText {
        let mut shaped = self.shape_apart(spans, style, stack, &[]);

        // No line can break inside a ligature, such as the "fl" of "Auf-lage".
        let swallowed = shaped.hyphens.inside_ligatures(&mut shaped.layout);
        if swallowed.is_empty() {
            return shaped;
        }
        self.shape_apart(spans, style, stack, &swallowed)
    }

    /// Shapes `spans` so that no ligature reaches across any of `dividers`.
    fn shape_apart(
        &mut self,
        spans: &[Span],
        style: &TextStyle,
        stack: FontStack,
        dividers: &[Range<usize>],
    ) -> ShapedText {
        let joined: String = spans.iter().map(|span| span.text.as_str()).collect();
        let text = joined.trim_end_matches([' ', '\n']);

        // Fonts are registered first, as the builder holds on to the font context.
        let regular_faces = self.font_properties(stack.faces(FontStyle::Regular, None));
        let other_faces: Vec<_> = spans
            .iter()
            .map(|span| self.own_properties(span, stack))
            .collect();

        let line_height = LineHeight::FontSizeRelative(style.line_height as f32);
        let letter_spacing = style.spacing as f32 * UNITS_PER_EM;
        let scale = 1.0;
        let snap_to_pixels = false;
        let mut builder =
            self.layout_context
                .ranged_builder(&mut self.font_context, text, scale, snap_to_pixels);
        for property in regular_faces {
            builder.push_default(property);
        }
        builder.push_default(StyleProperty::Locale(
            style.language.map(|language| language.0),
        ));
        builder.set_base_direction(base_direction(style, spans));
        builder.push_default(StyleProperty::FontSize(UNITS_PER_EM));
        builder.push_default(StyleProperty::LineHeight(line_height));
        builder.push_default(StyleProperty::LetterSpacing(letter_spacing));

        if letter_spacing != 0.0 {
            for word in joined_words(text) {
                builder.push(StyleProperty::LetterSpacing(0.0), word);
            }
        }

        for divider in dividers {
            let no_ligatures = StyleProperty::FontFeatures(NO_LIGATURES.into());
            builder.push(no_ligatures, divider.clone());
        }

        let mut icons = Vec::new();
        let mut start = 0;
        let mut follows_icon = false;
        for (span, faces) in spans.iter().zip(other_faces) {
            let end = (start + span.text.len()).min(text.len());
            if let Some(icon) = &span.icon {
                builder.push_inline_box(inline_box(icon, icons.len(), start));
                icons.push(icon.clone());

                // A row of icons is broken only if it is longer than a whole line.
                if follows_icon {
                    builder.push(OverflowWrap::BreakWord, start..end);
                }
            } else {
                for property in faces {
                    builder.push(property, start..end);
                }
            }
            start = end;
            follows_icon = span.icon.is_some();
        }

        if !icons.is_empty() {
            builder.set_line_break_override(Some(&may_break_beside_icon));
        }

        ShapedText {
            layout: builder.build(text),
            text: text.to_owned(),
            icons,
            hyphens: Hyphens::find(spans, stack, style.spacing as f32, UNITS_PER_EM),
            stretches: Stretch::of(spans, style.line_height),
            paragraph_spacing: style.paragraph_spacing,
            added_room: Vec::new(),
            line_height: style.line_height,
            cap_height: stack.main_face().cap_height().into(),
            line_breaks: LineBreaks::Pending,
            longest_line: 0.0,
        }
    }

    /// The faces and the size of `span`, unless they are those of the text's regular letters.
    fn own_properties(&mut self, span: &Span, stack: FontStack) -> Vec<StyleProperty<'static, ()>> {
        let look = span.look();
        let is_regular = span.font_style() == FontStyle::Regular && span.weight.is_none();

        let mut properties = Vec::new();
        if !is_regular || look.family.is_some() {
            properties = self.font_properties(span.faces(stack));
        }
        if let Some(scale) = look.scale {
            properties.push(StyleProperty::FontSize(UNITS_PER_EM * scale as f32));
        }
        properties
    }

    /// A `list` of faces as parley takes it.
    fn font_properties(&mut self, list: FaceList) -> Vec<StyleProperty<'static, ()>> {
        let names = list.faces.iter().map(|face| self.register(face)).collect();
        let mut properties = vec![StyleProperty::FontFamily(FontFamily::List(Cow::Owned(
            names,
        )))];

        if let Some(variation) = list.variation {
            let settings = variation.settings();
            let settings = settings.map(|(axis, value)| FontVariation::new(Tag::new(&axis), value));
            properties.push(StyleProperty::FontVariations(FontVariations::List(
                settings.collect(),
            )));
        }
        properties
    }

    /// Makes `font` known to parley, and gives its name there.
    ///
    /// Each face is a family of its own that claims to be regular, so that parley picks just that
    /// face and does not slant or thicken it.
    fn register(&mut self, font: &Font) -> FontFamilyName<'static> {
        let name = format!("f{:x}", font.id());

        if !self.registered.contains(font) {
            let as_regular = FontInfoOverride {
                family_name: Some(&name),
                width: Some(FontWidth::NORMAL),
                style: Some(parley::FontStyle::Normal),
                weight: Some(FontWeight::NORMAL),
                axes: None,
            };
            let collection = &mut self.font_context.collection;
            collection.register_fonts(font.data().clone(), Some(as_regular));
            self.registered.push(font.clone());
        }

        FontFamilyName::Named(Cow::Owned(name))
    }

    fn remember(&mut self, key: ShapingKey, shaped: ShapedText) {
        if self.recent.len() == MAX_RECENT_TEXTS {
            self.recent.clear();
        }
        self.recent.insert(key, shaped);
    }
}

/// All that the shaping of one span depends on.
#[derive(PartialEq, Eq, Hash)]
struct ShapingKey {
    text: String,
    family: Family,
    font_style: FontStyle,
    weight: Option<Weight>,
    language: Option<Language>,
    direction: Option<Direction>,
    spacing_bits: u64,
    line_height_bits: u64,
}

impl ShapingKey {
    /// The key of a text that is worth keeping: a short one, such as a name or a number, which
    /// comes again on the back or on the next card.
    fn of_short_text(spans: &[Span], style: &TextStyle) -> Option<ShapingKey> {
        let [span] = spans else {
            return None;
        };

        let is_short = span.text.len() < SHORT_TEXT_BYTES;
        let is_plain = span.icon.is_none() && span.look.is_none() && span.indent == 0.0;
        if !is_short || !is_plain || style.paragraph_spacing != 0.0 || style.align == Align::Justify
        {
            return None;
        }

        Some(ShapingKey {
            text: span.text.clone(),
            family: style.family,
            font_style: span.font_style(),
            weight: span.weight,
            language: style.language,
            direction: style.direction,
            spacing_bits: style.spacing.to_bits(),
            line_height_bits: style.line_height.to_bits(),
        })
    }
}

/// Whatever its language, a text such as "+1/-2" keeps the order in which it is typed. The items of
/// a list cannot, as their markers are on the language's side.
fn base_direction(style: &TextStyle, spans: &[Span]) -> BaseDirection {
    let follows_language = |span: &Span| span.indent > 0.0 || has_right_to_left_letters(&span.text);

    match style.direction {
        Some(Direction::Rtl) => BaseDirection::Rtl,
        Some(Direction::Ltr) => BaseDirection::Ltr,
        None if style.starts_right() && spans.iter().any(follows_language) => BaseDirection::Rtl,
        None => BaseDirection::Auto,
    }
}

/// The room for an icon at `text_offset`. It has no height, so that it never moves a line.
fn inline_box(icon: &Icon, icon_index: usize, text_offset: usize) -> InlineBox {
    InlineBox {
        id: icon_index as u64,
        kind: InlineBoxKind::InFlow,
        index: text_offset,
        width: icon.advance as f32 * UNITS_PER_EM,
        height: 0.0,
        baseline: None,
        vertical_align: VerticalAlign::BASELINE,
    }
}
