//! Waiting for a layout's files to change.

use std::sync::mpsc::channel;
use std::time::Duration;

use notify::{RecursiveMode, Watcher};

use crate::input::disk::{DiskWorld, folder_of, stamp};

/// Network and shared folders send no events, so the files are also looked at this often.
const POLL: Duration = Duration::from_millis(250);
/// An editor may write a file in several steps.
const SETTLE: Duration = Duration::from_millis(8);

/// Returns once a file that was read, or found missing, is no longer as it was; or once `is_over`.
pub(super) fn wait_for_change(files: &DiskWorld, is_over: impl Fn() -> bool) {
    let (sender, events) = channel();
    // Folders are watched, as many editors save by renaming a new file over the old one.
    let mut watcher = notify::recommended_watcher(sender.clone()).ok();
    let stamps = files.stamps();
    for path in stamps.keys() {
        watcher
            .iter_mut()
            .for_each(|watcher| _ = watcher.watch(folder_of(path), RecursiveMode::NonRecursive));
    }
    let now = || stamps.keys().map(|path| stamp(path)).collect::<Vec<_>>();
    while now().iter().eq(stamps.values()) && !is_over() {
        _ = events.recv_timeout(POLL);
    }
    let mut seen = Vec::new();
    while std::mem::replace(&mut seen, now()) != seen {
        std::thread::sleep(SETTLE);
    }
}
