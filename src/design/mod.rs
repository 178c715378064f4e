//! What a layout describes: boards, decks and their elements. Each becomes pieces.

pub(crate) mod board;
mod caption;
pub(crate) mod component;
pub(crate) mod deck;
pub(crate) mod element;
pub(crate) mod layout;
mod misplaced;
pub(crate) mod select;
mod sources;
