//! Each state stored once, under a small id.
//!
//! States lie in one list in the order of their arrival, and hash tables of ids find them again.
//! A large store spreads its ids over many tables, so that growing one of them neither stalls the
//! search past a deadline nor briefly needs half as much memory again.

use std::borrow::{Borrow, Cow};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::Index;

use foldhash::fast::FixedState;

use super::id::StateId;
use super::id_table::IdTable;
use super::list::StateList;
use crate::{Meter, StopReason};

const SHARDS: usize = 64;
/// The number of states at which the one table becomes [`SHARDS`] of them.
const SHARDING_SIZE: usize = 6 << 12;
/// What an allocator adds to each block that it hands out.
const ALLOCATION_OVERHEAD: usize = 16;

/// What [`StateStore::insert`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The state was not there, and now has this id.
    New(StateId),
    /// The state was there already.
    Known(StateId),
}

impl Arrival {
    /// The state's id, new or not.
    #[inline]
    pub fn id(self) -> StateId {
        let (Self::New(id) | Self::Known(id)) = self;
        id
    }
}

/// A set of states that numbers them, and that grows only as a [`Meter`] allows: for a search loop
/// of your own.
///
/// ```
/// use puzzlekit_search::{Arrival, Budget, StateStore};
///
/// let (mut store, mut meter) = (StateStore::new(), Budget::unlimited().start());
/// let Arrival::New(id) = store.insert(&[1, 2], 0, &mut meter)? else { unreachable!() };
/// assert_eq!(store.insert(&[1, 2], 0, &mut meter)?, Arrival::Known(id));
/// assert_eq!(store[id], [1, 2]);
/// # Ok::<(), puzzlekit_search::StopReason>(())
/// ```
#[derive(Clone, Debug)]
pub struct StateStore<S, L = Vec<S>> {
    states: L,
    state: PhantomData<fn() -> S>,
    /// Always a power of two of them.
    tables: Vec<IdTable>,
    /// What has been claimed for the states' own heap memory.
    owned_bytes: usize,
}

impl<S> Default for StateStore<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> StateStore<S> {
    /// A store with no states.
    pub fn new() -> Self {
        Self {
            states: Vec::new(),
            state: PhantomData,
            tables: vec![IdTable::default()],
            owned_bytes: 0,
        }
    }

    /// The states, in the order of their ids.
    pub fn states(&self) -> &[S] {
        &self.states
    }
}

impl<S: Clone, L: StateList<S>> StateStore<S, L> {
    /// A store that keeps its states in the empty list `states`.
    pub(super) fn with_list(states: L) -> Self {
        Self { states, state: PhantomData, tables: vec![IdTable::default()], owned_bytes: 0 }
    }

    #[inline(always)]
    pub(super) fn state(&self, id: StateId) -> Cow<'_, S> {
        self.states.state(id)
    }

    /// Forgets every state, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.tables.iter_mut().for_each(IdTable::clear);
        self.owned_bytes = 0;
    }

    pub(super) fn owned_bytes(&self) -> usize {
        self.owned_bytes
    }

    /// Whether a look-up will mostly wait for memory.
    #[inline]
    pub(crate) fn is_beyond_cache(&self) -> bool {
        self.states.count() >= SHARDING_SIZE
    }

    pub(crate) fn len(&self) -> usize {
        self.states.count()
    }
}

impl<S: Clone + Eq + Hash, L: StateList<S>> StateStore<S, L> {
    /// The id of `state`, if it is here.
    #[inline]
    pub fn find(&self, state: &S) -> Option<StateId> {
        let (table, hash) = self.locate(state);
        self.find_in(table, hash, state)
    }

    /// Readies the look-ups of the first `N` of `states`, so that they wait for memory together.
    #[inline]
    pub(crate) fn touch<const N: usize>(&self, states: impl Iterator<Item: Borrow<S>>) {
        let (mut places, mut count) = ([(0, 0); N], 0);
        for (place, state) in places.iter_mut().zip(states) {
            (*place, count) = (self.locate(state.borrow()), count + 1);
        }
        // A loop of its own, so that the processor sees all the reads at once.
        places[..count].iter().for_each(|&(table, hash)| self.tables[table].touch(hash));
    }

    /// Stores a copy of `state`, which owns `heap_bytes`, unless it is here already.
    ///
    /// # Errors
    /// The limit of `meter` that was reached as the store grew. It must not be used after that.
    #[inline(always)]
    pub fn insert(
        &mut self,
        state: &S,
        heap_bytes: usize,
        meter: &mut Meter,
    ) -> Result<Arrival, StopReason> {
        let (table, hash) = self.locate(state);
        if let Some(id) = self.find_in(table, hash, state) {
            return Ok(Arrival::Known(id));
        }
        let id = StateId::new(self.states.count());
        if id == StateId::NONE {
            return Err(StopReason::MemoryLimit);
        }
        if heap_bytes > 0 {
            meter.claim_memory(heap_bytes + ALLOCATION_OVERHEAD)?;
            self.owned_bytes += heap_bytes + ALLOCATION_OVERHEAD;
        }
        self.states.add(state, meter)?;
        self.tables[table].add(hash, id, meter)?;
        if self.states.count() == SHARDING_SIZE && self.tables.len() == 1 {
            self.shard(meter)?;
        }
        Ok(Arrival::New(id))
    }

    #[inline]
    fn locate(&self, state: &S) -> (usize, u32) {
        let hash = FixedState::default().hash_one(state);
        // The fast hash leaves patterns in its bits, which would make the slots cluster.
        let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> 26) as usize & (self.tables.len() - 1), (hash >> 32) as u32)
    }

    #[inline]
    fn find_in(&self, table: usize, hash: u32, state: &S) -> Option<StateId> {
        self.tables[table].find(hash, |id| *self.state(id) == *state)
    }

    #[cold]
    fn shard(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        meter.release_memory(self.tables[0].bytes());
        self.tables = vec![IdTable::default(); SHARDS];
        for index in 0..self.states.count() {
            let (table, hash) = self.locate(&self.state(StateId::new(index)));
            self.tables[table].add(hash, StateId::new(index), meter)?;
        }
        Ok(())
    }
}

impl<S> Index<StateId> for StateStore<S> {
    type Output = S;

    #[inline]
    fn index(&self, id: StateId) -> &S {
        &self.states[id.index()]
    }
}
