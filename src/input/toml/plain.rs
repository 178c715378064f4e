//! Words, numbers and tables of those, which serde derives.
//!
//! This is a serde deserializer over a [`Node`]. It serves the types that need neither a value's
//! place nor the layout's colours and scale.

use std::fmt;

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};

use super::node::{Node, Value};
use super::reader::Reader;
use crate::base::diagnostics::{Code, Diagnostic, Error, listed};
use crate::base::length::parse_count;
use crate::input::spelling::{normalize, parse_bool};

/// No number in a layout is larger, so that arithmetic on them cannot overflow.
const LARGEST: u32 = 1_000_000_000;

/// Lets types that derive `Deserialize` be read from a layout.
macro_rules! read_with_serde {
    ($($type:ty),+ $(,)?) => {$(
        impl $crate::input::toml::reader::FromNode for $type {
            fn from_node(
                node: &$crate::input::toml::node::Node,
                reader: &$crate::input::toml::reader::Reader,
            ) -> std::result::Result<Self, $crate::base::diagnostics::Error> {
                $crate::input::toml::plain::deserialize(node, reader)
            }
        }
    )+};
}

pub(crate) use read_with_serde;

pub(crate) fn deserialize<T: DeserializeOwned>(node: &Node, reader: &Reader) -> Result<T, Error> {
    let deserializer = NodeDeserializer { node, reader };
    T::deserialize(deserializer).map_err(|Mistake(error)| error.at(&node.place))
}

/// Our error in the form that serde asks for.
#[derive(Debug)]
struct Mistake(Error);

impl From<Diagnostic> for Mistake {
    fn from(diagnostic: Diagnostic) -> Mistake {
        Mistake(diagnostic.into())
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Mistake {}

impl de::Error for Mistake {
    fn custom<T: fmt::Display>(message: T) -> Mistake {
        Diagnostic::error(Code::WrongType, message.to_string())
            .hint("see this key in the layout reference")
            .into()
    }
}

#[derive(Clone, Copy)]
struct NodeDeserializer<'a> {
    node: &'a Node,
    reader: &'a Reader,
}

impl<'a> NodeDeserializer<'a> {
    fn of(self, node: &'a Node) -> NodeDeserializer<'a> {
        NodeDeserializer { node, ..self }
    }

    /// The node of a number, a truth value or a word, in which variables may stand.
    fn filled(self) -> Result<Node, Mistake> {
        Ok(self.reader.filled(self.node)?)
    }

    fn expected(self, wanted: &str) -> Mistake {
        let found = self.filled().unwrap_or_else(|_| self.node.clone());
        found.mismatch(wanted).into()
    }

    /// The node's value. Data that is plainly a number counts as one.
    fn numeric_value(self) -> Result<Value, Mistake> {
        let value = self.filled()?.value;
        if let Value::Data(text) = &value
            && let Some(number) = parse_count(text.trim())
        {
            if number.fract() == 0.0 {
                return Ok(Value::Integer(number as i64));
            }
            return Ok(Value::Float(number));
        }
        Ok(value)
    }
}

impl<'de> de::Deserializer<'de> for NodeDeserializer<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.node.value {
            Value::Text(text) | Value::Data(text) => visitor.visit_str(text),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::List(items) => {
                let items = items.iter().map(|item| self.of(item));
                visitor.visit_seq(de::value::SeqDeserializer::new(items))
            }
            Value::Table(entries) => {
                let pairs = entries
                    .iter()
                    .map(|entry| (&*entry.key, self.of(&entry.node)));
                visitor.visit_map(MapDeserializer::new(pairs))
            }
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.filled()?.value {
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Data(text) if let Some(value) = parse_bool(text) => visitor.visit_bool(value),
            _ => Err(self.expected("true or false")),
        }
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let Value::Integer(number) = self.numeric_value()? else {
            return Err(self.expected("a whole number"));
        };

        if number.unsigned_abs() > u64::from(LARGEST) {
            return Err(self.expected("a whole number of at most a billion"));
        }
        visitor.visit_i64(number)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let number = match self.numeric_value()? {
            Value::Integer(number) => number as f64,
            Value::Float(number) => number,
            _ => return Err(self.expected("a number")),
        };

        if number.is_nan() || number.abs() > f64::from(LARGEST) {
            return Err(self.expected("a number of at most a billion"));
        }
        visitor.visit_f64(number)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.node.scalar() {
            Some(text) => visitor.visit_string(text),
            None => Err(self.expected("a text in quotes")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_some(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let mut unknown = Vec::new();
        for entry in self.node.table_entries()? {
            if !keys.contains(&&*entry.key) {
                unknown.push(entry.unknown(keys));
            }
        }

        if !unknown.is_empty() {
            return Err(Mistake(Error::new(unknown)));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let filled = self.filled()?;
        let Some(given) = filled.as_text() else {
            let quoted = words.iter().map(|word| format!("\"{word}\""));
            return Err(self.expected(&listed(quoted, "or")));
        };

        let word = normalize(given);
        if !words.contains(&word.as_str()) {
            let message = format!("\"{given}\" is not one of the choices here");
            let error = Diagnostic::error(Code::UnknownWord, message).at(&self.node.place);
            return Err(error.suggest(given, words, "choices").into());
        }
        visitor.visit_enum(word.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u32 u64 f32 char str bytes byte_buf unit unit_struct newtype_struct
        seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Mistake> for NodeDeserializer<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
