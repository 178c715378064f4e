//! The things that a game is made of, and how each becomes pieces.

use std::sync::Arc;

use super::board::Board;
use super::deck::Deck;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;

pub(crate) enum Component {
    Board(Box<Board>),
    Deck(Box<Deck>),
}

impl Component {
    pub fn name(&self) -> &Arc<str> {
        match self {
            Component::Board(board) => &board.name,
            Component::Deck(deck) => &deck.name,
        }
    }

    /// Of one piece, as cut.
    pub fn size(&self) -> Size {
        match self {
            Component::Board(board) => board.size,
            Component::Deck(deck) => deck.size,
        }
    }

    pub fn as_board(&self) -> Option<&Board> {
        if let Component::Board(board) = self {
            Some(board)
        } else {
            None
        }
    }
}

pub(crate) fn find_board<'a>(all: &'a [Component], name: &str) -> Result<&'a Board> {
    let boards = || all.iter().filter_map(Component::as_board);
    boards().find(|board| *board.name == *name).ok_or_else(|| {
        let names: Vec<_> = boards().map(|board| &board.name).collect();
        Diagnostic::error(Code::UnknownName, format!("there is no [board.{name}]"))
            .suggest(name, &names, "boards")
    })
}
