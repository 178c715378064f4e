//! Making builds that write to the same folder take turns.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// The file that is locked. It is in the folder only while a build is, or after a kill.
pub(super) const LOCK_NAME: &str = ".punchboard-in-use";

/// The sole right to write to a folder, until this is dropped or the process ends.
///
/// The lock is on a file and not on the folder, since a substitute folder can share a file.
pub(super) struct FolderLock {
    path: PathBuf,
    file: File,
}

impl FolderLock {
    /// Waits until no other build is writing to `folder`.
    pub fn acquire(folder: &Path) -> io::Result<FolderLock> {
        let path = folder.join(LOCK_NAME);
        if path.is_symlink() {
            return Err(io::Error::other(format!("its {LOCK_NAME} is a link")));
        }

        loop {
            let file = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)?;

            // On a disk without locks, the build goes ahead.
            if file.lock().is_err() || is_still_at(&file, &path)? {
                return Ok(FolderLock { path, file });
            }
        }
    }
}

impl Drop for FolderLock {
    /// Removes the file, and then lengthens it. That tells a build which is waiting for this file
    /// from one which has made a new file of the same name.
    fn drop(&mut self) {
        if fs::remove_file(&self.path).is_ok()
            && let Ok(metadata) = self.file.metadata()
        {
            _ = self.file.set_len(metadata.len() + 1);
        }
    }
}

/// Whether `file` has not been removed from `path` by the build that had the lock before.
fn is_still_at(file: &File, path: &Path) -> io::Result<bool> {
    let length = file.metadata()?.len();
    Ok(path.metadata().is_ok_and(|named| named.len() == length))
}
