//! What a text is made of: stretches of characters, and icons.

use std::sync::Arc;

use super::family::{FaceList, FontStack};
use super::font_style::{FontStyle, Weight};
use super::icon::Icon;
use super::look::Look;

/// A stretch of text in one style.
#[derive(Clone, Default)]
pub(crate) struct Span {
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    pub weight: Option<Weight>,
    /// Without one, it is plain.
    pub look: Option<Arc<Look>>,
    /// How far a line that starts with it is indented, in em.
    pub indent: f64,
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

    /// Other words in the same style.
    pub fn with_text(&self, text: impl Into<String>) -> Span {
        Span {
            text: text.into(),
            bold: self.bold,
            italic: self.italic,
            weight: self.weight,
            look: self.look.clone(),
            indent: self.indent,
            icon: None,
        }
    }

    /// An icon in the same style.
    pub fn with_icon(&self, icon: Icon) -> Span {
        Span {
            icon: Some(icon),
            ..self.with_text(Icon::PLACEHOLDER)
        }
    }

    pub fn look(&self) -> &Look {
        static PLAIN: Look = Look::PLAIN;
        self.look.as_deref().unwrap_or(&PLAIN)
    }

    /// Whether `other` is set just as this is.
    pub fn is_styled_like(&self, other: &Span) -> bool {
        (self.bold, self.italic, self.weight) == (other.bold, other.italic, other.weight)
            && self.indent == other.indent
            && std::ptr::eq(self.look(), other.look())
    }

    /// The faces to try for it, in a text that has this `stack`.
    pub(super) fn faces(&self, stack: FontStack) -> FaceList {
        stack
            .starting_with(self.look().family)
            .faces(self.font_style(), self.weight)
    }

    pub fn font_style(&self) -> FontStyle {
        let is_heavy = self
            .weight
            .is_some_and(|weight| weight >= Weight::LEAST_BOLD);
        match (self.bold || is_heavy, self.italic) {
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
