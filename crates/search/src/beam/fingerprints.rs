//! Duplicate detection by hash compaction: a state is known by its hash alone.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_64;

use crate::random::mix;
use crate::{Cost, Meter, StopReason};

/// For each slot, the last state that came to it.
pub(super) struct Fingerprints {
    slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    check: u32,
    cost: u32,
}

impl Fingerprints {
    pub(super) fn new(slots: usize, meter: &mut Meter) -> Result<Self, StopReason> {
        Ok(Self { slots: meter.filled(Slot { check: 0, cost: u32::MAX }, slots)? })
    }

    /// Records `cost` for the state of `hash`, and tells whether no way as cheap is remembered.
    #[inline]
    pub(super) fn lower(&mut self, hash: u64, cost: Cost) -> bool {
        let index = ((hash >> 32) * self.slots.len() as u64) >> 32;
        let (slot, check) = (&mut self.slots[index as usize], hash as u32);
        let cost = u32::try_from(cost.get()).unwrap_or(u32::MAX);
        let is_least = (slot.check != check) | (cost < slot.cost);
        // Without a branch, so that the next look-ups need not wait for this one.
        *slot = Slot { check, cost: if is_least { cost } else { slot.cost } };
        is_least
    }
}

#[inline]
pub(super) fn stable_hash(state: &impl Hash) -> u64 {
    let mut hasher = StableHasher(0);
    state.hash(&mut hasher);
    hasher.finish()
}

/// The hashes decide what is forgotten, so they must not vary between runs or with the size of a word.
struct StableHasher(u64);

impl Hasher for StableHasher {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64(bytes) ^ mix(self.0);
    }

    #[inline]
    fn write_u16(&mut self, number: u16) {
        self.write_usize(number.into());
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.0 = mix(self.0 ^ number as u64);
    }
}
