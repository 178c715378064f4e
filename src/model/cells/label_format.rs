//! The format of labels: the name of a preset, or a pattern such as `{row}-{column}`.

use super::axis::Axis;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::input::template::{Segment, has_braces, split};
use crate::input::toml::normalize;

/// One stretch of a label.
pub(super) enum Part<T> {
    Row,
    Column,
    /// The running number.
    Number,
    /// What the cell is called without labels, such as the name of a place.
    Name,
    /// Text that is the same in every label.
    Literal(T),
}

/// A label's parts, and how each axis counts unless the layout says otherwise.
pub(crate) struct LabelFormat {
    pub(super) parts: Vec<Part<String>>,
    pub(super) rows: Axis,
    pub(super) columns: Axis,
}

impl LabelFormat {
    pub const PRESETS: [&str; 5] = ["none", "A1", "0101", "1,1", "half-steps"];

    /// Whatever is not the name of a preset is read as a pattern.
    pub fn parse(format: &str, place: &Place) -> Result<LabelFormat> {
        let (pattern, rows, columns) = match normalize(format).as_str() {
            "a1" => ("{column}{row}", Axis::default(), Axis::lettered()),
            "0101" => ("{column}{row}", Axis::two_digits(), Axis::two_digits()),
            "1,1" => ("{row},{column}", Axis::default(), Axis::default()),
            "half-steps" => (
                "{row}, {column}",
                Axis::from_zero(1.0),
                Axis::from_zero(0.5),
            ),
            _ => (format, Axis::default(), Axis::default()),
        };

        Ok(LabelFormat {
            parts: parse_pattern(pattern, place)?,
            rows,
            columns,
        })
    }
}

fn parse_pattern(pattern: &str, place: &Place) -> Result<Vec<Part<String>>> {
    let segments = split(pattern, place);
    if segments.iter().any(has_stray_brace) {
        return Err(unpaired_braces(pattern));
    }
    if !has_braces(pattern) {
        return Err(unknown_format(pattern));
    }

    let mut parts = Vec::new();
    for segment in &segments {
        parts.push(match segment {
            Segment::Literal(text) => Part::Literal(text.clone()),
            Segment::Field(name) => match normalize(name).as_str() {
                "row" => Part::Row,
                "column" => Part::Column,
                "number" => Part::Number,
                "name" => Part::Name,
                _ => return Err(unknown_part(pattern, name)),
            },
            Segment::Formula { name, .. } => return Err(unknown_part(pattern, name)),
            Segment::Unclosed => return Err(unpaired_braces(pattern)),
        });
    }
    Ok(parts)
}

/// Unlike other templates, a label's pattern has no way to write a plain brace.
fn has_stray_brace(segment: &Segment) -> bool {
    match segment {
        Segment::Literal(text) => text.contains(['{', '}']),
        Segment::Field(_) | Segment::Formula { .. } => false,
        Segment::Unclosed => true,
    }
}

fn unpaired_braces(pattern: &str) -> Diagnostic {
    let message = format!("the braces in \"{pattern}\" do not pair up");
    Diagnostic::error(Code::BadLabels, message).hint("write a pattern such as \"{row}-{column}\"")
}

fn unknown_format(format: &str) -> Diagnostic {
    let message = format!("\"{format}\" is not a kind of label");
    Diagnostic::error(Code::BadLabels, message)
        .suggest(format, &LabelFormat::PRESETS, "presets")
        .hint("or write a pattern such as \"{row}-{column}\"")
}

fn unknown_part(pattern: &str, name: &str) -> Diagnostic {
    // The message quotes the name with any spaces round it, which a template has trimmed off.
    let mut in_braces = pattern.split(['{', '}']).skip(1).step_by(2);
    let written = in_braces.find(|text| text.trim() == name).unwrap_or(name);

    let message = format!("{{{written}}} is not a part of a label");
    Diagnostic::error(Code::BadLabels, message).hint("use {row}, {column}, {number} or {name}")
}
