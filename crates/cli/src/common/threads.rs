//! How many threads this process can have.

use std::num::NonZeroUsize;

use puzzlekit::machine::address_space_cap;

/// More threads than any machine has cores would only use up the system's.
const MOST_THREADS: usize = 4096;
/// The stack of a thread that works on inputs, which is the largest.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// The `wanted` threads, or all cores; but no more than leave room for tables under `ulimit -v`.
pub(super) fn thread_count(wanted: Option<NonZeroUsize>) -> NonZeroUsize {
    let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let fitting = address_space_cap().map_or(u64::MAX, |cap| cap / 8 / STACK_BYTES as u64);
    let most = NonZeroUsize::new(fitting.min(MOST_THREADS as u64) as usize);
    wanted.unwrap_or_else(cores).min(most.unwrap_or(NonZeroUsize::MIN))
}
