//! Hidden folders in which outputs wait until all of them are written.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const PREFIX: &str = ".punchboard-";
/// In each stage, a file that is locked for as long as its run lives.
const LOCK: &str = "lock";
const MINUTE: Duration = Duration::from_secs(60);

/// In a stage, the folder that is out of sight, and the list of the files in it that are ours.
const ASIDE: &str = "aside";
const OURS: &str = "ours";

/// It is removed when dropped; or, if the run is killed, by the next one that writes to the same place.
pub(super) struct Stage {
    lock: Option<File>,
    path: PathBuf,
}

impl Stage {
    pub fn new(parent: &Path) -> io::Result<Stage> {
        sweep(parent);
        let mut stage = Stage {
            lock: None,
            path: tempfile::Builder::new()
                .prefix(PREFIX)
                .tempdir_in(parent)?
                .keep(),
        };
        let lock = stage.lock.insert(File::create_new(stage.path.join(LOCK))?);
        // A length tells other runs that the lock has been taken. On a disk without locks, nothing is swept.
        if lock.try_lock().is_ok() {
            lock.set_len(1)?;
        }
        Ok(stage)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // Windows removes no folder with an open file.
        self.lock = None;
        remove(&self.path);
    }
}

/// Removes a stage, unless someone has put a file of their own into the folder that it holds.
fn remove(stage: &Path) {
    let aside = stage.join(ASIDE);
    for name in fs::read_to_string(stage.join(OURS))
        .unwrap_or_default()
        .lines()
    {
        _ = Path::new(name)
            .file_name()
            .map(|name| fs::remove_file(aside.join(name)));
    }
    // The real folder went aside with the stage of its new files in it.
    sweep(&aside);
    if fs::remove_dir(&aside).is_ok() || !aside.exists() {
        // The lock goes last, as it is how the next run knows what a kill has left.
        for entry in stage
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.file_name() != LOCK)
        {
            _ = fs::remove_file(entry.path());
        }
        _ = fs::remove_dir_all(stage);
    }
}

fn sweep(parent: &Path) {
    let entries = parent.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| {
        entry
            .file_name()
            .as_encoded_bytes()
            .starts_with(PREFIX.as_bytes())
    }) {
        let is_abandoned =
            |lock: File| lock.metadata().is_ok_and(|m| m.len() == 1) && lock.try_lock().is_ok();
        if File::open(entry.path().join(LOCK)).is_ok_and(is_abandoned) {
            remove(&entry.path());
        } else if entry
            .metadata()
            .and_then(|m| m.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > MINUTE))
        {
            // This removes it only if it is empty, as after a kill in the last moment.
            _ = fs::remove_dir(entry.path());
        }
    }
}

/// A folder of links to a new set of files, which has taken the place of the real folder in one step. The real
/// one can then be brought up to date out of sight, and a kill never leaves a mixture of old and new. It is put
/// back afterwards, as a terminal or a file manager may be standing in it.
pub(super) struct StandIn {
    _stage: Stage,
    folder: PathBuf,
    /// Where the real folder is meanwhile.
    pub aside: PathBuf,
}

impl StandIn {
    /// `files` pairs each file that the folder is to hold with its path there, and `ours` names those and all that it
    /// holds now. Fails, having changed nothing, where the system or the disk cannot link files or exchange folders.
    pub fn new(
        folder: &Path,
        files: &[(PathBuf, PathBuf)],
        ours: &BTreeSet<String>,
    ) -> io::Result<StandIn> {
        let stage = Stage::new(folder.parent().ok_or(io::ErrorKind::Unsupported)?)?;
        let aside = stage.path().join(ASIDE);
        fs::write(
            stage.path().join(OURS),
            ours.iter()
                .flat_map(|name| [name, "\n"])
                .collect::<String>(),
        )?;
        fs::create_dir(&aside)?;
        fs::set_permissions(&aside, folder.metadata()?.permissions())?;
        for (file, target) in files {
            fs::hard_link(
                file,
                aside.join(target.strip_prefix(folder).map_err(io::Error::other)?),
            )?;
        }
        exchange(&aside, folder)?;
        Ok(StandIn {
            _stage: stage,
            folder: folder.to_owned(),
            aside,
        })
    }

    pub fn leave(self) {
        // If this fails, the stand-in stays, and holds the same files.
        _ = exchange(&self.aside, &self.folder);
        // What another program has put there meanwhile follows.
        for entry in self.aside.read_dir().into_iter().flatten().flatten() {
            let target = self.folder.join(entry.file_name());
            _ = (!target.exists()).then(|| fs::rename(entry.path(), target));
        }
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
