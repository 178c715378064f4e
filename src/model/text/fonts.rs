//! The fonts that one layout can use, and the setting of text in them.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::block::{TextBlock, place_lines};
use super::family::{Family, FamilyTable, FontStack};
use super::fit::{Fitted, Fitter, TextRoom};
use super::font_files::FontFiles;
use super::font_style::FontStyle;
use super::passage::Passage;
use super::shaper::ShaperPool;
use super::span::Span;
use super::style::TextStyle;
use crate::base::color::Color;
use crate::base::diagnostics::{Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::Located;
use crate::input::world::World;
use crate::model::asset::Font;

const CAPTION_SIZE: Length = Length::from_points(7.0);

/// The bundled fonts and those that a layout names. The system's fonts are never among them.
pub(crate) struct Fonts {
    /// The family for text that names no font.
    pub default: Family,
    /// Where characters that a text's own font lacks are looked for, before the bundled fonts.
    pub fallback: Vec<Family>,
    families: FamilyTable,
    shapers: ShaperPool,
    captions: Mutex<HashMap<String, TextBlock>>,
    for_margins: OnceLock<Box<Fonts>>,
}

impl Fonts {
    /// Only the fonts inside the binary: "sans", "serif" and "symbols".
    pub fn bundled() -> Fonts {
        Fonts {
            default: Family::default(),
            fallback: vec![],
            families: FamilyTable::bundled(),
            shapers: ShaperPool::default(),
            captions: Mutex::default(),
            for_margins: OnceLock::new(),
        }
    }

    /// The same fonts, for the words round the artwork. No key chooses a font for those, so a
    /// character is looked for in every family.
    pub fn for_margins(&self) -> &Fonts {
        self.for_margins.get_or_init(|| {
            let mut fallback = self.fallback.clone();
            fallback.extend(self.families.all());

            Box::new(Fonts {
                fallback,
                families: self.families.clone(),
                ..Fonts::bundled()
            })
        })
    }

    /// Adds an entry of `[fonts]`. Its name is known from then on, even if this fails.
    pub fn add(&mut self, name: &str, files: &FontFiles, world: &dyn World) -> Result<()> {
        self.families.add(name, files, world)
    }

    /// The family that a layout means by `name`.
    pub fn family(&self, name: &Located<String>) -> Result<Family> {
        self.families.find(name)
    }

    /// Every face of every family.
    pub fn faces(&self) -> impl Iterator<Item = &Font> {
        self.families.faces()
    }

    /// A warning if `family` has no file for `style`.
    pub fn missing_style_warning(&self, family: Family, style: FontStyle) -> Option<Diagnostic> {
        self.families.missing_style_warning(family, style)
    }

    /// Sets `spans`, wrapped and aligned within `width` if there is one.
    pub fn set(
        &self,
        spans: &[Span],
        style: &TextStyle,
        width: Option<Length>,
    ) -> Result<TextBlock> {
        let stack = self.stack(style.family);

        self.shapers
            .with_shaped(spans, style, stack, |shaped, fonts| {
                place_lines(shaped, fonts, style, width)
            })
    }

    /// Sets `spans` at the largest size, from that of `style` down to `smallest`, at which they fit
    /// `room`.
    pub fn shrink_to_fit(
        &self,
        spans: &[Span],
        style: &TextStyle,
        smallest: Length,
        room: Size,
    ) -> Result<Fitted> {
        let stack = self.stack(style.family);
        let fitter = Fitter {
            largest: style.size,
            smallest,
            room: TextRoom::within(room),
        };

        self.shapers
            .with_shaped(spans, style, stack, |shaped, fonts| {
                let fitting_size = fitter.font_size(shaped);
                let shrunk = TextStyle {
                    size: fitting_size.unwrap_or(smallest),
                    ..style.clone()
                };

                let block = place_lines(shaped, fonts, &shrunk, Some(room.width))?;
                Ok(match fitting_size {
                    Some(_) => Fitted::Fits(block),
                    None => Fitted::Overflows(block),
                })
            })
    }

    /// Chooses the glyphs for `spans`, to be measured and placed later.
    pub fn passage(&self, spans: Vec<Span>, style: TextStyle) -> Passage {
        let (shaped, fonts) = self
            .shapers
            .shaped(&spans, &style, self.stack(style.family));
        Passage::new(shaped, fonts, spans, style)
    }

    /// Small black text for a margin. Sheets repeat theirs, so each is set once.
    pub fn caption(&self, text: &str) -> Result<TextBlock> {
        let mut captions = self.captions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(block) = captions.get(text) {
            return Ok(block.clone());
        }

        let style = TextStyle::new(CAPTION_SIZE, Color::BLACK);
        let block = self.set(&[Span::plain(text)], &style, None)?;
        captions.insert(text.to_owned(), block.clone());
        Ok(block)
    }

    /// Like [`caption`](Self::caption), in lines that are no longer than `width`.
    pub fn wrapped_caption(&self, text: &str, width: Length) -> Result<TextBlock> {
        let style = TextStyle::new(CAPTION_SIZE, Color::BLACK);
        self.set(&[Span::plain(text)], &style, Some(width))
    }

    fn stack(&self, first_choice: Family) -> FontStack<'_> {
        FontStack {
            table: &self.families,
            first_choice,
            fallback: &self.fallback,
        }
    }
}
