//! Where an element stands among the groups, parts, rows and columns round it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::continuation::ElementId;
use super::font_keys::FontKeys;
use super::local_scope::LocalScope;
use crate::base::diagnostics::{Place, Result};
use crate::base::limits;
use crate::input::template::Scope;
use crate::model::frame::{ElementOrigin, PartUse};

/// The way that a row or column lays out its children.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Across,
    Down,
}

/// What the elements of one list have from those round them.
#[derive(Clone)]
pub(crate) struct Nesting<'a> {
    pub(super) scope: LocalScope<'a>,
    /// The font keys that are handed down.
    pub(super) font_keys: Rc<FontKeys>,
    /// The way that the list flows, if it is that of a row or column.
    pub(super) flow: Option<Direction>,
    /// The innermost use of a part that the list is in.
    pub(super) part_use: Option<Arc<PartUse>>,
    /// The element that holds the list.
    pub(super) parent: ElementId,
    /// How many elements the list is inside.
    pub(super) depth: usize,
    /// How many elements have been met inside the outermost one.
    pub(super) count: Rc<Cell<u64>>,
}

impl<'a> Nesting<'a> {
    /// The nesting of an element that lies directly on a card, cell or board.
    pub(super) fn outermost(scope: &'a dyn Scope) -> Nesting<'a> {
        Nesting {
            scope: LocalScope::new(scope),
            font_keys: Rc::default(),
            flow: None,
            part_use: None,
            parent: ElementId::default(),
            depth: 0,
            count: Rc::default(),
        }
    }

    /// The origin of an element of this list, which is written at `place`.
    pub(super) fn origin(&self, place: &Place) -> ElementOrigin {
        ElementOrigin {
            place: place.clone(),
            part_use: self.part_use.clone(),
        }
    }

    /// Counts `more` elements inside the outermost one. Parts that use parts can multiply without
    /// drawing anything, so this is a limit of its own.
    pub(super) fn count_elements(&self, more: usize) -> Result<()> {
        self.count.set(self.count.get() + more as u64);
        limits::INNER_ELEMENTS.check(self.count.get(), "this")
    }

    /// Whether [`count_elements`](Self::count_elements) has failed, so that no more need be tried.
    pub(super) fn is_past_limit(&self) -> bool {
        self.count.get() > limits::INNER_ELEMENTS.max
    }
}
