//! What a type says about the way that it is written.
//!
//! Keys are respelt, tables are merged and templates are filled in before any value has been read.
//! Those steps walk the tree of nodes and the tree of notations side by side.

use std::sync::Arc;

use crate::input::spelling::normalize;
use crate::input::template::TextUse;

/// How the values of one type are written. A list has the notation of its items.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    /// Whether the keys of its table are names that the user chose, which keep their spelling.
    pub has_user_keys: bool,
    /// Gives the notation of the value under a key of its table.
    pub under: fn(key: &str) -> Notation,
    /// Tells whether giving the key `new` drops an inherited key `old`.
    pub replaces: fn(new: &str, old: &str) -> bool,
    /// Gives the key that a lone text is short for, as `"red"` is for `{ color = "red" }`.
    pub shorthand: fn(text: &str) -> Option<&'static str>,
    /// What the value is when a template comes out blank.
    pub blank: Blank,
    /// What a text is used for.
    pub text_use: TextUse,
    /// Whether a text is read with its braces, because it is plain or is filled in later. In any
    /// other, variables and formulas are worked out first.
    pub keeps_braces: bool,
}

/// What stands in for a value whose template comes out blank.
#[derive(Clone, Copy)]
pub(crate) enum Blank {
    /// The key is left out, and so has its default.
    LeftOut,
    /// The blank text is the value.
    Kept,
    /// This text is the value, such as "none" for a paint.
    Means(&'static str),
}

impl Notation {
    /// The notation of a type that has nothing special.
    pub const PLAIN: Notation = Notation {
        has_user_keys: false,
        under: plain,
        replaces: |_, _| false,
        shorthand: |_| None,
        blank: Blank::LeftOut,
        text_use: TextUse::Other,
        keeps_braces: false,
    };

    /// The notation of a text that is read just as it is written.
    pub const VERBATIM: Notation = Notation {
        keeps_braces: true,
        ..Notation::PLAIN
    };

    /// The notation of the user's own data, in which every key at any depth keeps its spelling.
    pub fn free() -> Notation {
        Notation {
            has_user_keys: true,
            under: |_| Notation::free(),
            ..Notation::VERBATIM
        }
    }

    /// The spelling under which a key of this type's table is stored.
    pub fn spell(&self, key: &str) -> Arc<str> {
        if self.has_user_keys {
            key.into()
        } else {
            normalize(key).into()
        }
    }
}

/// Whether two keys belong to different `ways` of saying the same thing. Each way is a list of
/// keys that go together.
pub(crate) fn are_alternatives(ways: &[&[&str]], one: &str, other: &str) -> bool {
    let way_of = |key: &str| ways.iter().position(|way| way.contains(&key));
    match (way_of(one), way_of(other)) {
        (Some(one), Some(other)) => one != other,
        _ => false,
    }
}

fn plain(_key: &str) -> Notation {
    Notation::PLAIN
}
