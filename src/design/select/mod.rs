//! Choosing cells and cards.

mod cells;
mod condition;
mod facts;

mod map;

pub(crate) use cells::{Addresses, Name};
pub(crate) use condition::Condition;
pub(crate) use facts::Where;

pub(crate) use map::TextMap;
