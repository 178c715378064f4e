//! A repeat whose copies differ, as the element uses `{repeat.number}` or `{repeat.value}`.

use super::common::CommonKeys;
use super::local_scope::is_of_repeat;
use super::nesting::Nesting;
use super::placement::BoxKeys;
use super::repeat::Repeats;
use crate::base::diagnostics::Error;
use crate::design::select::Condition;
use crate::input::toml::{FromNode, Keys, Node, NodeTemplate, Notation, Reader};

/// The keys besides those of a box that say where an element lies.
const PLACING_KEYS: [&str; 4] = ["from", "to", "points", "rotate"];

/// The key `repeat`, which is read before the others so that they can be filled in for each copy.
#[derive(Clone)]
pub(super) struct VariedRepeat {
    /// A table of that key alone.
    template: NodeTemplate,
    /// Whether the element's `when` uses the repeat's names.
    pub is_tested_for_each: bool,
    /// Whether the copies come to lie apart without any step.
    places_each: bool,
}

impl VariedRepeat {
    /// The repeat of the element with these `keys` and this condition.
    pub fn new(keys: &Node, when: Option<&Condition>, reader: &Reader) -> VariedRepeat {
        let repeat = keys.retaining(|entry| &*entry.key == "repeat");
        let placing = keys.retaining(|entry| is_placing(&entry.key));
        let placing = NodeTemplate::parse(&placing, Notation::PLAIN, reader);

        VariedRepeat {
            template: NodeTemplate::parse(&repeat, CommonKeys::notation(), reader),
            is_tested_for_each: when.is_some_and(|when| when.names().any(is_of_repeat)),
            places_each: placing.names().into_iter().any(is_of_repeat),
        }
    }

    /// The copies on one card or cell.
    pub fn read(&self, nesting: &Nesting, reader: &Reader) -> Result<Repeats, Error> {
        let keys: CommonKeys = reader.read(&self.template.fill(&nesting.scope)?)?;
        let repeats = keys.repeats()?;

        if nesting.flow.is_some() {
            repeats.check_that_copies_flow()?;
        } else if !self.places_each && !self.is_tested_for_each {
            let outcome = repeats.check_that_copies_move();
            outcome.map_err(|error| error.hint("if they are meant to, write dx = 0"))?;
        }
        Ok(repeats)
    }
}

fn is_placing(key: &str) -> bool {
    PLACING_KEYS.contains(&key) || BoxKeys::notation_of(key).is_some()
}
