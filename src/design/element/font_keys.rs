//! The keys that choose a font, shared by text elements, tracks, cells and labels.

use kurbo::Rect;

use super::context::DrawContext;
use super::overflow::Overflow;
use crate::base::color::Color;
use crate::base::diagnostics::{Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::{Located, Positive, keys};
use crate::model::frame::Group;
use crate::model::text::{Align, Fitted, Span, TextStyle};

/// The font size of text that sizes itself, as a share of the width of its space.
const SHARE_OF_SPACE: f64 = 0.36;

/// Text that sizes itself shrinks as far as this to fit.
const SMALLEST_AUTOMATIC_SIZE: Length = Length::from_points(3.0);

keys! {
    /// The keys that every kind of text has.
    #[derive(Clone, Default)]
    pub(crate) struct FontKeys {
        /// A name from [fonts], or "sans", "serif" or "symbols".
        pub font: Option<Located<String>>,
        /// The size of the letters. By default 10 pt in a text element, and elsewhere as suits the room.
        pub font_size: Option<Positive>,
        /// The text's colour.
        pub color: Option<Color>,
        /// Bold text.
        pub bold: Option<bool>,
        /// Italic text.
        pub italic: Option<bool>,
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
        }
    }

    /// The font size, if one is given.
    pub fn size(&self) -> Option<Length> {
        self.font_size.map(Positive::length)
    }

    /// The font, size and colour. Fails if the layout has no font of that name.
    pub fn style(&self, context: DrawContext, default_size: Length) -> Result<TextStyle> {
        let family = match &self.font {
            Some(name) => context.fonts.family(name)?,
            None => context.fonts.default,
        };
        let size = self.size().unwrap_or(default_size);
        let color = self.color.unwrap_or(Color::BLACK);

        Ok(TextStyle {
            family,
            ..TextStyle::new(size, color)
        })
    }

    /// `text`, in bold or italic if these keys ask for that.
    pub fn span(&self, text: &str) -> Span {
        Span {
            bold: self.is_bold(),
            italic: self.is_italic(),
            ..Span::plain(text)
        }
    }

    /// Warns if the font lacks the bold or italic that is asked for.
    pub fn warn_of_missing_style(
        &self,
        context: DrawContext,
        style: &TextStyle,
        place: &Place,
        report: &mut Report,
    ) {
        let fonts = context.fonts;
        let font_style = self.span("").font_style();
        if let Some(warning) = fonts.missing_style_warning(style.family, font_style) {
            report.add(warning.at(place));
        }
    }

    /// Sets `text` in the middle of `area`. Unless a size is given, it is as large as suits a space
    /// of `space_width`, and shrinks to fit.
    pub fn centered(
        &self,
        context: DrawContext,
        text: &Located<String>,
        area: Rect,
        space_width: Length,
        report: &mut Report,
    ) -> Result<Group> {
        let default_size = space_width * SHARE_OF_SPACE;
        let mut style = self.style(context, default_size)?;
        style.align = Align::Center;
        self.warn_of_missing_style(context, &style, &text.place, report);

        let smallest_automatic = default_size.min(SMALLEST_AUTOMATIC_SIZE);
        let smallest = self.size().unwrap_or(smallest_automatic);
        let fitted = context
            .fonts
            .shrink_to_fit(&[self.span(text)], &style, smallest, Size::from_rect(area))
            .map_err(|error| error.at(&text.place))?;

        match fitted {
            Fitted::Fits(block) => {
                let top = area.center().y - block.size.height.mm() / 2.0;
                Ok(Group {
                    origin: Some(text.place.clone().into()),
                    ..block.frame.group().moved((area.x0, top))
                })
            }
            Fitted::Overflows(block) => {
                let overflow = Overflow {
                    block: &block,
                    font_size: smallest,
                    area,
                };
                let error = overflow.label_error(text).at(&text.place);
                Ok(overflow.draw_in_draft(error, context, report)?.group())
            }
        }
    }

    fn is_bold(&self) -> bool {
        self.bold == Some(true)
    }

    fn is_italic(&self) -> bool {
        self.italic == Some(true)
    }
}
