//! What the kinds that hold other elements have in common.

use super::font_keys::FontKeys;
use super::nesting::Direction;
use super::parts::Parameters;
use crate::base::diagnostics::{Error, Result};
use crate::input::toml::{FromNode, Located, Node, Reader, schema};

/// What an element tells the elements that it holds.
pub(super) struct Holder<'a> {
    /// The font keys that it hands down.
    pub font_keys: &'a FontKeys,
    /// The way that it lays them out, if it is a row or column.
    pub flow: Option<Direction>,
    /// The part that they come from, if they are not its own.
    pub part: Option<&'a PartChoice>,
}

/// A part, as an element asks for it.
pub(super) struct PartChoice {
    pub name: Located<String>,
    pub with: Parameters,
}

/// The type of the key `draw`, which only makes the key known. The elements in it are read before
/// the other keys are, as their templates are their own to fill in.
pub(super) struct DrawList;

impl FromNode for DrawList {
    fn from_node(_: &Node, _: &Reader) -> Result<DrawList, Error> {
        Ok(DrawList)
    }
}

schema!(DrawList, |_| { "type": "array", "items": { "$ref": "#/definitions/Element" } });
