//! Where a label is printed.

use kurbo::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::input::toml::{FromNode, Node, Reader, read_with_serde, schema};

// Where labels are printed. (A doc comment would go into the JSON Schema.)
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Position {
    #[default]
    Auto,
    Center,
    Top,
    Bottom,
    Left,
    Right,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    Border,
    Hidden,
}

read_with_serde!(Position);

impl Position {
    /// Which way it lies from the middle of a cell, if it names a way: -1, 0 or 1, across and down.
    pub fn direction(self) -> Option<Vec2> {
        let (across, down) = match self {
            Position::Auto | Position::Border | Position::Hidden => return None,
            Position::Center => (0.0, 0.0),
            Position::Top => (0.0, -1.0),
            Position::Bottom => (0.0, 1.0),
            Position::Left => (-1.0, 0.0),
            Position::Right => (1.0, 0.0),
            Position::TopLeft => (-1.0, -1.0),
            Position::TopRight => (1.0, -1.0),
            Position::BottomLeft => (-1.0, 1.0),
            Position::BottomRight => (1.0, 1.0),
        };
        Some(Vec2::new(across, down))
    }
}

/// The `label` of a cell rule. True stands for "auto", and false for "hidden".
#[derive(Clone, Copy)]
pub(super) struct OwnPosition(pub Position);

impl FromNode for OwnPosition {
    fn from_node(node: &Node, reader: &Reader) -> Result<OwnPosition, Error> {
        let position = match reader.read(node) {
            Ok(true) => Position::Auto,
            Ok(false) => Position::Hidden,
            Err(_) if node.as_text().is_some() => reader.read(node)?,
            Err(error) => return Err(error),
        };

        if position == Position::Border {
            let error = Diagnostic::error(
                Code::UnknownWord,
                "one cell's label cannot go on the border",
            );
            return Err(error
                .hint("use a side such as \"top\", or \"center\"")
                .into());
        }
        Ok(OwnPosition(position))
    }
}

schema!(OwnPosition, |generator| {
    "anyOf": [{ "type": "boolean" }, generator.subschema_for::<Position>()]
});
