//! Hidden folders in which outputs wait until all of them are written.
//!
//! Clearing them away never fails a build: what cannot be removed is left for a later run.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::input::disk::readable_entries;

/// How the name of every staging folder begins.
const PREFIX: &str = ".punchboard-";

/// Each staging folder has a file of this name, which is locked for as long as its run lives.
const LOCK_FILE: &str = "lock";
/// The length that a lock file is given once it is locked. Until then no other run may try it.
const LOCKED_LENGTH: u64 = 1;

/// While two folders are swapped, the one that is out of sight has this name in the staging folder.
const HIDDEN_FOLDER: &str = "aside";
/// This file lists what may be removed from the hidden folder beside it, one name to a line.
const REMOVABLE_LIST: &str = "ours";

/// A staging folder that is still empty at this age is not about to get its lock file.
const EMPTY_FOLDER_LIFETIME: Duration = Duration::from_secs(60);

/// A file in a staging folder, and the path that it is to have.
#[derive(Clone)]
pub(super) struct StagedFile {
    pub source: PathBuf,
    pub target: PathBuf,
}

/// A hidden folder that is removed when dropped; or, if the run is killed, by the next one that
/// writes to the same place.
pub(super) struct StagingFolder {
    path: PathBuf,
    /// The open lock file.
    lock: Option<File>,
}

impl StagingFolder {
    /// Makes a staging folder in `parent`, after removing those that killed runs have left there.
    pub fn new(parent: &Path) -> io::Result<StagingFolder> {
        remove_abandoned(parent);

        let path = tempfile::Builder::new()
            .prefix(PREFIX)
            .tempdir_in(parent)?
            .keep();
        // From here on, a failure drops the folder and so removes it.
        let mut folder = StagingFolder { path, lock: None };

        // On a disk without locks the file stays empty, and the folder never counts as abandoned.
        let lock = File::create_new(folder.path.join(LOCK_FILE))?;
        if lock.try_lock().is_ok() {
            lock.set_len(LOCKED_LENGTH)?;
        }
        folder.lock = Some(lock);

        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the hidden folder of a swap, and gives its path. Of the files that are in it at the
    /// end, only those with `removable` names are removed.
    pub fn create_hidden_folder(&self, removable: &BTreeSet<String>) -> io::Result<PathBuf> {
        let list: String = removable.iter().map(|name| format!("{name}\n")).collect();
        fs::write(self.path.join(REMOVABLE_LIST), list)?;

        let hidden = self.path.join(HIDDEN_FOLDER);
        fs::create_dir(&hidden)?;
        Ok(hidden)
    }
}

impl Drop for StagingFolder {
    fn drop(&mut self) {
        // Windows removes no folder with an open file.
        self.lock = None;
        remove(&self.path);
    }
}

/// Removes a staging folder, unless someone has put a file of their own into its hidden folder.
fn remove(staging: &Path) {
    let hidden = staging.join(HIDDEN_FOLDER);
    let removable = fs::read_to_string(staging.join(REMOVABLE_LIST)).unwrap_or_default();
    for line in removable.lines() {
        if let Some(name) = Path::new(line).file_name() {
            _ = fs::remove_file(hidden.join(name));
        }
    }

    // The real folder was hidden with the staging folder of its new files in it.
    remove_abandoned(&hidden);
    if fs::remove_dir(&hidden).is_err() && hidden.exists() {
        return;
    }

    // The lock goes last, as it is how the next run knows what a kill has left.
    for entry in readable_entries(staging) {
        if entry.file_name() != LOCK_FILE {
            _ = fs::remove_file(entry.path());
        }
    }
    _ = fs::remove_dir_all(staging);
}

/// Removes the staging folders in `parent` whose runs have ended.
fn remove_abandoned(parent: &Path) {
    for entry in readable_entries(parent) {
        if !entry
            .file_name()
            .as_encoded_bytes()
            .starts_with(PREFIX.as_bytes())
        {
            continue;
        }

        if is_abandoned(&entry.path()) {
            remove(&entry.path());
        } else if age(&entry).is_some_and(|age| age > EMPTY_FOLDER_LIFETIME) {
            // This removes it only if it is empty, as after a kill in the last moment.
            _ = fs::remove_dir(entry.path());
        }
    }
}

/// Whether the lock of a staging folder was taken once, and is free now.
fn is_abandoned(staging: &Path) -> bool {
    let Ok(lock) = File::open(staging.join(LOCK_FILE)) else {
        return false;
    };
    let was_locked = lock
        .metadata()
        .is_ok_and(|metadata| metadata.len() == LOCKED_LENGTH);
    was_locked && lock.try_lock().is_ok()
}

/// How long ago `entry` was last changed.
fn age(entry: &DirEntry) -> Option<Duration> {
    let modified = entry.metadata().ok()?.modified().ok()?;
    modified.elapsed().ok()
}
