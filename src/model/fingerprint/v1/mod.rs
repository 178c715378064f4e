//! Version 1 of the fingerprints. PDFs hold these numbers, so nothing here may change its result.

mod area;
mod whole;

pub(crate) use area::of_area;
pub(crate) use whole::{of_frame, of_gradient};
