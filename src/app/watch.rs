//! Waiting for a layout's files to change.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::channel;
use std::thread::sleep;
use std::time::Duration;

use notify::{RecursiveMode, Watcher, recommended_watcher};

use crate::input::disk::{DiskWorld, FileState, folder_of};

/// Network and shared folders send no events, so the files are also looked at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// An editor may write a file in several steps, which are taken to be no further apart than this.
const SETTLING_TIME: Duration = Duration::from_millis(8);

/// The time and length of each file, as it was when it was read.
type FileStates = BTreeMap<PathBuf, FileState>;

/// Returns once a file that `world` has read, or found missing, is no longer as it was.
pub(super) fn wait_for_change(world: &DiskWorld) {
    wait_for_change_unless(world, || false);
}

/// Waits like [`wait_for_change`], but gives up once `is_cancelled` says so.
pub(super) fn wait_for_change_unless(world: &DiskWorld, is_cancelled: impl Fn() -> bool) {
    let as_read = world.input_states();

    // The sender is kept, so that waiting for an event takes its time even without a watcher.
    let (sender, events) = channel();
    let mut watcher = recommended_watcher(sender.clone());
    if let Ok(watcher) = &mut watcher {
        for path in as_read.keys() {
            // Folders are watched, as many editors save by renaming a new file over the old one.
            _ = watcher.watch(folder_of(path), RecursiveMode::NonRecursive);
        }
    }

    while is_unchanged(&as_read) && !is_cancelled() {
        _ = events.recv_timeout(POLL_INTERVAL);
    }

    wait_until_settled(&as_read);
}

fn is_unchanged(as_read: &FileStates) -> bool {
    current_states(as_read).iter().eq(as_read.values())
}

/// Returns once the files have stayed the same for [`SETTLING_TIME`].
fn wait_until_settled(files: &FileStates) {
    let mut earlier = Vec::new();

    loop {
        let current = current_states(files);
        if current == earlier {
            return;
        }

        earlier = current;
        sleep(SETTLING_TIME);
    }
}

fn current_states(files: &FileStates) -> Vec<FileState> {
    files.keys().map(|path| FileState::of(path)).collect()
}
