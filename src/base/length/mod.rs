//! Physical lengths, and how people write them.

mod distance;
mod measure;
mod number;
mod size;

pub use distance::Length;
pub(crate) use distance::{MM_PER_INCH, POINTS_PER_MM};
pub(crate) use measure::{Measure, bare_number, unit_of};
pub(crate) use number::{parse_count, parse_number, rounded, rounded_down};
pub use size::Size;
