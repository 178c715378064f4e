//! The things that a game is made of, and how each becomes pieces.

mod board;

pub(crate) use board::{Board, BoardKeys};
