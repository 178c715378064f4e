//! One text with names and formulas in braces.

use std::sync::Arc;

use super::field::Field;
use super::scope::Scope;
use super::segments::{Segment, has_braces, is_given_by_layout, split};
use super::variables::{Variables, variable_name};
use crate::base::diagnostics::{Code, Diagnostic, Located, Place, Result};
use crate::base::limits;

/// A text that may have names in braces, such as `"Move {steps}"`. Cheap to clone.
#[derive(Clone)]
pub(crate) struct Template {
    segments: Arc<[Segment]>,
    has_braces: bool,
    variables: Arc<Variables>,
    place: Place,
}

/// What a text is for, which decides how data is filled into it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TextUse {
    /// Words to print. In the data, a typed `\n` is a line break and `\\` is a backslash.
    Words,
    /// Words to print, in which a backslash means nothing.
    PlainWords,
    /// The name of a file. It names none if blanks leave only a folder or an ending.
    FileName,
    /// A value that is handed to a part, where it may be printed or compared.
    Argument,
    Other,
}

impl TextUse {
    fn is_printed(self) -> bool {
        matches!(self, TextUse::Words | TextUse::PlainWords)
    }
}

/// How many of a template's names and formulas stand for nothing but spaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blanks {
    None,
    Some,
    All,
}

impl Template {
    pub fn parse(text: &str, place: &Place, variables: &Arc<Variables>) -> Template {
        Template {
            segments: split(text, place).into(),
            has_braces: has_braces(text),
            variables: variables.clone(),
            place: place.clone(),
        }
    }

    /// A template that gives exactly `text`, whatever braces that holds.
    pub fn literal(text: String, place: &Place) -> Template {
        Template {
            segments: Arc::new([Segment::Literal(text)]),
            has_braces: false,
            variables: Arc::default(),
            place: place.clone(),
        }
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Whether it needs no card or cell, and so gives the same text everywhere.
    pub fn is_fixed(&self) -> bool {
        self.names().all(is_given_by_layout)
    }

    /// Whether the layout is built in a language, so that its names may have translations.
    pub fn may_be_translated(&self) -> bool {
        self.variables.translator.has_language()
    }

    /// Whether it has a variable or a formula.
    pub fn uses_layout(&self) -> bool {
        self.names().any(is_given_by_layout)
    }

    /// What follows the last name in braces, and so ends the text whatever is filled in.
    pub fn fixed_end(&self) -> &str {
        match self.segments.last() {
            Some(Segment::Literal(literal)) => literal,
            _ => "",
        }
    }

    /// The names that it uses, with those inside its formulas.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().flat_map(Segment::names)
    }

    /// Fails if a brace is left open, or a formula cannot be read.
    pub fn check_syntax(&self) -> Result<()> {
        self.segments.iter().try_for_each(|segment| match segment {
            Segment::Unclosed => Err(unclosed_brace().at(&self.place)),
            Segment::Formula { formula, .. } => formula.check_syntax(),
            Segment::Literal(_) | Segment::Field(_) => Ok(()),
        })
    }

    /// The text with every name replaced. Its place is that of the longest piece of data in it,
    /// which is the likeliest cause of a later mistake; without any data, it is the template's.
    pub fn fill(&self, scope: &dyn Scope, text_use: TextUse) -> Result<Located<String>> {
        let mut filled = self.fill_segments(scope, text_use)?;

        if text_use == TextUse::FileName && self.has_braces && names_no_file(&filled.value) {
            filled.value.clear();
        }
        Ok(filled)
    }

    /// What it gives, as a value for other formulas. A lone name or formula keeps its number.
    pub fn value(&self, scope: &dyn Scope) -> Result<Field> {
        if let [only] = &self.segments[..] {
            return self.value_of(only, scope);
        }
        let original = Field::new(self.fill(scope, TextUse::Other)?.value);
        if !self.may_be_translated() {
            return Ok(original);
        }

        let parts = self
            .segments
            .iter()
            .map(|segment| self.value_of(segment, scope));
        let parts: Vec<Field> = parts.collect::<Result<_>>()?;
        if parts.iter().all(|part| part.translation.is_none()) {
            return Ok(original);
        }
        let words: String = parts
            .iter()
            .map(|part| part.printed().text.as_str())
            .collect();
        limits::TEXT_LENGTH
            .check(words.len(), "this text")
            .map_err(|error| error.at(&self.place))?;
        Ok(original.translated(Field::new(words), parts.iter()))
    }

    /// What one of its [`segments`](Self::segments) gives.
    pub fn value_of(&self, segment: &Segment, scope: &dyn Scope) -> Result<Field> {
        let value = match segment {
            Segment::Literal(literal) => Ok(Field::new(literal)),
            Segment::Field(name) => self.variables.field(name, scope),
            Segment::Formula { name, .. } if scope.has_column(name) => scope.field(name),
            Segment::Formula { formula, .. } => formula.value(&self.variables, scope),
            Segment::Unclosed => Err(unclosed_brace()),
        };
        value.map_err(|error| error.at(&self.place))
    }

    /// The stretches that it is filled from, each with its own place. Those from data come first.
    pub fn parts(&self, scope: &dyn Scope) -> Vec<Located<String>> {
        let literals = self.segments.iter().filter(|segment| is_literal(segment));
        let values = self.in_braces().chain(literals);

        let fields = values
            .filter_map(|segment| Some(self.value_of(segment, scope).ok()?.printed().clone()));
        let located = fields.map(|field| Located {
            value: field.text,
            place: field.place.unwrap_or_else(|| self.place.clone()),
        });
        located.collect()
    }

    /// How many of its names and formulas are blank in `scope`. A variable that has a value, such
    /// as the name of a folder, counts as the layout's own words.
    pub fn blanks(&self, scope: &dyn Scope) -> Blanks {
        let mut has_blank = false;
        let mut has_data = false;

        for segment in self.in_braces() {
            match self.value_of(segment, scope) {
                Ok(field) if field.is_blank() => has_blank = true,
                _ => has_data |= !is_variable(segment, scope),
            }
        }

        match (has_blank, has_data) {
            (false, _) => Blanks::None,
            (true, true) => Blanks::Some,
            (true, false) => Blanks::All,
        }
    }

    fn in_braces(&self) -> impl Iterator<Item = &Segment> {
        self.segments.iter().filter(|segment| !is_literal(segment))
    }

    fn fill_segments(&self, scope: &dyn Scope, text_use: TextUse) -> Result<Located<String>> {
        let mut text = String::new();
        let mut data_place = None;
        let mut longest_data = 0;

        for segment in self.segments.iter() {
            if let Segment::Literal(literal) = segment {
                text += literal;
                continue;
            }

            let mut field = self.value_of(segment, scope)?;
            if text_use.is_printed() && field.translation.is_some() {
                self.variables.translator.note_printed(&field);
                field = field.printed().clone();
            }

            let may_have_breaks = text_use == TextUse::Words && field.text.contains('\\');
            if may_have_breaks && !is_variable(segment, scope) {
                text += &with_line_breaks(&field.text);
            } else {
                text += &field.text;
            }
            limits::TEXT_LENGTH
                .check(text.len(), "this text")
                .map_err(|error| error.at(&self.place))?;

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

fn is_literal(segment: &Segment) -> bool {
    matches!(segment, Segment::Literal(_))
}

fn is_variable(segment: &Segment, scope: &dyn Scope) -> bool {
    let Segment::Field(name) = segment else {
        return false;
    };
    variable_name(name).is_some() && !scope.has_column(name)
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
