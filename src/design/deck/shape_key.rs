//! The key `shape` of a deck, which each row may fill in differently.

use schemars::JsonSchema;
use serde::Deserialize;

use super::free_shape::FreeShapeKeys;
use crate::base::diagnostics::{Error, Result};
use crate::input::template::{Scope, is_given_by_layout};
use crate::input::toml::{
    FromNode, Node, NodeTemplate, Notation, Reader, has_templates, read_with_serde, schema,
};

/// A shape as it is written, with its templates.
#[derive(Clone)]
pub(super) struct ShapeKey {
    template: NodeTemplate,
    /// The name of its SVG, with any templates in that.
    pub file: Option<String>,
}

impl ShapeKey {
    /// The columns that it uses.
    pub fn names(&self) -> Vec<&str> {
        self.template.names()
    }

    pub fn differs_by_row(&self) -> bool {
        !self.names().into_iter().all(is_given_by_layout)
    }

    pub fn fill(&self, row: &dyn Scope) -> Result<Node> {
        self.template.fill(row)
    }
}

impl FromNode for ShapeKey {
    fn from_node(node: &Node, reader: &Reader) -> Result<ShapeKey, Error> {
        if !has_templates(node) {
            reader.read::<PieceShape>(node)?;
        }

        Ok(ShapeKey {
            template: NodeTemplate::parse(node, FreeShapeKeys::notation(), reader),
            file: node.get("file").and_then(Node::as_text).map(str::to_owned),
        })
    }

    fn notation() -> Notation {
        Notation {
            keeps_braces: true,
            ..FreeShapeKeys::notation()
        }
    }
}

schema!(ShapeKey, |generator| {
    "anyOf": [
        generator.subschema_for::<NamedShape>(),
        { "type": "string", "pattern": "[{]" },
        generator.subschema_for::<FreeShapeKeys>()
    ]
});

/// A shape that has been filled in.
pub(super) enum PieceShape {
    Named(NamedShape),
    Free(Box<FreeShapeKeys>),
}

impl FromNode for PieceShape {
    fn from_node(node: &Node, reader: &Reader) -> Result<PieceShape, Error> {
        if node.is_table() {
            return reader
                .read(node)
                .map(|keys| PieceShape::Free(Box::new(keys)));
        }

        let named = reader.read(node).map(PieceShape::Named);
        named.map_err(|error| {
            error
                .hint("for any other, write { map = … }, { points = … }, { d = … } or { file = … }")
        })
    }
}

/// The shapes that have a name.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "PieceShape")]
pub(super) enum NamedShape {
    Rectangle,
    Rounded,
    Circle,
    Hex,
    Triangle,
}

read_with_serde!(NamedShape);
