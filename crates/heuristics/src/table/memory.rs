//! The memory under a table, and the processor's help in reading it. All of this crate's `unsafe`
//! code is here.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ptr::NonNull;
use std::sync::Arc;

use memmap2::{Mmap, MmapMut, MmapOptions};
use puzzlekit_search::StopReason;

/// Smaller blocks gain nothing from pages of their own.
const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory for a table that is read at random, in huge pages where they can be had.
#[derive(Debug)]
pub(crate) enum Pages {
    Heap(Vec<u8>),
    Mapped(MmapMut),
}

impl Pages {
    pub(crate) fn zeroed(len: usize) -> Result<Self, StopReason> {
        if len >= HUGE_PAGE
            && let Ok(pages) = MmapMut::map_anon(len)
        {
            // Only a hint: where it is refused, the table works as well and is slower.
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Ok(Self::Mapped(pages));
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len).map_err(|_| StopReason::MemoryLimit)?;
        bytes.resize(len, 0);
        Ok(Self::Heap(bytes))
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(pages) => pages,
        }
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(pages) => pages,
        }
    }
}

#[derive(Debug)]
enum Owner {
    Built(Pages),
    File(Mmap),
}

/// Shared bytes that no longer change. Their address is kept at hand, because going through the
/// owner for each look-up slows a search measurably.
#[derive(Clone, Debug)]
pub(crate) struct Bytes {
    slice: NonNull<[u8]>,
    _owner: Arc<Owner>,
}

// SAFETY: the bytes are only ever read, and their owner is `Send` and `Sync`.
unsafe impl Send for Bytes {}
// SAFETY: as for `Send`.
unsafe impl Sync for Bytes {}

impl From<Pages> for Bytes {
    fn from(pages: Pages) -> Self {
        Self::of(Owner::Built(pages))
    }
}

impl Bytes {
    fn of(owner: Owner) -> Self {
        let owner = Arc::new(owner);
        let slice = match &*owner {
            Owner::Built(pages) => pages.as_slice(),
            Owner::File(map) => map,
        };
        Self { slice: slice.into(), _owner: owner }
    }

    /// Maps the `len` bytes at `offset`, which the caller has seen to lie within `file`.
    pub(super) fn map(file: &File, offset: u64, len: usize) -> io::Result<Self> {
        // SAFETY: the file must not change while it is mapped. Tables are only ever replaced by
        // renaming a new file over them, which leaves the mapped one as it is.
        let map = unsafe { MmapOptions::new().offset(offset).len(len).map(file)? };
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::of(Owner::File(map)))
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u8] {
        // SAFETY: the slice points into the owner, which lives as long as `self`, and which nothing
        // can reach to change or move.
        unsafe { self.slice.as_ref() }
    }
}

/// Starts fetching a byte into the cache, if there is one at `index`.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8], index: usize) {
    // SAFETY: SSE is part of x86-64, and a prefetch never faults, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(index).cast());
    }
    // SAFETY: `prfm` is a hint that every AArch64 processor has. It changes no memory, register or
    // flag, and never faults, whatever the address.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{address}]",
            address = in(reg) bytes.as_ptr().wrapping_add(index),
            options(readonly, nostack, preserves_flags),
        );
    }
    // A read that nothing waits for, so a processor that runs out of order goes on meanwhile.
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    std::hint::black_box(bytes.get(index).copied());
}

/// Which bit and vector instructions this processor has beyond those of the default target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Processor {
    #[cfg(target_arch = "x86_64")]
    has_bit_instructions: bool,
}

impl Processor {
    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_bit_instructions: is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("avx2"),
        }
    }

    /// Runs `work`, compiled with those instructions as far as it is inlined.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_bit_instructions {
            #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
            fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `detect` has seen that the processor has them.
            return unsafe { with_bit_instructions(work) };
        }
        work()
    }
}
