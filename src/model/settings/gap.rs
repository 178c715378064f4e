//! The space between pieces on a sheet.

use crate::base::diagnostics::{Error, Result};
use crate::base::length::Length;
use crate::input::toml::{FromNode, Node, NonNegative, Reader, Value, schema, two_lengths};

/// A gap on each axis of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gap {
    pub across: Length,
    pub down: Length,
}

impl Gap {
    pub fn wider(self) -> Length {
        self.across.max(self.down)
    }

    pub fn at_least(self, least: Length) -> Gap {
        Gap {
            across: self.across.max(least),
            down: self.down.max(least),
        }
    }
}

/// One length, a list of two, or two with an x between them. A comma would be a decimal comma.
impl FromNode for Gap {
    fn from_node(node: &Node, reader: &Reader) -> Result<Gap, Error> {
        let read = |text: &str| {
            reader.read(&Node {
                value: Value::Data(text.into()),
                place: node.place.clone(),
            })
        };

        let [NonNegative(across), NonNegative(down)] = match node.as_text().and_then(two_lengths) {
            Some([across, down]) => [read(&across)?, read(&down)?],
            None if node.as_list().is_some() => reader.read(node)?,
            None => [reader.read(node)?; 2],
        };
        Ok(Gap { across, down })
    }
}

schema!(Gap, |generator| {
    "anyOf": [generator.subschema_for::<NonNegative>(), generator.subschema_for::<[NonNegative; 2]>()]
});
