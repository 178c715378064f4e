//! The layout's icons and styles, for one text with markup.

use super::context::DrawContext;
use super::icons::IconKeys;
use super::span_style::{SpanStyle, first_mistake};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::input::toml::Reader;
use crate::model::text::markup::Vocabulary;
use crate::model::text::{Icon, Span, TextStyle};

pub(super) struct LayoutVocabulary<'a> {
    pub context: DrawContext<'a>,
    pub style: &'a TextStyle,
    pub report: &'a mut Report,
}

impl Vocabulary for LayoutVocabulary<'_> {
    /// Gives `None` for what only looks like an icon, as in 10:30:00.
    fn icon(&mut self, name: &str, value: Option<&str>) -> Result<Option<Icon>> {
        let reader = self.context.reader;
        let Some(node) = reader.icons.get(name) else {
            if value.is_none() && name.starts_with(char::is_alphabetic) {
                return Err(unknown_icon(name, reader));
            }
            return Ok(None);
        };

        let keys: IconKeys = reader.read(node).map_err(first_mistake)?;
        if value.is_some() && !keys.takes_value() {
            return Ok(None);
        }
        keys.draw(value, self.style.size, self.context, self.report)
            .map(Some)
    }

    fn styled(&mut self, span: &Span, name: &str) -> Result<Span> {
        let style =
            SpanStyle::named(name, self.context.reader).map_err(|error| match error.kind() {
                Code::UnknownName => {
                    error.hint("to print the brackets, write \\( for the round one")
                }
                _ => error,
            })?;
        style.applied(span, self.style.size, self.context.fonts)
    }

    fn list_marker(&mut self, marker: &Span, indent: f64) -> Result<Icon> {
        self.context.fonts.list_marker(marker, indent, self.style)
    }
}

fn unknown_icon(name: &str, reader: &Reader) -> Diagnostic {
    let known: Vec<&String> = reader.icons.keys().collect();
    Diagnostic::error(Code::UnknownName, format!("there is no icon \"{name}\""))
        .suggest(name, &known, "icons")
        .hint("add it under [icons], or write \\: for a plain colon")
}
