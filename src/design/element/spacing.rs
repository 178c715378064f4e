//! The keys `gap` and `padding`.

use kurbo::Vec2;

use crate::base::diagnostics::Error;
use crate::base::length::{Length, Size};
use crate::input::toml::{FromNode, Node, NonNegative, Reader, schema};

/// A distance across and one down. A layout gives one length for both, or a list of the two.
#[derive(Clone, Copy, Default)]
pub(super) struct Spacing {
    pub across: Length,
    pub down: Length,
}

impl Spacing {
    /// The size of `content` with this much on each side of it.
    pub fn around(self, content: Size) -> Size {
        Size::new(
            content.width + self.across * 2.0,
            content.height + self.down * 2.0,
        )
    }

    /// What is left of `size` inside this much on each side.
    pub fn inside(self, size: Size) -> Size {
        Size::new(
            (size.width - self.across * 2.0).max(Length::ZERO),
            (size.height - self.down * 2.0).max(Length::ZERO),
        )
    }

    pub fn offset(self) -> Vec2 {
        Vec2::new(self.across.mm(), self.down.mm())
    }
}

impl FromNode for Spacing {
    fn from_node(node: &Node, reader: &Reader) -> Result<Spacing, Error> {
        let [across, down]: [NonNegative; 2] = match node.as_list() {
            Some(_) => reader.read(node)?,
            None => [reader.read(node)?; 2],
        };

        Ok(Spacing {
            across: across.length(),
            down: down.length(),
        })
    }
}

schema!(Spacing, |generator| {
    "anyOf": [
        generator.subschema_for::<NonNegative>(),
        generator.subschema_for::<[NonNegative; 2]>(),
    ]
});
