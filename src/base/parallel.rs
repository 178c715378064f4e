//! Work on several cores. No other module starts threads for its work.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

/// Threads are started once the process has worked for this long. Starting them and warming their
/// caches costs about a millisecond, which less work does not repay.
const WORTH_THREADS: Duration = Duration::from_millis(5);

/// How long [`map`] has worked on one thread so far.
static WORKED_MICROS: AtomicU64 = AtomicU64::new(0);

/// Whether [`own_process`] has been called.
static OWNS_PROCESS: AtomicBool = AtomicBool::new(false);

/// Says that the process is a command of ours, with no other use for rayon. The thread that first
/// needs others then joins their pool, which saves starting one and handing every batch over.
pub(crate) fn own_process() {
    OWNS_PROCESS.store(true, Ordering::Relaxed);
}

/// Gives the result of `work` for each item, in their order. It works on this thread while the
/// process has done little, and from then on on all cores.
pub(crate) fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let mut results = Vec::with_capacity(items.len());

    for item in items {
        if are_threads_worthwhile() {
            break;
        }
        let began = Instant::now();
        results.push(work(item));
        WORKED_MICROS.fetch_add(began.elapsed().as_micros() as u64, Ordering::Relaxed);
    }

    let rest = &items[results.len()..];
    if !rest.is_empty() {
        start();
        results.par_extend(rest.par_iter().map(&work));
    }
    results
}

/// Starts the threads now, for work that is known to be worth them. Gives their number.
pub(crate) fn start() -> usize {
    static STARTED: Once = Once::new();

    STARTED.call_once(|| {
        WORKED_MICROS.store(WORTH_THREADS.as_micros() as u64, Ordering::Relaxed);
        if OWNS_PROCESS.load(Ordering::Relaxed) {
            start_pool_with_this_thread();
        }
    });
    rayon::current_num_threads()
}

/// Locks `mutex`, even if a thread that held it has panicked.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn are_threads_worthwhile() -> bool {
    Duration::from_micros(WORKED_MICROS.load(Ordering::Relaxed)) >= WORTH_THREADS
}

fn start_pool_with_this_thread() {
    widen_heap();
    let pool = rayon::ThreadPoolBuilder::new()
        .use_current_thread()
        .start_handler(|_| widen_heap());

    // If this fails, rayon makes its usual pool when it first needs one.
    pool.build_global().ok();
}

/// Has the allocator widen this thread's heap in one step. glibc would otherwise do it page by
/// page, with a system call for each.
///
/// glibc maps a large block apart from the heap, and once that is freed, serves blocks of its size
/// from the heap. So it is the second block that widens the heap. Neither is ever touched.
fn widen_heap() {
    const BLOCK_BYTES: usize = 12 << 20;

    for _ in 0..2 {
        let block = Vec::<u8>::with_capacity(BLOCK_BYTES);
        drop(std::hint::black_box(block));
    }
}
