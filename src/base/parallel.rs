//! The one door to other cores.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

/// Starting threads and warming their caches costs about a millisecond, which less work than this does not repay.
const WORTH_THREADS: Duration = Duration::from_millis(5);

static WORKED_MICROS: AtomicU64 = AtomicU64::new(0);
static OWNS_PROCESS: AtomicBool = AtomicBool::new(false);
static START: Once = Once::new();

/// Makes the thread that first needs others one of their pool, which saves starting one and handing every batch
/// over. It is for a command, which has that thread to itself and no other use for rayon.
pub(crate) fn own_process() {
    OWNS_PROCESS.store(true, Ordering::Relaxed);
}

/// `work` for each item, in their order: on this thread while the process has done little, and then on all cores.
pub(crate) fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let mut done = Vec::with_capacity(items.len());
    while done.len() < items.len()
        && u128::from(WORKED_MICROS.load(Ordering::Relaxed)) < WORTH_THREADS.as_micros()
    {
        let start = Instant::now();
        done.push(work(&items[done.len()]));
        WORKED_MICROS.fetch_add(start.elapsed().as_micros() as u64, Ordering::Relaxed);
    }
    if done.len() < items.len() {
        start();
        let rest = &items[done.len()..];
        done.par_extend(rest.par_iter().map(&work));
    }
    done
}

/// How many threads there are, for work that is known to be worth them.
pub(crate) fn start() -> usize {
    START.call_once(|| {
        WORKED_MICROS.store(WORTH_THREADS.as_micros() as u64, Ordering::Relaxed);
        if OWNS_PROCESS.load(Ordering::Relaxed) {
            make_room();
            // If the pool cannot be set up so, rayon makes its usual one.
            _ = rayon::ThreadPoolBuilder::new()
                .use_current_thread()
                .start_handler(|_| make_room())
                .build_global();
        }
    });
    rayon::current_num_threads()
}

/// Has the allocator widen this thread's heap in one step. glibc would do it page by page, with a system call for
/// each. The first block raises the size up to which it uses the heap, and neither is touched.
fn make_room() {
    (0..2).for_each(|_| drop(std::hint::black_box(Vec::<u8>::with_capacity(12 << 20))));
}
