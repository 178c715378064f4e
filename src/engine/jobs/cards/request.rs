//! What `cards` is asked to do, and the keys that its flags stand for.

use std::path::Path;

use crate::base::diagnostics::Error;
use crate::base::length::Size;
use crate::design::deck::PieceSize;
use crate::engine::jobs::made_tree::flag_value;
use crate::input::toml::{FromNode, Node, Reader};

/// The pictures to lay out, and the guesses that the user overrules.
pub(crate) struct CardsRequest<'a> {
    /// A folder, a pattern, or a file of sheets.
    pub path: &'a Path,
    /// Each flag that is given, without its dashes, and its value as the user wrote it.
    pub flags: Vec<(&'static str, String)>,
}

impl CardsRequest<'_> {
    pub(super) fn text(&self, flag: &str) -> Option<&str> {
        self.flags
            .iter()
            .find(|(name, _)| *name == flag)
            .map(|(_, value)| value.as_str())
    }

    pub(super) fn node(&self, flag: &str) -> Option<Node> {
        self.text(flag).map(|value| flag_value(flag, value))
    }

    pub(super) fn read<T: FromNode>(&self, flag: &str) -> Result<Option<T>, Error> {
        self.node(flag)
            .map(|node| Reader::default().read(&node))
            .transpose()
    }

    pub(super) fn size(&self) -> Result<Option<Size>, Error> {
        Ok(self.read("size")?.map(PieceSize::room))
    }

    /// The value of each of these `flags` that is given, under the key of the same name.
    pub(super) fn keys(&self, flags: &[&'static str]) -> Vec<(&'static str, Node)> {
        flags
            .iter()
            .filter_map(|&flag| Some((flag, self.node(flag)?)))
            .collect()
    }
}

/// A deck that `cards` has worked out.
pub(super) struct MadeDeck {
    pub size: Size,
    pub keys: Vec<(&'static str, Node)>,
}
