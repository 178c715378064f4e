//! Changing a layout file, and keeping its comments and formatting.

mod changes;
mod editor;
mod tables;
mod units;

pub(crate) use changes::Changes;
pub(crate) use editor::{EditedTable, Editor};
pub(crate) use units::in_unit_of;
