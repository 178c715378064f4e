//! One text with names in braces.

use std::sync::Arc;

use super::scope::Scope;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result};
use crate::base::limits;
use crate::input::toml::{FromNode, Located, Node, Reader, TextUse, Value, schema};

/// A text that may have names in braces, such as `"Move {steps}"`. Cheap to clone.
#[derive(Clone)]
pub(crate) struct Template {
    segments: Arc<[Segment]>,
    has_braces: bool,
    place: Place,
}

/// A stretch of a template.
pub(crate) enum Segment {
    /// Text that stands as it is. A doubled brace has become a single one.
    Literal(String),
    /// The name between a pair of braces.
    Field(String),
    /// A `{` that is never closed, and all that follows it. It is an error to fill this in.
    Unclosed,
}

/// How many of a template's names stand for nothing but spaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blanks {
    None,
    Some,
    All,
}

impl Template {
    pub fn parse(text: &str, place: &Place) -> Template {
        Template {
            segments: split(text).into(),
            has_braces: has_braces(text),
            place: place.clone(),
        }
    }

    /// A template that gives exactly `text`, whatever braces that holds.
    pub fn literal(text: String, place: &Place) -> Template {
        Template {
            segments: Arc::new([Segment::Literal(text)]),
            has_braces: false,
            place: place.clone(),
        }
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Whether the template is written without any brace, and so gives the same text everywhere.
    pub fn is_plain(&self) -> bool {
        !self.has_braces
    }

    /// What follows the last name in braces, and so ends the text whatever is filled in.
    pub fn fixed_end(&self) -> &str {
        match self.segments.last() {
            Some(Segment::Literal(literal)) => literal,
            _ => "",
        }
    }

    /// The names that it uses.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().filter_map(|segment| match segment {
            Segment::Field(name) => Some(name.as_str()),
            Segment::Literal(_) | Segment::Unclosed => None,
        })
    }

    /// The text with every name replaced. Its place is that of the longest piece of data in it,
    /// which is the likeliest cause of a later mistake; without any data, it is the template's.
    pub fn fill(&self, scope: &dyn Scope, text_use: TextUse) -> Result<Located<String>> {
        let mut filled = self
            .fill_segments(scope, text_use)
            .map_err(|error| error.at(&self.place))?;

        if text_use == TextUse::FileName && self.has_braces && names_no_file(&filled.value) {
            filled.value.clear();
        }
        Ok(filled)
    }

    /// The stretches that it is filled from, each with its own place. Those from data come first.
    pub fn parts(&self, scope: &dyn Scope) -> Vec<Located<String>> {
        let mut parts = Vec::new();

        for field in self.names().filter_map(|name| scope.field(name).ok()) {
            parts.push(Located {
                value: field.text,
                place: field.place.unwrap_or_else(|| self.place.clone()),
            });
        }
        for segment in self.segments.iter() {
            if let Segment::Literal(literal) = segment {
                parts.push(Located {
                    value: literal.clone(),
                    place: self.place.clone(),
                });
            }
        }

        parts
    }

    /// How many of its names are blank in `scope`.
    pub fn blanks(&self, scope: &dyn Scope) -> Blanks {
        let is_blank = |name: &str| {
            let field = scope.field(name);
            field.is_ok_and(|field| field.text.trim().is_empty())
        };

        if !self.names().any(is_blank) {
            Blanks::None
        } else if self.names().all(is_blank) {
            Blanks::All
        } else {
            Blanks::Some
        }
    }

    fn fill_segments(&self, scope: &dyn Scope, text_use: TextUse) -> Result<Located<String>> {
        let mut text = String::new();
        let mut data_place = None;
        let mut longest_data = 0;

        for segment in self.segments.iter() {
            let field = match segment {
                Segment::Field(name) => scope.field(name)?,
                Segment::Unclosed => return Err(unclosed_brace()),
                Segment::Literal(literal) => {
                    text += literal;
                    continue;
                }
            };

            if text_use == TextUse::Words && field.text.contains('\\') {
                text += &with_line_breaks(&field.text);
            } else {
                text += &field.text;
            }
            limits::TEXT_LENGTH.check(text.len(), "this text")?;

            if field.place.is_some() && (data_place.is_none() || field.text.len() > longest_data) {
                data_place = field.place;
                longest_data = field.text.len();
            }
        }

        Ok(Located {
            value: text,
            place: data_place.unwrap_or_else(|| self.place.clone()),
        })
    }
}

impl FromNode for Template {
    fn from_node(node: &Node, reader: &Reader) -> Result<Template, Error> {
        match &node.value {
            Value::Text(text) => Ok(Template::parse(text, &node.place)),
            _ => Ok(Template::literal(reader.read(node)?, &node.place)),
        }
    }
}

schema!(Template, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// Whether a text is a template. Even a doubled brace makes it one, as that becomes a single brace.
pub(super) fn has_braces(text: &str) -> bool {
    text.contains(['{', '}'])
}

fn split(text: &str) -> Vec<Segment> {
    let mut segments = Vec::new();
    let mut literal = String::new();
    let mut rest = text;

    while let Some(position) = rest.find(['{', '}']) {
        literal += &rest[..position];
        let (brace, after) = rest[position..].split_at(1);

        // A doubled brace is a plain one, and so is a lone closing brace.
        if brace == "}" || after.starts_with('{') {
            literal += brace;
            rest = after.strip_prefix(brace).unwrap_or(after);
            continue;
        }

        if !literal.is_empty() {
            segments.push(Segment::Literal(std::mem::take(&mut literal)));
        }
        match after.split_once('}') {
            Some((name, after_name)) if !name.contains('{') => {
                segments.push(Segment::Field(name.trim().to_owned()));
                rest = after_name;
            }
            _ => {
                segments.push(Segment::Unclosed);
                return segments;
            }
        }
    }

    literal += rest;
    if !literal.is_empty() {
        segments.push(Segment::Literal(literal));
    }
    segments
}

/// Turns a typed `\n` into a line break, and `\\` into one backslash.
pub(crate) fn with_line_breaks(data: &str) -> String {
    let parts: Vec<String> = data
        .split("\\\\")
        .map(|part| part.replace("\\n", "\n"))
        .collect();
    parts.join("\\")
}

/// Whether a path is no more than a folder and an ending, such as `art/.png`.
fn names_no_file(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.is_empty()
}

fn unclosed_brace() -> Diagnostic {
    Diagnostic::error(Code::BadTemplate, "a { is opened and not closed")
        .hint("close it with }, or write {{ for a plain brace")
}
