//! The keys that choose a font, shared by text elements, tracks, cells and labels.

use crate::base::color::Color;
use crate::base::diagnostics::{Place, Report, Result};
use crate::base::length::Length;
use crate::input::toml::{Located, Positive, keys};
use crate::model::text::{Fonts, Span, TextStyle, Weight};

keys! {
    /// The keys that every kind of text has.
    #[derive(Clone, Default)]
    pub(crate) struct FontKeys {
        /// A name from [fonts], or "sans", "serif", "symbols" or "emoji".
        pub font: Option<Located<String>>,
        /// The size of the letters. By default 10 pt in a text element, and elsewhere as suits the room.
        pub font_size: Option<Positive>,
        /// The text's colour.
        pub color: Option<Color>,
        /// Bold text.
        pub bold: Option<bool>,
        /// Italic text.
        pub italic: Option<bool>,
        /// How heavy the letters of a variable font are: 400 is regular, and 700 bold.
        pub weight: Option<Weight>,
    }
}

impl FontKeys {
    /// These keys, and those of `under` that are not given here.
    pub fn over(&self, under: &FontKeys) -> FontKeys {
        FontKeys {
            font: self.font.clone().or_else(|| under.font.clone()),
            font_size: self.font_size.or(under.font_size),
            color: self.color.or(under.color),
            bold: self.bold.or(under.bold),
            italic: self.italic.or(under.italic),
            weight: self.weight.or(under.weight),
        }
    }

    /// The font size, if one is given.
    pub fn size(&self) -> Option<Length> {
        self.font_size.map(Positive::length)
    }

    /// The font, size and colour. Fails if the layout has no font of that name.
    pub fn style(&self, fonts: &Fonts, default_size: Length) -> Result<TextStyle> {
        let family = match &self.font {
            Some(name) => fonts.family(name)?,
            None => fonts.default,
        };
        let size = self.size().unwrap_or(default_size);
        let color = self.color.unwrap_or(Color::BLACK);

        Ok(TextStyle {
            family,
            language: fonts.language,
            ..TextStyle::new(size, color)
        })
    }

    /// `text`, in bold or italic if these keys ask for that.
    pub fn span(&self, text: &str) -> Span {
        Span {
            bold: self.is_bold(),
            italic: self.is_italic(),
            weight: self.weight,
            ..Span::plain(text)
        }
    }

    /// Warns if the font lacks the bold or italic that is asked for.
    pub fn warn_of_missing_style(
        &self,
        fonts: &Fonts,
        style: &TextStyle,
        place: &Place,
        report: &mut Report,
    ) {
        if let Some(warning) = fonts.missing_style_warning(&self.span(""), style) {
            report.add(warning.at(place));
        }
    }

    fn is_bold(&self) -> bool {
        self.bold == Some(true)
    }

    fn is_italic(&self) -> bool {
        self.italic == Some(true)
    }
}
