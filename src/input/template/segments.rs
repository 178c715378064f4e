//! Taking a text apart at its braces.

use super::formula::Formula;
use super::variables::variable_name;
use crate::base::diagnostics::Place;

/// What stands first between the braces of a formula.
const FORMULA_SIGN: char = '=';

/// A stretch of a template.
pub(crate) enum Segment {
    /// Text that stands as it is. A doubled brace has become a single one.
    Literal(String),
    /// The name between a pair of braces.
    Field(String),
    /// `{= …}`. All that is between the braces is also a name, which a column could have.
    Formula { name: String, formula: Formula },
    /// A `{` that is never closed, and all that follows it. It is an error to fill this in.
    Unclosed,
}

impl Segment {
    /// The names that it uses.
    pub(super) fn names(&self) -> Vec<&str> {
        match self {
            Segment::Field(name) => vec![name],
            Segment::Formula { name, formula } => {
                let mut names = formula.names();
                names.push(name);
                names
            }
            Segment::Literal(_) | Segment::Unclosed => Vec::new(),
        }
    }
}

/// Whether a text is a template. Even a doubled brace makes it one, as that becomes a single brace.
pub(crate) fn has_braces(text: &str) -> bool {
    text.contains(['{', '}'])
}

/// Whether `name` is that of a variable or a whole formula, and so needs no card or cell.
pub(crate) fn is_given_by_layout(name: &str) -> bool {
    name.starts_with(FORMULA_SIGN) || variable_name(name).is_some()
}

/// The `hex` of a text that is nothing but `{vars.hex}`.
pub(crate) fn sole_variable(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('{')?.strip_suffix('}')?;
    variable_name(name.trim()).filter(|name| !has_braces(name))
}

/// The stretches of `text`, which is written at `place`.
pub(crate) fn split(text: &str, place: &Place) -> Vec<Segment> {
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
        let Some(end) = closing_brace(after) else {
            segments.push(Segment::Unclosed);
            return segments;
        };
        segments.push(between_braces(after[..end].trim(), place));
        rest = &after[end + 1..];
    }

    literal += rest;
    if !literal.is_empty() {
        segments.push(Segment::Literal(literal));
    }
    segments
}

fn between_braces(name: &str, place: &Place) -> Segment {
    if !name.starts_with(FORMULA_SIGN) {
        return Segment::Field(name.to_owned());
    }

    Segment::Formula {
        name: name.to_owned(),
        formula: Formula::parse(name, place),
    }
}

/// The position of the brace that closes the one which stood just before `text`.
fn closing_brace(text: &str) -> Option<usize> {
    if text.trim_start().starts_with(FORMULA_SIGN)
        && let Some(end) = Formula::end_in(text)
    {
        return Some(end);
    }

    let end = text.find(['{', '}'])?;
    text[end..].starts_with('}').then_some(end)
}
