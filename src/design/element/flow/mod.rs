//! Rows and columns, whose children follow on from each other.
//!
//! Each asks its children how much room they need, shares out what it has, and gives every child a
//! [`Slot`](slot::Slot) to be drawn in.

mod column;
mod keys;
mod row;
mod sharing;
mod slot;

pub(super) use column::Column;
pub(super) use keys::{Flow, FlowKeys};
pub(super) use row::Row;
pub(super) use sharing::{Claim, share, total};
