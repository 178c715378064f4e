//! The fonts that one layout can use, and the setting of text in them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::Rect;

use super::block::{TextBlock, TypeCase, place_lines};
use super::colored::{DrawSvg, Pictures};
use super::emoji::with_emoji;
use super::family::{Family, FamilyTable, FontStack, font_with_blank};
use super::fit::{Fitted, Fitter, TextRoom};
use super::font_files::FontFiles;
use super::icon::Icon;
use super::language::Language;
use super::passage::{OwnedCase, Passage};
use super::shaper::ShaperPool;
use super::span::Span;
use super::style::TextStyle;
use crate::base::color::Color;
use crate::base::diagnostics::{Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::Located;
use crate::input::world::World;
use crate::model::asset::Font;
use crate::model::frame::Item;

const CAPTION_SIZE: Length = Length::from_points(7.0);

/// The room between the marker of a list and its words, in em.
const MARKER_GAP: f64 = 0.4;

/// The bundled fonts and those that a layout names. The system's fonts are never among them.
pub(crate) struct Fonts {
    /// The family for text that names no font.
    pub default: Family,
    /// Where characters that a text's own font lacks are looked for, before the bundled fonts.
    pub fallback: Vec<Family>,
    /// The language of text that names none.
    pub language: Option<Language>,
    /// Where an installed font is looked for, if a name is unknown.
    pub world: Option<Arc<dyn World>>,
    families: FamilyTable,
    pictures: Arc<Pictures>,
    shapers: ShaperPool,
    captions: Mutex<HashMap<String, TextBlock>>,
    for_margins: OnceLock<Box<Fonts>>,
}

impl Fonts {
    /// A number that is the same for the same files under the same names.
    pub fn id(&self) -> u64 {
        self.families.id()
    }

    /// Only the fonts inside the binary: "sans", "serif" and "symbols".
    pub fn bundled() -> Fonts {
        Fonts {
            default: Family::default(),
            fallback: vec![],
            language: None,
            world: None,
            families: FamilyTable::bundled(),
            pictures: Arc::default(),
            shapers: ShaperPool::default(),
            captions: Mutex::default(),
            for_margins: OnceLock::new(),
        }
    }

    /// The same, with emoji and with the glyphs that fonts hold as SVG.
    pub fn with_drawings(draw_svg: DrawSvg) -> Fonts {
        Fonts {
            pictures: Arc::new(Pictures::new(draw_svg)),
            ..Fonts::bundled()
        }
    }

    /// Whether any text has had one of the bundled emoji.
    pub fn has_drawn_emoji(&self) -> bool {
        self.pictures.has_drawn_emoji()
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
                pictures: self.pictures.clone(),
                ..Fonts::bundled()
            })
        })
    }

    /// Adds an entry of `[fonts]`. Its name is known from then on, even if this fails.
    pub fn add(
        &mut self,
        name: &str,
        files: &FontFiles,
        world: &dyn World,
        report: &mut Report,
    ) -> Result<()> {
        self.families.add(name, files, world, report)
    }

    /// The family that a layout means by `name`.
    pub fn family(&self, name: &Located<String>) -> Result<Family> {
        self.families.find(name).map_err(|error| {
            match self
                .world
                .as_ref()
                .and_then(|world| world.installed_font(name))
            {
                Some(path) => error.hint(format!(
                    "it is installed as {}; copy that beside the layout, and name it there",
                    path.display()
                )),
                None => error,
            }
        })
    }

    /// Every face of every family.
    pub fn faces(&self) -> impl Iterator<Item = &Font> {
        self.families.faces()
    }

    /// A warning if the font of `span`, in a text of this `style`, lacks its bold, italic or weight.
    pub fn missing_style_warning(&self, span: &Span, style: &TextStyle) -> Option<Diagnostic> {
        let family = span.look().family.unwrap_or(style.family);
        self.families
            .missing_style_warning(family, span.font_style(), span.weight)
    }

    /// Sets `spans`, wrapped and aligned within `width` if there is one.
    pub fn set(
        &self,
        spans: &[Span],
        style: &TextStyle,
        width: Option<Length>,
    ) -> Result<TextBlock> {
        let stack = self.stack(style.family);
        let with_emoji = with_emoji(spans, stack, &self.pictures);
        let spans = with_emoji.as_deref().unwrap_or(spans);

        self.shapers
            .with_shaped(spans, style, stack, |shaped, fonts| {
                place_lines(shaped, self.case(fonts), style, width, usize::MAX)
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
        let with_emoji = with_emoji(spans, stack, &self.pictures);
        let spans = with_emoji.as_deref().unwrap_or(spans);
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

                let block = place_lines(
                    shaped,
                    self.case(fonts),
                    &shrunk,
                    Some(room.width),
                    usize::MAX,
                )?;
                Ok(match fitting_size {
                    Some(_) => Fitted::Fits(block),
                    None => Fitted::Overflows(block),
                })
            })
    }

    /// Chooses the glyphs for `spans`, to be measured and placed later.
    pub fn passage(&self, spans: Vec<Span>, style: TextStyle) -> Passage {
        let stack = self.stack(style.family);
        let spans = with_emoji(&spans, stack, &self.pictures).unwrap_or(spans);
        let (shaped, fonts) = self.shapers.shaped(&spans, &style, stack);

        let case = OwnedCase {
            fonts,
            pictures: self.pictures.clone(),
            blank_font: font_with_blank(&self.families).clone(),
        };
        Passage::new(shaped, case, spans, style)
    }

    /// The bullet or number in `marker`, as an icon that takes the line up to its words. It ends a
    /// little before them. `indent` is in em.
    pub fn list_marker(&self, marker: &Span, indent: f64, style: &TextStyle) -> Result<Icon> {
        let block = self.set(std::slice::from_ref(marker), style, None)?;
        let baseline = block.frame.items().iter().find_map(|item| match item {
            Item::Text(run) => Some(run.at.y),
            _ => None,
        });

        let size = block.size.rect().size() / style.size.mm();
        let left = if style.starts_right() {
            MARKER_GAP
        } else {
            indent - MARKER_GAP - size.width
        };
        let top = -baseline.unwrap_or_default() / style.size.mm();
        Ok(Icon {
            group: block.frame.group(),
            source: block.size.rect(),
            area: Rect::from_origin_size((left, top), size),
            advance: indent,
            line_height: 0.0,
            letters: None,
        })
    }

    fn case<'a>(&'a self, fonts: &'a [Font]) -> TypeCase<'a> {
        TypeCase {
            fonts,
            pictures: &self.pictures,
            blank_font: font_with_blank(&self.families),
        }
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
