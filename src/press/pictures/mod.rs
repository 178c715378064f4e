//! Pictures cut down to the part that shows and to the resolution that prints.
//!
//! A `survey` of all pieces finds how each picture is used, so that one smaller version serves all
//! its uses and is stored once. The `reduction` then puts those versions into the pages.

mod reduction;
mod survey;

pub(crate) use reduction::{Reduced, Reduction, Target};
