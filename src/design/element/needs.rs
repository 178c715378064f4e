//! What the look of an element depends on, as far as the layout alone tells.

use std::collections::BTreeSet;

use crate::input::template::is_given_by_layout;

/// The names and parts that an element uses, with all that is inside it.
#[derive(Clone, Default)]
pub(crate) struct Needs {
    /// Every name in its templates and conditions.
    names: BTreeSet<String>,
    /// Those of the names that it does not give a value itself, as a repeat or a part does.
    free_names: BTreeSet<String>,
    /// Whether it may go on to the next card.
    pub continues: bool,
    /// The parts that it places by a plain name.
    pub parts: BTreeSet<String>,
    /// Whether the data chooses a part.
    pub may_place_any_part: bool,
}

impl Needs {
    /// The names that must come from the card or cell.
    pub fn free_names(&self) -> impl Iterator<Item = &str> {
        self.free_names.iter().map(String::as_str)
    }

    pub fn add_names<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        for name in names {
            self.names.insert(name.to_owned());
            self.free_names.insert(name.to_owned());
        }
    }

    pub fn add(&mut self, other: &Needs) {
        self.names.extend(other.names.iter().cloned());
        self.free_names.extend(other.free_names.iter().cloned());
        self.continues |= other.continues;
        self.parts.extend(other.parts.iter().cloned());
        self.may_place_any_part |= other.may_place_any_part;
    }

    /// The needs that are left once the names which `is_bound` accepts have their values.
    pub fn binding(mut self, is_bound: fn(&str) -> bool) -> Needs {
        self.free_names.retain(|name| !is_bound(name));
        self
    }

    pub fn may_place(&self, part: &str) -> bool {
        self.may_place_any_part || self.parts.contains(part)
    }

    pub fn places_parts(&self) -> bool {
        self.may_place_any_part || !self.parts.is_empty()
    }

    /// Whether the element looks the same in every cell.
    pub fn is_fixed(&self) -> bool {
        self.free_names().all(is_given_by_layout) && !self.continues
    }

    /// Whether it looks the same on every card. A column wins over a name that a repeat, a part
    /// or a variable would give.
    pub fn is_fixed_beside(&self, has_column: impl Fn(&str) -> bool) -> bool {
        self.is_fixed() && !self.names.iter().any(|name| has_column(name))
    }
}
