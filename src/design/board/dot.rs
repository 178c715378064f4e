//! A dot in the middle of a cell, or on a vertex.

use kurbo::{Circle, Point, Shape};

use crate::base::color::Color;
use crate::base::diagnostics::{Error, Result};
use crate::base::length::Length;
use crate::design::element::{Extent, StrokeSetting, Surface};
use crate::input::toml::{FromNode, Node, Notation, Positive, Reader, Value, keys, schema};
use crate::model::frame::{ACCURACY, Item};

/// The diameter of a dot that gives none, as a share of the largest circle in a cell.
const USUAL_SIZE: Extent = Extent::Share(0.12);

keys! {
    /// A round mark.
    #[derive(Clone, Default)]
    #[schemars(rename = "Dot")]
    pub(super) struct DotKeys {
        /// Its diameter; a percentage is of the largest circle in a cell.
        size: Option<Extent>,
        /// Black by default.
        fill: Option<Color>,
        /// None by default.
        stroke: Option<StrokeSetting>,
    }
}

/// The value of `dot`: true or false, a diameter, or a table.
#[derive(Clone)]
pub(super) enum Dot {
    Shown(DotKeys),
    /// No dot, even if an earlier rule gives one.
    Hidden,
}

impl FromNode for Dot {
    fn from_node(node: &Node, reader: &Reader) -> Result<Dot, Error> {
        let keys = match node.value {
            Value::Bool(false) => return Ok(Dot::Hidden),
            Value::Bool(true) => DotKeys::default(),
            Value::Table(_) => reader.read(node)?,
            _ => DotKeys {
                size: Some(reader.read(node)?),
                ..DotKeys::default()
            },
        };

        // The cell's size is not known yet, but any will do to find a percentage that is 0 or less.
        if let Some(size) = keys.size {
            Positive::new(Length::from_mm(size.of(100.0)))?;
        }
        Ok(Dot::Shown(keys))
    }

    fn notation() -> Notation {
        Notation {
            shorthand: |_| Some("size"),
            ..DotKeys::notation()
        }
    }
}

schema!(Dot, |generator| {
    "anyOf": [{ "type": ["boolean", "string"] }, generator.subschema_for::<DotKeys>()]
});

impl Dot {
    /// The dot that `dot = true` gives.
    pub fn plain() -> Dot {
        Dot::Shown(DotKeys::default())
    }

    /// Draws the dot about the origin, at its size for a cell with this `surface`.
    pub fn draw(&self, surface: &Surface) -> Option<Item> {
        let Dot::Shown(keys) = self else {
            return None;
        };

        let size = keys.size.unwrap_or(USUAL_SIZE);
        let diameter = size.of(surface.area.size().min_side());
        let mut path = Circle::new(Point::ZERO, diameter / 2.0).to_path(ACCURACY);
        path.close_path();

        let fill = keys.fill.unwrap_or(Color::BLACK);
        let stroke = keys.stroke.clone().and_then(|setting| setting.stroke);
        Some(Item::shape(path, Some(fill.into()), stroke))
    }
}
