//! A serde deserializer over [`Node`]s, whose errors are diagnostics.
//!
//! Serde stops at the first error. To report several, [`Context::decode_all`] tries again without the
//! value at fault.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::node::{Entry, Node, Value, fold, truth};
use crate::color::Color;
use crate::diag::{Diagnostic, Place, Report, Result, listed};
use crate::length::Length;

/// Mistakes reported from one table at most.
const MOST_ERRORS: usize = 40;
const NODE_TOKEN: &str = "$punchboard::Node";

/// What gives meaning to the values of one layout.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// The size of `1px`.
    pub pixel: Option<Length>,
    pub colors: Arc<BTreeMap<String, Color>>,
    /// The file of each icon.
    pub icons: Arc<BTreeMap<String, super::At<String>>>,
    pub styles: Arc<BTreeMap<String, Node>>,
}

/// What serde's signatures cannot carry, between our deserializer and our own `Deserialize` types.
#[derive(Default)]
struct SideChannel {
    offered: Option<(Node, Context)>,
    error: Option<Diagnostic>,
    /// The innermost value being read when the error arose.
    culprit: Option<Place>,
    skipped: Vec<Place>,
}

thread_local!(static SIDE: RefCell<SideChannel> = RefCell::default());

impl Context {
    pub fn decode<T: DeserializeOwned>(&self, node: &Node) -> Result<T> {
        T::deserialize(Reader { node, context: self }).map_err(|fault| fault.0.at(&node.place))
    }

    /// Reports every mistake in `node`, and gives what could be read without them.
    pub fn decode_all<T: DeserializeOwned>(&self, node: &Node, report: &mut Report) -> Option<T> {
        let mut decoded = None;
        for _ in 0..MOST_ERRORS {
            SIDE.with_borrow_mut(|side| side.culprit = None);
            match self.decode(node) {
                Ok(value) => decoded = Some(value),
                Err(error) if error.code() == ECHO => {}
                Err(error) => report.add(error),
            }
            let culprit = SIDE.with_borrow_mut(|side| side.culprit.take());
            match culprit.filter(|place| decoded.is_none() && !is_skipped(place)) {
                Some(place) => SIDE.with_borrow_mut(|side| side.skipped.push(place)),
                None => break,
            }
        }
        let clean = SIDE.with_borrow_mut(|side| std::mem::take(&mut side.skipped).is_empty());
        decoded.filter(|_| clean)
    }
}

/// The code of an error that only follows from one reported already.
const ECHO: &str = "echo";

fn is_skipped(place: &Place) -> bool {
    SIDE.with_borrow(|side| side.skipped.contains(place))
}

fn holds_skipped(node: &Node) -> bool {
    let children = node.entries().iter().map(|entry| &entry.node).chain(node.as_list().unwrap_or_default());
    children.into_iter().any(|child| is_skipped(&child.place))
}

/// A type that is read straight from a node, as it has several notations or needs the context.
pub(crate) trait FromNode: Sized {
    fn from_node(node: &Node, context: &Context) -> Result<Self>;
}

/// Gives a [`FromNode`] type its `Deserialize`, and its JSON Schema from an expression.
macro_rules! from_node {
    ($type:ident $(<$param:ident>)?, |$generator:pat_param| $schema:tt) => {
        impl<'de $(, $param: serde::de::DeserializeOwned)?> serde::Deserialize<'de> for $type $(<$param>)? {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::read::take_node(deserializer)
            }
        }

        impl $(<$param: schemars::JsonSchema>)? schemars::JsonSchema for $type $(<$param>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(crate) use from_node;

pub(crate) fn take_node<'de, D: de::Deserializer<'de>, T: FromNode>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_unit_struct(NODE_TOKEN, de::IgnoredAny)?;
    let offered = SIDE.with_borrow_mut(|side| side.offered.take());
    let (node, context) = offered.ok_or_else(|| de::Error::custom("this is read from layouts only"))?;
    T::from_node(&node, &context).map_err(|error| {
        let error = if holds_skipped(&node) && SIDE.with_borrow(|side| side.culprit.is_none()) {
            Diagnostic::error(ECHO, "")
        } else {
            error.at(&node.place)
        };
        SIDE.with_borrow_mut(|side| side.error = Some(error));
        de::Error::custom("")
    })
}

#[derive(Debug)]
struct Fault(Diagnostic);

impl Fault {
    fn blame(self, node: &Node) -> Fault {
        SIDE.with_borrow_mut(|side| _ = side.culprit.get_or_insert_with(|| node.place.clone()));
        Fault(self.0.at(&node.place))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Fault {
        let handed = SIDE.with_borrow_mut(|side| side.error.take());
        Fault(handed.unwrap_or_else(|| {
            Diagnostic::error("wrong-type", message.to_string()).hint("see this key in the layout reference")
        }))
    }

    fn missing_field(key: &'static str) -> Fault {
        Fault(
            Diagnostic::error("missing-key", format!("\"{key}\" is missing")).hint(format!("add {key} = …")),
        )
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    context: &'a Context,
}

impl Reader<'_> {
    fn expected(self, wanted: &str) -> Fault {
        Fault(self.node.mismatch(wanted))
    }

    /// The value, with data read as a number if it is plainly one.
    fn numeric(self) -> Value {
        let Value::Data(text) = &self.node.value else { return self.node.value.clone() };
        match crate::length::parse_count(text.trim()) {
            Some(number) if number.fract() == 0.0 => Value::Integer(number as i64),
            Some(number) => Value::Float(number),
            None => self.node.value.clone(),
        }
    }

    fn table<'de, V: Visitor<'de>>(self, known: Option<&[&str]>, visitor: V) -> Result<V::Value, Fault> {
        let Value::Table(entries) = &self.node.value else { return Err(self.expected("a table")) };
        let access = Entries { rest: entries.iter(), current: None, known, context: self.context };
        visitor.visit_map(access).map_err(|fault| {
            let is_own = fault.0.code() == "missing-key" && SIDE.with_borrow(|side| side.culprit.is_none());
            if is_own && holds_skipped(self.node) { Fault(Diagnostic::error(ECHO, "")) } else { fault }
        })
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match &self.node.value {
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Data(text) if let Some(truth) = truth(text) => visitor.visit_bool(truth),
            _ => Err(self.expected("true or false")),
        }
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.numeric() {
            Value::Integer(number) if number.unsigned_abs() <= 1_000_000_000 => visitor.visit_i64(number),
            Value::Integer(_) => Err(self.expected("a whole number of at most a billion")),
            _ => Err(self.expected("a whole number")),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.numeric() {
            Value::Integer(number) if number.unsigned_abs() <= 1_000_000_000 => {
                visitor.visit_f64(number as f64)
            }
            Value::Float(number) if number.abs() <= 1e9 => visitor.visit_f64(number),
            Value::Integer(_) | Value::Float(_) => Err(self.expected("a number of at most a billion")),
            _ => Err(self.expected("a number")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_string(self.node.scalar().ok_or_else(|| self.expected("a text in quotes"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if name == NODE_TOKEN {
            SIDE.with_borrow_mut(|side| side.offered = Some((self.node.clone(), self.context.clone())));
        }
        visitor.visit_unit()
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self.node.as_list().ok_or_else(|| self.expected("a list"))?;
        visitor.visit_seq(Items { rest: items.iter(), context: self.context })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Fault> {
        match self.node.as_list() {
            Some(_) if holds_skipped(self.node) => Err(Fault(Diagnostic::error(ECHO, ""))),
            Some(items) if items.len() == count => self.deserialize_seq(visitor),
            _ => Err(self.expected(&format!("a list of {count} values"))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.table(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.table(Some(keys), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let choices = || listed(words.iter().map(|word| format!("\"{word}\"")), "or");
        let given = self.node.as_text().ok_or_else(|| self.expected(&choices()))?;
        let folded = fold(given);
        match words.iter().find(|word| **word == folded) {
            Some(word) => visitor.visit_enum(word.into_deserializer()),
            None => Err(Fault(
                Diagnostic::error("unknown-word", format!("\"{given}\" is not one of the choices here"))
                    .suggest(given, words, "choices"),
            )),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u32 u64 f32 char str bytes byte_buf unit newtype_struct tuple_struct identifier
        ignored_any
    }
}

struct Items<'a> {
    rest: std::slice::Iter<'a, Node>,
    context: &'a Context,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some(node) = self.rest.find(|node| !is_skipped(&node.place)) else { return Ok(None) };
        seed.deserialize(Reader { node, context: self.context }).map(Some).map_err(|fault| fault.blame(node))
    }
}

struct Entries<'a> {
    rest: std::slice::Iter<'a, Entry>,
    current: Option<&'a Node>,
    known: Option<&'a [&'a str]>,
    context: &'a Context,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some(entry) = self.rest.find(|entry| !is_skipped(&entry.node.place)) else { return Ok(None) };
        if let Some(known) = self.known.filter(|known| !known.contains(&&*entry.key)) {
            return Err(Fault(entry.unknown(known)).blame(&entry.node));
        }
        self.current = Some(&entry.node);
        seed.deserialize(entry.key.as_ref().into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let node = self.current.take().ok_or_else(|| de::Error::custom("a value has no key"))?;
        seed.deserialize(Reader { node, context: self.context }).map_err(|fault| fault.blame(node))
    }
}

impl Entry {
    /// The error for a key that is none of `known`.
    pub fn unknown(&self, known: &[&str]) -> Diagnostic {
        Diagnostic::error("unknown-key", format!("unknown key \"{}\"", self.key)).at(&self.place).suggest(
            &self.key,
            known,
            "keys here",
        )
    }
}
