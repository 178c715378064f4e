//! How words become a passage of text, in a text element or in the cells of a table.

use super::context::DrawContext;
use super::deferred::Deferred;
use super::font_keys::FontKeys;
use super::markup_advice::{icon_without_markup, star_like_times_sign};
use super::target::ElementInput;
use crate::artwork::ImageChoice;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::input::toml::{Located, Positive, Reader, Signed, keys};
use crate::model::text::{Icon, Passage, Span, TextStyle, markup};

const DEFAULT_FONT_SIZE: Length = Length::from_points(10.0);

keys! {
    /// The keys that say how words are set.
    pub(super) struct LetteringKeys {
        #[serde(flatten)]
        font_keys: FontKeys,
        /// Turns on **bold**, *italic* and :icon:.
        markup: Option<bool>,
        /// Text that does not fit shrinks as far as this.
        min_font_size: Option<Positive>,
        /// From line to line, as a multiple of the font size.
        line_height: Option<Located<f64>>,
        /// Added between letters.
        letter_spacing: Option<Signed>,
    }
}

impl LetteringKeys {
    pub fn check(self) -> Lettering {
        Lettering {
            font_keys: self.font_keys,
            has_markup: self.markup == Some(true),
            min_font_size: self.min_font_size.map(Positive::length),
            line_height: Deferred::new(self.line_height.map(check_line_height).transpose()),
            letter_spacing: self.letter_spacing.unwrap_or_default().length(),
        }
    }
}

/// All that decides the look of words, but for their box.
pub(super) struct Lettering {
    font_keys: FontKeys,
    has_markup: bool,
    min_font_size: Option<Length>,
    line_height: Deferred<Option<f64>>,
    letter_spacing: Length,
}

impl Lettering {
    /// Its own font keys, and those that are handed down to the element.
    pub fn font_keys(&self, input: &ElementInput) -> FontKeys {
        self.font_keys.over(&input.font_keys)
    }

    pub fn style(&self, font_keys: &FontKeys, context: DrawContext) -> Result<TextStyle> {
        let mut style = font_keys.style(context.fonts, DEFAULT_FONT_SIZE)?;
        style.spacing = self.letter_spacing / style.size;

        if let Some(line_height) = self.line_height.get()? {
            style.line_height = *line_height;
        }
        Ok(style)
    }

    /// The size of text that is shrunk from `full_size` by `scale`, as far as it may be.
    pub fn shrunk(&self, full_size: Length, scale: f64) -> Length {
        (full_size * scale).max(self.smallest(full_size))
    }

    /// How small text of `full_size` may become.
    pub fn smallest(&self, full_size: Length) -> Length {
        self.min_font_size.unwrap_or(full_size).min(full_size)
    }

    /// The words as stretches of one style each, and icons. The layout has them, or their template,
    /// at `written_at`.
    pub fn spans(
        &self,
        words: &Located<String>,
        written_at: &Place,
        font_keys: &FontKeys,
        context: DrawContext,
        report: &mut Report,
    ) -> Result<Vec<Span>> {
        limits::TEXT_LENGTH.check(words.len(), "this text")?;

        let whole = font_keys.span(words);
        if !self.has_markup {
            let note = icon_without_markup(words, context.reader);
            report.extend(note.map(|note| note.at(written_at)));
            return Ok(vec![whole]);
        }

        report.extend(star_like_times_sign(words).map(|note| note.at(&words.place)));
        markup::parse(&whole, |name| find_icon(name, context, report))
    }
}

/// Chooses the glyphs for `spans`, and warns if the font lacks the bold or italic of any.
pub(super) fn shape(
    spans: Vec<Span>,
    style: TextStyle,
    input: &ElementInput,
    report: &mut Report,
) -> Passage {
    let fonts = input.context.fonts;
    for span in &spans {
        if let Some(warning) = fonts.missing_style_warning(style.family, span.font_style()) {
            report.add(warning.at(input.place()));
        }
    }
    fonts.passage(spans, style)
}

fn check_line_height(multiple: Located<f64>) -> Result<f64> {
    if !(0.5..=10.0).contains(&multiple.value) {
        let message = "a line height is from 0.5 to 10 times the font size";
        return Err(Diagnostic::error(Code::OutOfRange, message)
            .at(&multiple.place)
            .hint("1.2 is usual"));
    }
    Ok(multiple.value)
}

/// The icon that `:name:` stands for. Gives `None` for what only looks like one, as in 10:30:00.
fn find_icon(name: &str, context: DrawContext, report: &mut Report) -> Result<Option<Icon>> {
    let Some(file) = context.reader.icons.get(name) else {
        if name.starts_with(char::is_alphabetic) {
            return Err(unknown_icon(name, context.reader));
        }
        return Ok(None);
    };

    let artwork = context.artwork(file, &ImageChoice::WHOLE, report)?;
    Ok(Some(Icon {
        group: artwork.group,
        size: artwork.size,
    }))
}

fn unknown_icon(name: &str, reader: &Reader) -> Diagnostic {
    let known: Vec<&String> = reader.icons.keys().collect();
    Diagnostic::error(Code::UnknownName, format!("there is no icon \"{name}\""))
        .suggest(name, &known, "icons")
        .hint("add it under [icons], or write \\: for a plain colon")
}
