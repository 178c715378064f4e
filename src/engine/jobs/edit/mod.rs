//! Changing a layout file, and keeping its comments and formatting.

mod changes;
mod editor;
mod tables;

pub(crate) use changes::Changes;
pub(crate) use editor::{EditedTable, Editor};
