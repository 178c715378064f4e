//! The style or colour of some words in a text.

use std::sync::Arc;

use super::effects::EffectKeys;
use super::font_keys::FontKeys;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result};
use crate::base::length::Length;
use crate::input::toml::{Keys, Node, Reader, Value, keys};
use crate::model::text::{Fonts, Span};

keys! {
    /// The keys of a style that apply to words. It may have others, for whole elements.
    #[derive(Default)]
    pub(crate) struct SpanStyle {
        #[serde(flatten)]
        font_keys: FontKeys,
        /// A line under the words.
        underline: Option<bool>,
        #[serde(flatten)]
        effects: EffectKeys,
    }
}

impl SpanStyle {
    /// The style called `name`, or else that colour.
    pub fn named(name: &str, reader: &Reader) -> Result<SpanStyle> {
        if let Some(style) = reader.styles.get(name.trim()) {
            let for_words = style.retaining(|entry| SpanStyle::notation_of(&entry.key).is_some());
            return reader.read(&for_words).map_err(first_mistake);
        }

        let node = Node {
            value: Value::Data(name.into()),
            place: Place::Nowhere,
        };
        let color: Color = reader
            .read(&node)
            .map_err(|_| unknown_style(name, reader))?;

        let mut style = SpanStyle::default();
        style.font_keys.color = Some(color);
        Ok(style)
    }

    /// `span` in this style, as a part of a text whose letters have this `size`.
    pub fn applied(&self, span: &Span, size: Length, fonts: &Fonts) -> Result<Span> {
        let keys = &self.font_keys;

        let mut look = span.look().clone();
        if let Some(name) = &keys.font {
            look.family = Some(fonts.family(name)?);
        }
        look.scale = keys.size().map(|own| own / size).or(look.scale);
        look.color = keys.color.or(look.color);
        look.is_underlined = self.underline.unwrap_or(look.is_underlined);
        self.effects.apply(&mut look);

        Ok(Span {
            bold: keys.bold.unwrap_or(span.bold),
            italic: keys.italic.unwrap_or(span.italic),
            weight: keys.weight.or(span.weight),
            look: Some(Arc::new(look)),
            ..span.clone()
        })
    }
}

pub(super) fn first_mistake(error: Error) -> Diagnostic {
    error.into_diagnostics().swap_remove(0)
}

fn unknown_style(name: &str, reader: &Reader) -> Diagnostic {
    let known: Vec<&String> = reader.styles.keys().chain(reader.colors.keys()).collect();
    Diagnostic::error(
        Code::UnknownName,
        format!("there is no style or colour \"{name}\""),
    )
    .suggest(name, &known, "styles and colours of this layout")
    .hint("any colour will do too, such as firebrick or #b22222")
}
