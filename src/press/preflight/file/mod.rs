//! Any PDF, read with lopdf and held against PDF/X and a shop's rules.
//!
//! The pages are read first, to gather the [`Facts`]. Three lists of rules are then applied: those
//! of PDF/X, those for any press, and those of one shop.

mod boxes;
mod check;
mod content;
mod facts;
mod metadata;
mod objects;
mod pdfx_rules;
mod picture;
mod press_rules;
mod shop_rules;

pub(crate) use boxes::PageBoxes;
pub(crate) use check::check;
pub(crate) use facts::Facts;
pub(crate) use picture::check_picture;
