//! What a text is made of: stretches of characters, and icons.

use kurbo::Rect;

use super::font_style::FontStyle;
use crate::base::length::Size;
use crate::model::frame::Group;

/// A stretch of text in one style.
#[derive(Clone, Default)]
pub(crate) struct Span {
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    /// A picture that is shown in place of the text, which is then [`Icon::PLACEHOLDER`].
    pub icon: Option<Icon>,
}

impl Span {
    /// Regular text. Every kind of line ending becomes `\n`, and a tab becomes a space.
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

    pub fn font_style(&self) -> FontStyle {
        match (self.bold, self.italic) {
            (false, false) => FontStyle::Regular,
            (true, false) => FontStyle::Bold,
            (false, true) => FontStyle::Italic,
            (true, true) => FontStyle::BoldItalic,
        }
    }
}

/// What is left of `spans` after the first `offset` bytes of their text.
pub(super) fn spans_after(spans: &[Span], mut offset: usize) -> Vec<Span> {
    let mut rest = Vec::new();

    for span in spans {
        if offset < span.text.len() {
            rest.push(Span {
                text: span.text[offset..].to_owned(),
                ..span.clone()
            });
        }
        offset = offset.saturating_sub(span.text.len());
    }
    rest
}

/// A picture in a line of text, with its top left corner at the origin.
#[derive(Clone)]
pub(crate) struct Icon {
    pub group: Group,
    pub size: Size,
}

impl Icon {
    /// Unicode's object replacement character, which holds an icon's place in the text.
    pub(super) const PLACEHOLDER: &str = "\u{fffc}";

    /// An icon stands on the baseline and reaches a little above the capitals. This is in em.
    const HEIGHT: f64 = 0.85;
    /// The room on each side of an icon, in em.
    const BEARING: f64 = 0.04;

    /// How much of its line the icon takes, in em.
    pub(super) fn advance(&self) -> f64 {
        self.width() + 2.0 * Icon::BEARING
    }

    /// Where the icon is drawn, in em from the point of the baseline at which it begins.
    pub(super) fn area(&self) -> Rect {
        let right = Icon::BEARING + self.width();
        Rect::new(Icon::BEARING, -Icon::HEIGHT, right, 0.0)
    }

    fn width(&self) -> f64 {
        Icon::HEIGHT * (self.size.width / self.size.height)
    }
}
