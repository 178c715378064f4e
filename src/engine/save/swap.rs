//! Showing a substitute in a folder's place while the folder itself is brought up to date.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::staging::{StagedFile, StagingFolder};
use crate::input::disk::readable_entries;

/// Elsewhere, not even the substitute is made: Windows could not remove its link to an open file.
const CAN_EXCHANGE: bool = cfg!(any(target_os = "linux", target_os = "macos"));

/// A folder that has been exchanged for a substitute, which holds links to its new set of files.
pub(super) struct FolderSwap {
    /// The folder's own path, at which the substitute is meanwhile.
    visible: PathBuf,
    /// Where the real folder is meanwhile.
    hidden: PathBuf,
    /// The staging folder around `hidden`. Dropping it removes whichever folder is hidden then.
    _staging: StagingFolder,
}

impl FolderSwap {
    /// Puts a substitute with `files` in the place of `folder`. `our_names` names those files and
    /// all that the folder holds now.
    ///
    /// Fails, having changed nothing, where the system or the disk cannot link files or exchange
    /// folders.
    pub fn begin(
        folder: &Path,
        files: &[StagedFile],
        our_names: &BTreeSet<String>,
    ) -> io::Result<FolderSwap> {
        let parent = folder.parent().filter(|_| CAN_EXCHANGE);
        let parent = parent.ok_or(io::ErrorKind::Unsupported)?;
        let staging = StagingFolder::new(parent)?;

        let hidden = staging.create_hidden_folder(our_names)?;
        fs::set_permissions(&hidden, folder.metadata()?.permissions())?;
        for file in files {
            let name = file.target.strip_prefix(folder).map_err(io::Error::other)?;
            fs::hard_link(&file.source, hidden.join(name))?;
        }

        exchange(&hidden, folder)?;
        Ok(FolderSwap {
            visible: folder.to_owned(),
            hidden,
            _staging: staging,
        })
    }

    /// Where the file that was at `path` is during the swap.
    pub fn relocate(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.visible) {
            Ok(inside) => self.hidden.join(inside),
            Err(_) => path.to_owned(),
        }
    }

    /// Puts the real folder back, and removes the substitute.
    pub fn end(self) {
        // If this fails, the substitute stays, and holds the same files.
        _ = exchange(&self.hidden, &self.visible);

        // What another program has put into the substitute meanwhile moves to the real folder.
        for entry in readable_entries(&self.hidden) {
            let target = self.visible.join(entry.file_name());
            if !target.exists() {
                _ = fs::rename(entry.path(), target);
            }
        }
    }
}

/// Gives each of two folders the other's path, in one step.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(first: &Path, second: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    Ok(renameat_with(
        CWD,
        first,
        CWD,
        second,
        RenameFlags::EXCHANGE,
    )?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
