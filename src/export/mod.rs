//! From pages to bytes.

mod compression;
pub(crate) mod cutter;
mod markup;
pub(crate) mod pdf;
pub(crate) mod png;
mod progress;
pub(crate) mod svg;

pub(crate) use progress::Progress;
