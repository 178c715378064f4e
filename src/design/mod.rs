//! What a layout describes: boards, decks, boxes and their elements. Each becomes pieces.

pub(crate) mod board;
mod caption;
pub(crate) mod carton;
pub(crate) mod component;
mod cut_lines;
mod cutout;
pub(crate) mod deck;
pub(crate) mod element;
pub(crate) mod layout;
mod misplaced;
pub(crate) mod select;
mod sources;
