//! How to print: papers and print settings.

mod paper;
mod print;

pub(crate) use paper::{Paper, papers};
pub(crate) use print::{InkUse, Marks, Orientation, Print, Seams};
