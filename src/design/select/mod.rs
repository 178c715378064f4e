//! Choosing cells and cards: by name, by what they are, by their fields, or by a map.

mod addresses;
mod bound;
mod cell_conditions;
mod cell_filter;
mod cell_scope;
mod condition;
mod map;
mod numbers;

pub(crate) use addresses::{Addresses, CellName};
pub(crate) use cell_conditions::Where;
pub(crate) use cell_filter::select_cells;
pub(crate) use cell_scope::CellScope;
pub(crate) use condition::Condition;
pub(crate) use map::{TextMap, is_variation_selector};
