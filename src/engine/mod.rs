//! The library's public types, and each job as a function.

pub(crate) mod board;
pub(crate) mod document;
pub(crate) mod layout;
pub(crate) mod save;
