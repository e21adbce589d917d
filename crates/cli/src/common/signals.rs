//! Ctrl-C, SIGTERM and SIGHUP: stop the work, let the command save, and then die of the signal, so
//! that a shell loop or a scheduler sees what happened.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use puzzlekit::search::CancelToken;

#[cfg(unix)]
const CAUGHT: &[c_int] = &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
#[cfg(not(unix))]
const CAUGHT: &[c_int] = &[libc::SIGINT, libc::SIGTERM];

/// `timeout` and a closing terminal send a signal twice at once, which counts as one request.
const REPEAT_MILLISECONDS: u64 = 500;

/// The first signal that came, or 0.
static RECEIVED: AtomicI32 = AtomicI32::new(0);
/// When it came, in milliseconds since signals are caught.
static RECEIVED_AT: AtomicU64 = AtomicU64::new(u64::MAX);

/// From now on the first signal cancels `token`, and a second ends the process at once.
pub(super) fn cancel_on_signal(token: &CancelToken) {
    let start = Instant::now();
    for &signal in CAUGHT.iter().filter(|&&signal| !is_ignored(signal)) {
        let token = token.clone();
        let handler = move || {
            let now = start.elapsed().as_millis() as u64;
            if RECEIVED.compare_exchange(0, signal, SeqCst, SeqCst).is_ok() {
                RECEIVED_AT.store(now, SeqCst);
                token.cancel();
            } else if now.saturating_sub(RECEIVED_AT.load(SeqCst)) >= REPEAT_MILLISECONDS {
                die_of(signal);
            }
        };
        // If no handler can be set, the signal kills the process, which is the next best thing.
        // SAFETY: the handler uses only atomics, the clock and `die_of`, all async-signal-safe.
        let _ = unsafe { signal_hook_registry::register(signal, handler) };
    }
}

/// Does what Ctrl-C does, for a terminal in which that is only a key.
pub(crate) fn interrupt() {
    let _ = RECEIVED.compare_exchange(0, libc::SIGINT, SeqCst, SeqCst);
}

/// Ends the process as the signal would have, if one was caught.
pub(crate) fn die_if_signalled() {
    match RECEIVED.load(SeqCst) {
        0 => {}
        signal => die_of(signal),
    }
}

fn die_of(signal: c_int) -> ! {
    // SAFETY: the calls are async-signal-safe, and the set is initialised before it is read.
    unsafe {
        #[cfg(unix)]
        {
            libc::signal(signal, libc::SIG_DFL);
            // A signal is blocked while its handler runs.
            let mut set = std::mem::zeroed();
            libc::sigemptyset(&mut set);
            libc::sigaddset(&mut set, signal);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, std::ptr::null_mut());
            libc::raise(signal);
        }
        // The first process of a container outlives its own signals. This is what a shell reports.
        libc::_exit(128 + signal)
    }
}

/// As under `nohup`, or in the background of a script.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: with no new action, `sigaction` only fills in the old one, for which zeros are valid.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
