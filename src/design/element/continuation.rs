//! What texts and columns carry over from one card to the next.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::input::toml::read_with_serde;
use crate::model::frame::ElementOrigin;
use crate::model::text::Span;

/// What becomes of content that does not fit, even after shrinking.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum WhenFull {
    #[default]
    Error,
    NextCard,
}

read_with_serde!(WhenFull);

/// Tells one copy of an element from all others, and is the same on each card of a row of data.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct ElementId(u64);

impl ElementId {
    /// The id of the `copy` of `element`, which is inside the element with this id.
    pub fn of_child<T>(self, element: &T, copy: usize) -> ElementId {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        std::ptr::hash(element, &mut hasher);
        copy.hash(&mut hasher);
        ElementId(hasher.finish())
    }
}

/// How much of an element the cards so far have shown.
#[derive(Clone)]
pub(super) enum Progress {
    /// There was no room for any of it.
    Waiting,
    /// It is a column, and some of its children are still to come.
    Begun,
    /// It is a text, and these words are still to come.
    WordsLeft(Vec<Span>),
    Finished,
}

/// An element that takes part in a continuation.
struct Record {
    progress: Progress,
    origin: Arc<ElementOrigin>,
}

/// The state of one row of data while one of its cards is drawn.
#[derive(Default)]
pub(crate) struct Continuation {
    /// How things stood after the card before.
    earlier: FxHashMap<ElementId, Record>,
    /// What this card has changed so far.
    latest: Mutex<FxHashMap<ElementId, Record>>,
}

impl Continuation {
    /// How much of an element was shown before this card, if it has had its turn.
    pub(super) fn progress(&self, element: ElementId) -> Option<&Progress> {
        Some(&self.earlier.get(&element)?.progress)
    }

    /// Notes how much of an element is shown with this card.
    pub(super) fn record(
        &self,
        element: ElementId,
        origin: &Arc<ElementOrigin>,
        progress: Progress,
    ) {
        let origin = origin.clone();
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.insert(element, Record { progress, origin });
    }

    /// The state for the next card, or `None` if nothing is left for one. It is an error if this
    /// card has passed over something that was left for it.
    pub fn next(self, report: &mut Report) -> Option<Continuation> {
        let latest = self.latest.into_inner();
        let mut records = latest.unwrap_or_else(PoisonError::into_inner);

        for (element, record) in self.earlier {
            if record.is_finished() {
                records.insert(element, record);
            } else if !records.contains_key(&element) {
                report.add(record.origin.blame(left_behind()));
            }
        }

        if records.values().all(Record::is_finished) {
            return None;
        }
        Some(Continuation {
            earlier: records,
            latest: Mutex::default(),
        })
    }
}

impl Record {
    fn is_finished(&self) -> bool {
        matches!(self.progress, Progress::Finished)
    }
}

fn left_behind() -> Diagnostic {
    let message = "this goes on to the next card, but is not drawn there";
    Diagnostic::error(Code::Overflow, message)
        .hint("take {card.page} out of its when, and out of that of what holds it")
}
