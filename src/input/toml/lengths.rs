//! Lengths in a layout, by the signs that they may have.

use super::node::{Node, Value};
use super::reader::{FromNode, Reader, require_positive};
use super::schema::schema;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::{Length, bare_number};

impl FromNode for Length {
    fn from_node(node: &Node, reader: &Reader) -> Result<Length, Error> {
        match node.value {
            Value::Integer(0) | Value::Float(0.0) => Ok(Length::ZERO),
            Value::Integer(_) | Value::Float(_) => {
                let number = node.scalar().unwrap_or_default();
                Err(bare_number(&number).into())
            }
            _ => {
                let text = node.text("a length such as \"25mm\"")?;
                Ok(reader.length(text)?)
            }
        }
    }
}

/// A length of either sign. Keys use this in place of `Length`, which is public and so must not
/// show a trait of the schema's crate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signed(pub Length);

impl Signed {
    pub fn length(self) -> Length {
        self.0
    }
}

impl FromNode for Signed {
    fn from_node(node: &Node, reader: &Reader) -> Result<Signed, Error> {
        reader.read(node).map(Signed)
    }
}

schema!(Signed, |_| { "anyOf": [{ "type": "string" }, { "const": 0 }] });

/// A length above zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Positive(pub Length);

impl Positive {
    pub fn new(length: Length) -> Result<Positive> {
        require_positive(length).map(Positive)
    }

    pub fn length(self) -> Length {
        self.0
    }
}

impl FromNode for Positive {
    fn from_node(node: &Node, reader: &Reader) -> Result<Positive, Error> {
        let length = reader.read(node)?;
        Ok(Positive::new(length)?)
    }
}

schema!(Positive, |_| { "type": "string" });

/// A length of zero or more.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NonNegative(pub Length);

impl NonNegative {
    pub fn length(self) -> Length {
        self.0
    }
}

impl FromNode for NonNegative {
    fn from_node(node: &Node, reader: &Reader) -> Result<NonNegative, Error> {
        let length: Length = reader.read(node)?;
        if length < Length::ZERO {
            let error = Diagnostic::error(Code::OutOfRange, "this length cannot be negative");
            return Err(error.hint("use 0 or more").into());
        }
        Ok(NonNegative(length))
    }
}

schema!(NonNegative, |generator| { "allOf": [generator.subschema_for::<Signed>()] });
