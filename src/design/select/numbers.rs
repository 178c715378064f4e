//! Sets of whole numbers, such as the rows that a rule is for.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Error, Result};
use crate::geometry::grid::Parity;
use crate::input::toml::{FromNode, Node, Reader, Value, read_with_serde, schema};

/// One number, a span, all odd or all even numbers, or a list of any of these.
#[derive(Clone)]
pub(super) enum Numbers {
    Span(Span),
    Parity(Parity),
    AnyOf(Vec<Numbers>),
}

/// The numbers from min to max.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Span {
    /// The least.
    min: Option<i32>,
    /// The greatest.
    max: Option<i32>,
}

read_with_serde!(Span);

impl FromNode for Numbers {
    fn from_node(node: &Node, reader: &Reader) -> Result<Numbers, Error> {
        const WANTED: &str = "a number, a list of them, { min = 1, max = 3 }, \"odd\" or \"even\"";

        match node.value {
            Value::List(_) => Ok(Numbers::AnyOf(reader.read(node)?)),
            Value::Table(_) => Ok(Numbers::Span(reader.read(node)?)),
            Value::Data(_) if let Ok(parity) = reader.read(node) => Ok(Numbers::Parity(parity)),
            Value::Text(_) => match reader.read(node) {
                Ok(parity) => Ok(Numbers::Parity(parity)),
                Err(_) => Err(node.mismatch(WANTED).into()),
            },
            _ => {
                let number: i32 = reader.read(node)?;
                Ok(Numbers::Span(Span {
                    min: Some(number),
                    max: Some(number),
                }))
            }
        }
    }
}

schema!(Numbers, |generator| {
    "anyOf": [
        { "type": ["integer", "array"] },
        generator.subschema_for::<Parity>(),
        generator.subschema_for::<Span>()
    ]
});

impl Numbers {
    pub fn contains(&self, number: i32) -> bool {
        match self {
            Numbers::Span(Span { min, max }) => {
                min.is_none_or(|min| number >= min) && max.is_none_or(|max| number <= max)
            }
            Numbers::Parity(parity) => Parity::of(number) == *parity,
            Numbers::AnyOf(sets) => sets.iter().any(|set| set.contains(number)),
        }
    }

    /// A number that none in the set is greater than.
    pub fn upper_bound(&self) -> i32 {
        match self {
            Numbers::Span(span) => span.max.unwrap_or(i32::MAX),
            Numbers::Parity(_) => i32::MAX,
            Numbers::AnyOf(sets) => sets.iter().map(Numbers::upper_bound).max().unwrap_or(0),
        }
    }
}
