//! The small values that layouts are made of.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::de::DeserializeOwned;

use super::{Context, Entry, FromNode, Node, Value, from_node};
use crate::color::Color;
use crate::diag::{Diagnostic, Place, Result};
use crate::length::{Length, Measure, Size, bare_number};
use crate::limits;

impl FromNode for Node {
    fn from_node(node: &Node, _: &Context) -> Result<Node> {
        Ok(node.clone())
    }
}
from_node!(Node, |_| {});

/// A value with its place, for a mistake that shows only beside other values.
#[derive(Clone, Debug)]
pub(crate) struct At<T> {
    pub value: T,
    pub place: Place,
}

impl<T> Deref for At<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: DeserializeOwned> FromNode for At<T> {
    fn from_node(node: &Node, context: &Context) -> Result<At<T>> {
        Ok(At { value: context.decode(node)?, place: node.place.clone() })
    }
}
from_node!(At<T>, |g| { "allOf": [g.subschema_for::<T>()] });

/// A list, or one item without the brackets.
#[derive(Clone, Debug)]
pub(crate) struct OneOrMany<T>(pub Vec<T>);

impl<T: DeserializeOwned> FromNode for OneOrMany<T> {
    fn from_node(node: &Node, context: &Context) -> Result<OneOrMany<T>> {
        Ok(OneOrMany(if node.as_list().is_some() {
            context.decode(node)?
        } else {
            vec![context.decode(node)?]
        }))
    }
}
from_node!(OneOrMany<T>, |g| { "anyOf": [g.subschema_for::<T>(), g.subschema_for::<Vec<T>>()] });

/// A table whose keys the user chose, in the order of the file.
#[derive(Clone, Debug)]
pub(crate) struct Named<T>(pub Vec<(At<String>, T)>);

impl<T: DeserializeOwned> FromNode for Named<T> {
    fn from_node(node: &Node, context: &Context) -> Result<Named<T>> {
        let mut values: BTreeMap<String, T> = context.decode(node)?;
        let entry = |entry: &Entry| {
            Some((
                At { value: entry.key.to_string(), place: entry.place.clone() },
                values.remove(&*entry.key)?,
            ))
        };
        Ok(Named(node.entries().iter().filter_map(entry).collect()))
    }
}
from_node!(Named<T>, |g| { "type": "object", "additionalProperties": g.subschema_for::<T>() });

/// Two values, across and down: a list, or on the command line `1.5mm,-0.5mm`.
#[derive(Clone, Debug)]
pub(crate) struct Pair<T>(pub [T; 2]);

impl<T: DeserializeOwned> FromNode for Pair<T> {
    fn from_node(node: &Node, context: &Context) -> Result<Pair<T>> {
        let Some(text) = node.as_text() else { return context.decode(node).map(Pair) };
        let text = text.trim().trim_start_matches('[').trim_end_matches(']');
        // A comma after a unit parts the two. Any other is a decimal comma, unless it follows a bare 0.
        let commas = || text.match_indices(',').map(|(at, _)| at);
        let after_unit = commas().find(|&at| !text[..at].trim_end().ends_with(|c: char| c.is_ascii_digit()));
        let after_zero = text
            .strip_prefix("0,")
            .filter(|rest| rest.trim() == "0" || !rest.starts_with(|c: char| c.is_ascii_digit()));
        let at = after_unit.or(after_zero.map(|_| 1)).ok_or_else(|| {
            Diagnostic::error(
                "wrong-type",
                format!("expected two lengths, across and down, found \"{text}\""),
            )
            .hint("give each its unit, even 0, and put a comma between them")
        })?;
        let part = |part: &str| {
            context.decode(&Node { value: Value::Text(part.trim().into()), place: node.place.clone() })
        };
        Ok(Pair([part(&text[..at])?, part(&text[at + 1..])?]))
    }
}
from_node!(Pair<T>, |g| { "anyOf": [g.subschema_for::<[T; 2]>(), { "type": "string" }] });

/// A whole number from 1 up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count(pub i32);

impl FromNode for Count {
    fn from_node(node: &Node, context: &Context) -> Result<Count> {
        match context.decode(node)? {
            count if count >= 1 => Ok(Count(count)),
            count => {
                Err(Diagnostic::error("out-of-range", format!("{count} is too few")).hint("use 1 or more"))
            }
        }
    }
}
from_node!(Count, |_| { "type": "integer", "minimum": 1 });

impl Context {
    /// A length in any unit but percent.
    pub fn length(&self, text: &str) -> Result<Length> {
        let length = match Measure::parse(text)? {
            Measure::Fixed(length) => length,
            Measure::Pixels(count) => {
                let no_scale = || {
                    Diagnostic::error("no-scale", "px has no size until [scale] gives one")
                        .hint("add [scale] with mm-per-px = 1.0 or dpi = 96, or use mm or in")
                };
                self.pixel.ok_or_else(no_scale)? * count
            }
            Measure::Percent(_) => {
                return Err(Diagnostic::error("bad-length", "there is nothing to take a percentage of here")
                    .hint("use mm, cm, in or pt"));
            }
        };
        if length.max(-length) > limits::LONGEST {
            return Err(Diagnostic::error(
                "limit",
                format!("{text} is past the limit of 100 m for a length"),
            )
            .hint("check the number and its unit"));
        }
        Ok(length)
    }

    /// A size written as `330mmx483mm`, or `None` if the text does not look like one.
    pub fn size(&self, text: &str) -> Option<Result<Size>> {
        let text = text.trim().to_lowercase();
        let is_cross = |&(at, _): &(usize, &str)| !text[..at].ends_with('p');
        let (at, cross) = text.match_indices(['x', '×']).find(is_cross)?;
        let side = |text: &str| Ok(Positive::new(self.length(text)?)?.0);
        // In 63x88mm, the unit serves both.
        let unit = text.trim_start_matches(|c: char| !c.is_alphabetic() || c == 'x');
        let width = if text[..at].trim_end().ends_with(|c: char| c.is_ascii_digit()) {
            format!("{}{unit}", &text[..at])
        } else {
            text[..at].to_owned()
        };
        let size = || Ok(Size::new(side(&width)?, side(&text[at + cross.len()..])?));
        text.starts_with(|c: char| c.is_ascii_digit() || c == '.').then(size)
    }
}

impl FromNode for Length {
    fn from_node(node: &Node, context: &Context) -> Result<Length> {
        match node.value {
            Value::Integer(0) | Value::Float(0.0) => Ok(Length::ZERO),
            Value::Integer(_) | Value::Float(_) => Err(bare_number(&node.scalar().unwrap_or_default())),
            _ => context.length(node.text("a length such as \"25mm\"")?),
        }
    }
}

/// A length of either sign. `Length` itself is public, and so must not show serde's traits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signed(pub Length);

impl FromNode for Signed {
    fn from_node(node: &Node, context: &Context) -> Result<Signed> {
        Length::from_node(node, context).map(Signed)
    }
}
from_node!(Signed, |_| { "anyOf": [{ "type": "string" }, { "const": 0 }] });

/// A length above zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Positive(pub Length);

impl Positive {
    pub fn new(length: Length) -> Result<Positive> {
        if length < limits::SHORTEST {
            return Err(Diagnostic::error("out-of-range", "this size must be more than zero")
                .hint("give the size as it should measure on paper"));
        }
        Ok(Positive(length))
    }
}

impl FromNode for Positive {
    fn from_node(node: &Node, context: &Context) -> Result<Positive> {
        Positive::new(Length::from_node(node, context)?)
    }
}
from_node!(Positive, |_| { "type": "string" });

/// A length of zero or more.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NonNegative(pub Length);

impl FromNode for NonNegative {
    fn from_node(node: &Node, context: &Context) -> Result<NonNegative> {
        match Length::from_node(node, context)? {
            length if length >= Length::ZERO => Ok(NonNegative(length)),
            _ => {
                Err(Diagnostic::error("out-of-range", "this length cannot be negative").hint("use 0 or more"))
            }
        }
    }
}
from_node!(NonNegative, |g| { "allOf": [g.subschema_for::<Signed>()] });

impl FromNode for Color {
    fn from_node(node: &Node, context: &Context) -> Result<Color> {
        let text = node.text("a colour such as \"red\" or \"#ff0000\"")?;
        if let Some(color) = context.colors.get(text.trim()) {
            return Ok(*color);
        }
        Color::parse(text, context.colors.keys().map(String::as_str))
    }
}
from_node!(Color, |_| { "type": "string" });
