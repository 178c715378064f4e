//! Putting results on the disk, each whole or not at all.

mod names;
mod stage;
mod write;

pub(crate) use names::FileNames;
pub(crate) use write::Outputs;
