//! Changing a layout file, and keeping its comments and formatting.

mod editor;
mod home;
mod layout_text;
mod lists;
mod tables;
mod units;

pub(crate) use editor::Editor;
pub(crate) use home::{Home, text_at_home};
pub(crate) use layout_text::{LayoutText, cannot_edit};
pub(crate) use lists::ListChange;
pub(crate) use units::{in_unit_of, nearly_in_unit};
