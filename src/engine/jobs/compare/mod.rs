//! `compare`: one layout, built with each combination of some values.

mod comparison;
mod variations;

pub(crate) use comparison::{Comparison, Variant, compare};
pub(crate) use variations::Variations;
