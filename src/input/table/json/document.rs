//! The text of a JSON file, and the places of its values.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::value::{Opened, open};
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source};

pub(super) struct Document {
    source: Arc<Source>,
    pub name: String,
}

impl Document {
    pub fn new(text: &str, name: &str) -> Document {
        Document {
            source: Source::file(name, text.to_owned()),
            name: name.to_owned(),
        }
    }

    /// Its outermost values. JSON has one, and JSON Lines one on each line.
    pub fn values(&self) -> Result<Vec<&RawValue>> {
        let values = serde_json::Deserializer::from_str(self.source.text()).into_iter();
        values
            .collect::<Result<_, _>>()
            .map_err(|error| self.syntax_error(&error))
    }

    /// Opens one of its values. A text with a broken escape is found only now.
    pub fn open<'a>(&self, value: &'a RawValue) -> Result<Opened<'a>> {
        open(value).map_err(|error| self.not_json(&error).at(&self.place_of(value)))
    }

    /// Where one of its values starts.
    pub fn place_of(&self, value: &RawValue) -> Place {
        let start = value.get().as_ptr().addr() - self.source.text().as_ptr().addr();
        Place::text(&self.source, start..start + 1)
    }

    pub fn line_of(&self, value: &RawValue) -> usize {
        self.place_of(value).line().unwrap_or(1)
    }

    fn syntax_error(&self, error: &serde_json::Error) -> Diagnostic {
        let text = self.source.text();
        let earlier_lines = text
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1));
        let line_start: usize = earlier_lines.map(str::len).sum();
        let offset = (line_start + error.column().saturating_sub(1)).min(text.trim_end().len());
        self.not_json(error)
            .at(&Place::text(&self.source, offset..offset + 1))
    }

    fn not_json(&self, error: &serde_json::Error) -> Diagnostic {
        let text = error.to_string();
        let cause = text.split(" at line ").next().unwrap_or_default();
        let hint = if error.is_eof() {
            "the file ends too soon; close each [ and { and each text"
        } else {
            "JSON has straight double quotes round keys and texts, a comma between items but none after the last, and no comments"
        };
        Diagnostic::error(
            Code::Syntax,
            format!("{} is not valid JSON: {cause}", self.name),
        )
        .hint(hint)
    }
}
