//! Where the value of a key is kept, and so where a new value belongs.

use crate::base::limits;
use crate::design::board::Board;
use crate::design::layout::Layout;
use crate::input::template::{has_braces, sole_variable};
use crate::input::toml::{KeyPath, Node};

/// Where a key has its value.
#[derive(Clone, PartialEq)]
pub(crate) enum Home {
    /// The value stands at the key itself, or is not given.
    Key,
    /// The key is just this variable, such as `hex`, or is so by way of others.
    Variable(String),
    /// The value is worked out, and nothing may overwrite that.
    Formula,
}

impl Home {
    /// The home of a key of `board`.
    pub fn of(key: &str, board: &Board, layout: &Layout) -> Home {
        Home::of_text(board.written_text(key).unwrap_or_default(), &layout.root)
    }

    /// The home of a key that is written as `text`, in the layout whose values are `root`.
    pub fn of_text(text: &str, root: &Node) -> Home {
        let mut home = Home::Key;
        let mut text = text.to_owned();

        // The limit ends a chain that goes in a circle.
        for _ in 0..=limits::VARIABLES.max {
            if !has_braces(&text) {
                return home;
            }
            let Some(name) = sole_variable(&text) else {
                break;
            };
            let Some(next) = KeyPath::of_variable(name).find(root).and_then(Node::scalar) else {
                break;
            };
            home = Home::Variable(name.to_owned());
            text = next;
        }
        Home::Formula
    }
}

/// The text that gives a key of `board` its value, whether at the key or in a variable.
pub(crate) fn text_at_home<'a>(key: &str, board: &'a Board, layout: &'a Layout) -> Option<&'a str> {
    match Home::of(key, board, layout) {
        Home::Key => board.written_text(key),
        Home::Variable(name) => layout.variable(&name)?.as_text(),
        Home::Formula => None,
    }
}
