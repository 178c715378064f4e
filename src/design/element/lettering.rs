//! How words become a passage of text, in a text element or in the cells of a table.

use std::sync::Arc;

use super::context::DrawContext;
use super::deferred::Deferred;
use super::effects::EffectKeys;
use super::font_keys::FontKeys;
use super::markup_advice::{icon_without_markup, star_like_times_sign, style_without_rich_markup};
use super::markup_kind::Markup;
use super::target::ElementInput;
use super::vocabulary::LayoutVocabulary;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::input::toml::{Located, NonNegative, Positive, Signed, keys};
use crate::model::text::{Direction, Language, Look, Passage, Span, Syllables, TextStyle, markup};

const DEFAULT_FONT_SIZE: Length = Length::from_points(10.0);

keys! {
    /// The keys that say how words are set.
    pub(super) struct LetteringKeys {
        #[serde(flatten)]
        font_keys: FontKeys,
        /// true turns on **bold**, *italic*, :icon: and keywords. "rich" adds lists and styled words.
        markup: Option<Markup>,
        /// Text that does not fit shrinks as far as this.
        min_font_size: Option<Positive>,
        /// From line to line, as a multiple of the font size.
        line_height: Option<Located<f64>>,
        /// Added between letters.
        letter_spacing: Option<Signed>,
        /// Added after each line ending.
        paragraph_spacing: Option<NonNegative>,
        /// A line under the words.
        underline: Option<bool>,
        /// Divides words at the ends of lines, by the rules of their language.
        hyphenate: Option<bool>,
        /// The code of the words' language, such as "de".
        language: Option<Language>,
        /// The side that paragraphs start on, if the language is not to decide.
        direction: Option<Direction>,
    }
}

impl LetteringKeys {
    pub fn check(self, effects: EffectKeys) -> Lettering {
        let mut look = Look {
            is_underlined: self.underline == Some(true),
            ..Look::PLAIN
        };
        effects.apply(&mut look);

        Lettering {
            font_keys: self.font_keys,
            markup: self.markup.unwrap_or_default(),
            look: (look.is_underlined || !effects.is_empty()).then(|| Arc::new(look)),
            paragraph_spacing: self.paragraph_spacing.unwrap_or_default().length(),
            hyphenates: self.hyphenate == Some(true),
            language: self.language,
            direction: self.direction,
            min_font_size: self.min_font_size.map(Positive::length),
            line_height: Deferred::new(self.line_height.map(check_line_height).transpose()),
            letter_spacing: self.letter_spacing.unwrap_or_default().length(),
        }
    }
}

/// All that decides the look of words, but for their box.
pub(super) struct Lettering {
    font_keys: FontKeys,
    markup: Markup,
    look: Option<Arc<Look>>,
    paragraph_spacing: Length,
    hyphenates: bool,
    language: Option<Language>,
    direction: Option<Direction>,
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
        style.paragraph_spacing = self.paragraph_spacing / style.size;
        style.language = self.language.or(style.language);
        style.direction = self.direction;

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

        let style = self.style(font_keys, context)?;
        let whole = Span {
            look: self.look.clone(),
            ..font_keys.span(words)
        };

        if self.markup != Markup::Rich {
            let note = style_without_rich_markup(words, context.reader);
            report.extend(note.map(|note| note.at(written_at)));
        }

        let mut spans = if self.markup == Markup::None {
            let note = icon_without_markup(words, context.reader);
            report.extend(note.map(|note| note.at(written_at)));
            vec![whole]
        } else {
            if self.markup == Markup::Simple {
                report.extend(star_like_times_sign(words).map(|note| note.at(&words.place)));
            }
            let style = &style;
            self.parsed(
                &whole,
                LayoutVocabulary {
                    context,
                    style,
                    report,
                },
            )?
        };

        if context.saves_ink {
            for look in spans.iter_mut().filter_map(|span| span.look.as_mut()) {
                *look = look.saving_ink(style.color).into();
            }
        }

        match (self.hyphenates, Syllables::of(style.language)) {
            (false, _) => {}
            (true, Some(syllables)) => spans
                .iter_mut()
                .for_each(|span| span.text = syllables.mark(&span.text)),
            (true, None) => report.extend(
                style
                    .language
                    .map(|language| no_hyphenation(language).at(written_at)),
            ),
        }
        Ok(spans)
    }

    fn parsed(&self, whole: &Span, mut vocabulary: LayoutVocabulary) -> Result<Vec<Span>> {
        let spans = match self.markup {
            Markup::Rich => markup::parse_rich(whole, &mut vocabulary)?,
            _ => markup::parse_simple(whole, &mut vocabulary)?,
        };
        let keywords = &vocabulary.context.reader.keywords;
        markup::with_keywords(spans, whole, keywords, &mut vocabulary)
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
        if let Some(warning) = fonts.missing_style_warning(span, &style) {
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

fn no_hyphenation(language: Language) -> Diagnostic {
    let message = format!(
        "words of the language \"{}\" are not divided, as its rules are not known",
        language.code()
    );
    Diagnostic::advice(Code::NoHyphenation, message)
        .hint("put a soft hyphen (U+00AD) in long words")
}
