//! Duplicate detection in fixed memory.

use std::hash::Hash;

use crate::store::LeastCosts;
use crate::{Cost, Meter, StopReason};

/// The states that came last, in two generations. When the newer is full, the older is forgotten.
pub(super) struct RecentStates<S> {
    newer: LeastCosts<S>,
    older: LeastCosts<S>,
    generation_size: usize,
    pub(super) has_forgotten: bool,
}

impl<S: Clone + Eq + Hash> RecentStates<S> {
    pub(super) fn new(generation_size: usize) -> Self {
        Self {
            newer: LeastCosts::new(),
            older: LeastCosts::new(),
            generation_size,
            has_forgotten: false,
        }
    }

    /// Readies the look-ups of the first `N` of `states`.
    #[inline]
    pub(super) fn touch<'s, const N: usize>(&self, states: impl Iterator<Item = &'s S> + Clone)
    where
        S: 's,
    {
        self.older.touch::<N>(states.clone());
        self.newer.touch::<N>(states);
    }

    /// Records `cost` for `state`, which owns `heap_bytes`, and tells whether no way as cheap is remembered.
    #[inline]
    pub(super) fn lower(
        &mut self,
        state: &S,
        heap_bytes: usize,
        cost: Cost,
        meter: &mut Meter,
    ) -> Result<bool, StopReason> {
        if self.older.get(state).is_some_and(|least| least <= cost) {
            return Ok(false);
        }
        if self.newer.len() >= self.generation_size {
            self.has_forgotten |= self.older.len() > 0;
            self.older.clear(meter);
            std::mem::swap(&mut self.older, &mut self.newer);
        }
        self.newer.lower(state, heap_bytes, cost, meter)
    }
}
