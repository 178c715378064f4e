//! What a run has changed on the disk.

use std::path::PathBuf;

/// The files that a run has touched, by paths that start as the user's did.
#[derive(Default)]
pub(crate) struct Saved {
    pub written: Vec<PathBuf>,
    /// The files of an earlier build that were no longer needed.
    pub removed: Vec<PathBuf>,
    pub kept: Vec<KeptFile>,
    /// Files that are named like the written ones, but are from an earlier build.
    pub left_over: Vec<PathBuf>,
}

/// A file that had the name of an output, and has been given another.
pub(crate) struct KeptFile {
    pub earlier_path: PathBuf,
    pub path: PathBuf,
}
