//! Finding what would print badly: in pieces before they are exported, and in any PDF file.

pub(crate) mod file;
mod pieces;
mod resolution;

pub(crate) use pieces::inspect;
pub(crate) use resolution::low_resolution_severity;
