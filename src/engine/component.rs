//! The public [`Component`]: what a build amounts to for one part of the game.

use std::fmt;

use super::summary::{ComponentContents, ComponentKind, ComponentSummary};
use crate::base::length::Size;

/// A board, a deck, a set of tokens or a box, as one [`Document`](crate::Document) prints it.
pub struct Component<'a>(ComponentSummary<'a>);

impl<'a> Component<'a> {
    pub(super) fn new(summary: ComponentSummary<'a>) -> Component<'a> {
        Component(summary)
    }

    /// The `NAME` of its table, as [`Options::only`](crate::Options::only) takes it.
    pub fn name(&self) -> &'a str {
        self.0.name
    }

    /// Which of the four it is.
    pub fn kind(&self) -> ComponentKind {
        self.0.contents.kind()
    }

    /// The size of one piece, as cut.
    pub fn size(&self) -> Size {
        self.0.size
    }

    /// How many cards or tokens are printed, with their copies. A board or a box gives `None`.
    pub fn pieces(&self) -> Option<usize> {
        match self.0.contents {
            ComponentContents::Pieces { count, .. } => Some(count),
            _ => None,
        }
    }

    /// The pieces of paper that it has something on. Small components may share one.
    pub fn sheets(&self) -> usize {
        self.0.sheets
    }
}

impl fmt::Debug for Component<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Component").field(&self.name()).finish()
    }
}
