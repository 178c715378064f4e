//! The things that a game is made of: its boards, its decks of cards or tokens, and its boxes.

use std::sync::Arc;

use super::board::Board;
use super::carton::Carton;
use super::deck::{Deck, FindBoard};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;

/// One `[board.NAME]`, `[deck.NAME]`, `[tokens.NAME]` or `[box.NAME]` of a layout.
pub(crate) enum Component {
    Board(Box<Board>),
    Deck(Box<Deck>),
    Carton(Box<Carton>),
}

impl Component {
    pub fn name(&self) -> &Arc<str> {
        match self {
            Component::Board(board) => &board.name,
            Component::Deck(deck) => &deck.name,
            Component::Carton(carton) => &carton.name,
        }
    }

    /// The size of one of its pieces, as cut.
    pub fn size(&self) -> Size {
        match self {
            Component::Board(board) => board.size,
            Component::Deck(deck) => deck.size,
            Component::Carton(carton) => carton.size(),
        }
    }

    pub fn as_board(&self) -> Option<&Board> {
        match self {
            Component::Board(board) => Some(board),
            _ => None,
        }
    }

    pub fn as_carton(&self) -> Option<&Carton> {
        match self {
            Component::Carton(carton) => Some(carton),
            _ => None,
        }
    }

    pub fn as_deck(&self) -> Option<&Deck> {
        match self {
            Component::Deck(deck) => Some(deck),
            _ => None,
        }
    }
}

/// The board called `name`, or an error that suggests the names of those that there are.
pub(crate) fn find_board<'a>(components: &'a [Component], name: &str) -> Result<&'a Board> {
    let boards = components.iter().filter_map(Component::as_board);
    if let Some(board) = boards.clone().find(|board| *board.name == *name) {
        return Ok(board);
    }

    let names: Vec<&str> = boards.map(|board| &*board.name).collect();
    let error = Diagnostic::error(Code::UnknownName, format!("there is no [board.{name}]"));
    Err(error.suggest(name, &names, "boards"))
}

/// A deck can look for a board in any list of components.
impl<List: AsRef<[Component]> + ?Sized> FindBoard for List {
    fn find_board(&self, name: &str) -> Result<&Board> {
        find_board(self.as_ref(), name)
    }
}
