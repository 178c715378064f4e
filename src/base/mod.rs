//! What every other folder builds on: messages, lengths, colours, limits and threads.

pub(crate) mod color;
pub(crate) mod diagnostics;
pub(crate) mod length;
pub(crate) mod limits;
pub(crate) mod parallel;
pub(crate) mod recent;
