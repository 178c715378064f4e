//! Waiting for a layout's files to change.

use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread::sleep;
use std::time::Duration;

use notify::{RecursiveMode, Watcher, recommended_watcher};

use crate::base::parallel::lock;
use crate::input::disk::{DiskWorld, FileState, folder_of};

/// Network and shared folders send no events, so the files are also looked at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// An editor may write a file in several steps, which are taken to be no further apart than this.
const SETTLING_TIME: Duration = Duration::from_millis(8);

/// Returns once a file that `world` has read, or found missing, is no longer as it was.
pub(super) fn wait_for_change(world: &DiskWorld) {
    wait_for_change_unless(world, || false, &Mutex::new(()));
}

/// Waits like [`wait_for_change`], but gives up once `is_cancelled` says so.
///
/// The files are not looked at while another thread holds the `saving` lock. On Windows a look opens
/// the file, and some disks then refuse to replace it.
pub(super) fn wait_for_change_unless<T>(
    world: &DiskWorld,
    is_cancelled: impl Fn() -> bool,
    saving: &Mutex<T>,
) {
    let as_read = world.input_states();
    let current_states = || {
        let _no_save = lock(saving);
        Vec::from_iter(as_read.keys().map(|path| FileState::of(path)))
    };

    // The sender is kept, so that waiting for an event takes its time even without a watcher.
    let (sender, events) = channel();
    let mut watcher = recommended_watcher(sender.clone());
    if let Ok(watcher) = &mut watcher {
        for path in as_read.keys() {
            // Folders are watched, as many editors save by renaming a new file over the old one.
            _ = watcher.watch(folder_of(path), RecursiveMode::NonRecursive);
        }
    }

    while current_states().iter().eq(as_read.values()) && !is_cancelled() {
        _ = events.recv_timeout(POLL_INTERVAL);
    }

    wait_until_settled(current_states);
}

/// Returns once the files have stayed the same for [`SETTLING_TIME`].
fn wait_until_settled(current_states: impl Fn() -> Vec<FileState>) {
    let mut earlier = Vec::new();

    loop {
        let current = current_states();
        if current == earlier {
            return;
        }

        earlier = current;
        sleep(SETTLING_TIME);
    }
}
