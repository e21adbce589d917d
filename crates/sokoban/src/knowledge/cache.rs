//! A table that threads share, and that forgets its older half when it is full.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

#[derive(Debug)]
struct Shard<K, V> {
    entries: HashTable<(K, V)>,
    /// What those own.
    heap_bytes: usize,
    /// The entries from before they last filled their half of the memory.
    older: HashTable<(K, V)>,
}

/// Each of its `SHARDS` has a lock of its own, so that threads seldom wait, and an equal part of the memory.
#[derive(Debug)]
pub(crate) struct Cache<K, V, const SHARDS: usize = 16> {
    shards: [Mutex<Shard<K, V>>; SHARDS],
    shard_bytes: usize,
}

impl<K: Eq + Hash, V: Clone, const SHARDS: usize> Cache<K, V, SHARDS> {
    pub(super) fn new(bytes: usize) -> Self {
        let shard = |_| {
            Mutex::new(Shard { entries: HashTable::new(), heap_bytes: 0, older: HashTable::new() })
        };
        Self { shards: std::array::from_fn(shard), shard_bytes: bytes / SHARDS }
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        let hash = hash(key);
        let (shard, is_key) = (self.shard(hash), |(known, _): &(K, V)| known == key);
        let found = shard.entries.find(hash, is_key).or_else(|| shard.older.find(hash, is_key));
        found.map(|(_, value)| value.clone())
    }

    #[inline]
    pub(crate) fn insert(&self, key: K, value: V) {
        self.insert_owning(key, value, 0);
    }

    /// Stores a value that owns `heap_bytes`.
    #[inline]
    pub(super) fn insert_owning(&self, key: K, value: V, heap_bytes: usize) {
        let code = hash(&key);
        let Shard { entries, heap_bytes: owned, older } = &mut *self.shard(code);
        let growth = if entries.len() == entries.capacity() { 2 } else { 1 };
        if entries.allocation_size() * growth + *owned > self.shard_bytes / 2 {
            std::mem::swap(entries, older);
            entries.clear();
            *owned = 0;
        }
        *owned += heap_bytes;
        entries
            .entry(code, |(known, _)| *known == key, |(known, _)| hash(known))
            .insert((key, value));
    }

    /// A table takes its slot from the lowest bits of a hash and its tag from the highest.
    #[inline]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard<K, V>> {
        self.shards[(hash >> 40) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[inline]
fn hash(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_its_newer_entries() {
        let cache = Cache::<u64, u64, 1>::new(20_000);
        for key in 0..10_000 {
            cache.insert(key, key + 1);
            assert!(
                (key.saturating_sub(100)..=key)
                    .step_by(20)
                    .all(|key| cache.get(&key) == Some(key + 1))
            );
        }
        assert!((0..8_000).all(|key| cache.get(&key).is_none()));
    }
}
