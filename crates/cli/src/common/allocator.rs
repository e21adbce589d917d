//! Making freed memory leave the process, so that a memory limit holds for all of it.
//!
//! Once glibc has seen a large block freed, it serves the next from its heap, where growing lists
//! leave holes. From the second input on, the process then takes up to half as much again as its
//! tables.

#![allow(unsafe_code)]

/// Has every large block mapped by itself from now on. Call it before any thread is started.
pub(super) fn map_large_blocks() {
    // SAFETY: `mallopt` takes two numbers, and no other thread is using the allocator.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
