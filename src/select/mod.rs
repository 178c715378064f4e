//! Choosing cells and cards.

mod cells;
mod condition;
mod facts;
mod labels;
mod map;

pub(crate) use cells::{Addresses, Atlas, Name};
pub(crate) use condition::Condition;
pub(crate) use facts::Where;
pub(crate) use labels::{Axis, Naming, Part, Preset};
pub(crate) use map::TextMap;
