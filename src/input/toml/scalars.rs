//! Single values other than lengths: texts, numbers and colours.

use super::node::Node;
use super::notation::Notation;
use super::plain::read_with_serde;
use super::reader::{FromNode, Reader};
use super::schema::schema;
use crate::base::color::{Color, parse_color};
use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::geometry::grid::{Parity, RectSide};

read_with_serde!(bool, i32, f64, String);
read_with_serde!(Parity, RectSide);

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
