//! Single values other than lengths: texts, numbers and colours.

use super::node::{Node, Value};
use super::notation::Notation;
use super::plain::{deserialize, read_with_serde};
use super::reader::{FromNode, Reader};
use super::schema::schema;
use crate::base::color::{Color, parse_color};
use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::geometry::grid::{Parity, RectSide};
use crate::input::template::Template;

read_with_serde!(bool, i32, f64);
read_with_serde!(Parity, RectSide);

impl FromNode for String {
    fn from_node(node: &Node, reader: &Reader) -> Result<String, Error> {
        deserialize(node, reader)
    }

    fn notation() -> Notation {
        Notation::VERBATIM
    }
}

impl FromNode for Template {
    fn from_node(node: &Node, reader: &Reader) -> Result<Template, Error> {
        match &node.value {
            Value::Text(text) => Ok(Template::parse(text, &node.place, &reader.variables)),
            _ => Ok(Template::literal(reader.read(node)?, &node.place)),
        }
    }

    fn notation() -> Notation {
        Notation::VERBATIM
    }
}

schema!(Template, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// A node is the user's own data, which is kept as it is.
impl FromNode for Node {
    fn from_node(node: &Node, _: &Reader) -> Result<Node, Error> {
        Ok(node.clone())
    }

    fn notation() -> Notation {
        Notation::free()
    }
}

schema!(Node, |_| {});

/// A whole number from 1 up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count(pub i32);

impl Count {
    pub fn get(self) -> i32 {
        self.0
    }
}

impl FromNode for Count {
    fn from_node(node: &Node, reader: &Reader) -> Result<Count, Error> {
        let count: i32 = reader.read(node)?;
        if count < 1 {
            let error = Diagnostic::error(Code::OutOfRange, format!("{count} is too few"));
            return Err(error.hint("use 1 or more").into());
        }
        Ok(Count(count))
    }
}

schema!(Count, |_| { "type": "integer", "minimum": 1 });

impl FromNode for Color {
    fn from_node(node: &Node, reader: &Reader) -> Result<Color, Error> {
        let text = node.text("a colour such as \"red\" or \"#ff0000\"")?;
        if let Some(color) = reader.colors.get(text.trim()) {
            return Ok(*color);
        }

        let user_names = reader.colors.keys().map(String::as_str);
        Ok(parse_color(text, user_names)?)
    }
}

schema!(Color, |_| { "type": "string" });
