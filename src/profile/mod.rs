//! How to print: papers and print settings.

mod paper;
mod print;

pub(crate) use paper::{Paper, papers};
pub(crate) use print::{Backs, InkUse, Marks, MarksOn, Orientation, Print, Seams};
