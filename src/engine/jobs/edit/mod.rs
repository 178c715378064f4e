//! Changing a layout file, and keeping its comments and formatting.

mod changes;
mod editor;
mod home;
mod tables;
mod units;

pub(crate) use changes::Changes;
pub(crate) use editor::{EditedTable, Editor};
pub(crate) use home::{Home, text_at_home};
pub(crate) use units::in_unit_of;
