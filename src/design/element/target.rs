//! What one element is drawn from, and where.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use kurbo::Rect;

use super::child::{Child, Fitting};
use super::context::DrawContext;
use super::continuation::{ElementId, Progress, WhenFull};
use super::fit::Valign;
use super::font_keys::FontKeys;
use super::local_scope::LocalScope;
use super::placement::{Lean, Placement};
use super::surface::Surface;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::input::template::Scope;
use crate::input::toml::Located;
use crate::model::frame::ElementOrigin;
use crate::model::text::{Align, Passage};

/// All that an element has besides its own keys, on one card or cell.
pub(super) struct ElementInput<'a> {
    pub context: DrawContext<'a>,
    pub scope: LocalScope<'a>,
    /// The font keys that are handed down to it.
    pub font_keys: Rc<FontKeys>,
    /// The elements that it holds.
    pub children: Vec<Box<dyn Child + 'a>>,
    pub origin: Arc<ElementOrigin>,
    pub id: ElementId,
    /// Its texts, from when they are first needed.
    pub passages: RefCell<Vec<Located<Passage>>>,
}

impl ElementInput<'_> {
    /// Where the element is written.
    pub fn place(&self) -> &Place {
        &self.origin.place
    }

    /// What a message calls the element, such as `the text of card "Imp"` for the `noun` "text".
    pub fn called(&self, noun: &str) -> String {
        match self.scope.subject() {
            Some(subject) => format!("the {noun} of {subject}"),
            None => format!("this {noun}"),
        }
    }

    /// Whether none of the elements inside it has anything to show.
    pub fn holds_nothing(&self, report: &mut Report) -> bool {
        self.children.iter().all(|child| child.is_blank(report))
    }

    /// The element's texts. A row or column measures a text many times, but `shape` runs once.
    pub fn passages(
        &self,
        shape: impl FnOnce() -> Result<Vec<Located<Passage>>>,
    ) -> Result<RefMut<'_, Vec<Located<Passage>>>> {
        let mut passages = self.passages.borrow_mut();
        if passages.is_empty() {
            *passages = shape()?;
        }
        Ok(passages)
    }

    /// How much of the element the cards before this one have shown, if it has had its turn.
    pub fn progress(&self) -> Option<&Progress> {
        self.context.continuation?.progress(self.id)
    }

    /// Notes how much of the element is shown with this card.
    pub fn record(&self, progress: Progress) {
        if let Some(continuation) = self.context.continuation {
            continuation.record(self.id, &self.origin, progress);
        }
    }
}

/// Where one element is being drawn, and for which card or cell.
pub(super) struct DrawTarget<'a, 'b> {
    pub input: &'a ElementInput<'b>,
    pub surface: &'a Surface,
    pub placement: &'a Placement,
    pub fitting: Fitting,
}

impl DrawTarget<'_, '_> {
    /// The element's box. Fails if the surface has no room for it.
    pub fn area(&self) -> Result<Rect> {
        self.placement.area(self.surface)
    }

    /// Where the content lies across the box: as the element's `own` key says, or else its parent's,
    /// or else the way that the box is placed.
    pub fn align(&self, own: Option<Align>) -> Align {
        self.align_from(Align::Left, own)
    }

    /// Like [`align`](Self::align), for lines that begin on the side `start`.
    pub fn align_from(&self, start: Align, own: Option<Align>) -> Align {
        let by_placement = match self.placement.across.text_lean(self.surface) {
            Lean::Start => start,
            Lean::Middle => Align::Center,
            Lean::End => Align::Right,
        };
        own.or(self.fitting.align).unwrap_or(by_placement)
    }

    /// Like [`align`](Self::align), down the box.
    pub fn valign(&self, own: Option<Valign>) -> Valign {
        let by_placement = match self.placement.down.text_lean(self.surface) {
            Lean::Start => Valign::Top,
            Lean::Middle => Valign::Middle,
            Lean::End => Valign::Bottom,
        };
        own.or(self.fitting.valign).unwrap_or(by_placement)
    }

    /// Whether what does not fit goes on to the next card, by the element's `own` key or by its
    /// parent's. Fails if there can be no next card.
    pub fn may_continue(&self, own: WhenFull) -> Result<bool> {
        let has_key = own == WhenFull::NextCard;
        if has_key && self.input.context.continuation.is_none() {
            return Err(no_next_card());
        }
        Ok(has_key || self.fitting.may_continue)
    }
}

fn no_next_card() -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, "a board has no next card to go on to")
        .hint("remove overflow, and enlarge the box or give the text a min-font-size")
}
