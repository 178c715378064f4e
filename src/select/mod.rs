//! Choosing cells and cards.

mod cells;
mod condition;
mod labels;
mod map;

pub(crate) use cells::{Addresses, Atlas, Name, Where};
pub(crate) use condition::Condition;
pub(crate) use labels::{Axis, Naming, Part, Preset};
pub(crate) use map::TextMap;
