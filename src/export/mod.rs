//! From pages to bytes.

pub(crate) mod cutter;
pub(crate) mod pdf;
pub(crate) mod png;
pub(crate) mod svg;

/// Told how much is done, and of how much.
pub(crate) type Progress<'a> = dyn Fn(usize, usize) + Sync + 'a;
