//! Strokes and fills as a layout writes them.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::color::Color;
use crate::diag::Result;
use crate::frame::Stroke;
use crate::length::Length;
use crate::read::{Context, FromNode, Node, Positive, from_node};

const DEFAULT_WIDTH: Length = Length::from_mm(0.3);

/// A stroke, or `"none"`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pen(pub Option<Stroke>);

impl Default for Pen {
    fn default() -> Pen {
        Pen(Some(Stroke::new(Color::BLACK, DEFAULT_WIDTH)))
    }
}

/// A line, centred on its path.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[schemars(rename = "Stroke")]
struct StrokeKeys {
    /// Black by default.
    color: Option<Color>,
    /// 0.3 mm by default.
    width: Option<Positive>,
}

impl FromNode for Pen {
    fn from_node(node: &Node, context: &Context) -> Result<Pen> {
        let keys: StrokeKeys = if node.is_table() {
            context.decode(node)?
        } else {
            StrokeKeys { color: Some(context.decode(node)?), ..StrokeKeys::default() }
        };
        let stroke =
            Stroke::new(keys.color.unwrap_or(Color::BLACK), keys.width.map_or(DEFAULT_WIDTH, |w| w.0));
        Ok(Pen(stroke.color.is_visible().then_some(stroke)))
    }
}
from_node!(Pen, |g| { "anyOf": [g.subschema_for::<Color>(), g.subschema_for::<StrokeKeys>()] });
