//! From pages to bytes.

pub(crate) mod pdf;
pub(crate) mod png;
pub(crate) mod svg;
