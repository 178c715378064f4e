//! From pages to bytes.

pub(crate) mod pdf;
