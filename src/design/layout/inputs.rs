//! The list of the files that a layout has read.

use std::path::PathBuf;

use crate::input::disk::DiskWorld;
use crate::input::world::World;

/// A [`World`] that remembers what it was asked for, so that no output replaces an input.
pub(crate) trait TrackedWorld: World {
    /// Every path that was read or found missing so far.
    fn inputs(&self) -> Vec<PathBuf>;
}

impl TrackedWorld for DiskWorld {
    fn inputs(&self) -> Vec<PathBuf> {
        DiskWorld::inputs(self)
    }
}
