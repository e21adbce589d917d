//! A transposition table: the least cost at which each state has been met.

use std::hash::Hash;

use super::{Arrival, StateStore};
use crate::{Cost, Meter, StopReason};

pub(crate) struct LeastCosts<S> {
    store: StateStore<S>,
    costs: Vec<Cost>,
    /// What it has claimed of a meter.
    bytes: usize,
}

impl<S: Clone + Eq + Hash> LeastCosts<S> {
    pub(crate) fn new() -> Self {
        Self { store: StateStore::new(), costs: Vec::new(), bytes: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.costs.len()
    }

    #[inline]
    pub(crate) fn get(&self, state: &S) -> Option<Cost> {
        self.store.find(state).map(|id| self.costs[id.index()])
    }

    /// Readies the look-ups of the first `N` of `states`, so that they wait for memory together.
    #[inline]
    pub(crate) fn touch<'s, const N: usize>(&self, states: impl Iterator<Item = &'s S>)
    where
        S: 's,
    {
        if self.store.is_beyond_cache() {
            self.store.touch::<N>(states);
        }
    }

    /// Records `cost` for `state`, which owns `heap_bytes`, and tells whether it is the least so far.
    #[inline]
    pub(crate) fn lower(
        &mut self,
        state: &S,
        heap_bytes: usize,
        cost: Cost,
        meter: &mut Meter,
    ) -> Result<bool, StopReason> {
        let held = meter.held_memory();
        let is_least = match self.store.insert(state, heap_bytes, meter)? {
            Arrival::New(_) => meter.push(&mut self.costs, cost).map(|()| true)?,
            Arrival::Known(id) => {
                let least = &mut self.costs[id.index()];
                cost < std::mem::replace(least, cost.min(*least))
            }
        };
        self.bytes = (self.bytes + meter.held_memory()).saturating_sub(held);
        Ok(is_least)
    }

    /// Forgets every state, and gives back to `meter` what they owned.
    pub(crate) fn clear(&mut self, meter: &mut Meter) {
        let freed = self.store.owned_bytes();
        meter.release_memory(freed);
        self.bytes -= freed;
        self.store.clear();
        self.costs.clear();
    }

    /// Gives back to `meter` all that it claimed.
    pub(crate) fn release(self, meter: &mut Meter) {
        meter.release_memory(self.bytes);
    }
}
