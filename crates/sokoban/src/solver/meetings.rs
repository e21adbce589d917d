//! The positions that the searches of all threads have reached, from either end.
//!
//! A position is known by a hash, and comes with the move that takes it a step back towards its end. So the table
//! gives whole paths, even of searches that are long over. Whoever uses a path replays it, since hashes can collide.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::quality::FixedState;
use hashbrown::HashTable;
use puzzlekit_search::{Budget, Meter, Origin, SearchTree, StateId, StopReason};

use crate::board::{MacroMove, Mode, Position};
use crate::knowledge::Knowledge;

/// Small tables keep threads from waiting, and grow without a long pause.
const SHARDS: usize = 64;
/// Its size where memory has no limit.
const DEFAULT_BYTES: usize = 256 << 20;
/// No search has a longer path. Only colliding hashes could make one.
const LONGEST_PATH: usize = 1 << 20;

/// A bit that neither picks a shard nor matters to a table.
const PULLED: u64 = 1 << 36;

pub(super) type Tree<const W: usize> = SearchTree<Position<W>, MacroMove>;

#[derive(Clone, Copy)]
struct Entry {
    /// The position's hash, with [`PULLED`] set if a backward search reached it.
    key: u64,
    /// `None` at a start.
    way_back: Option<MacroMove>,
}

pub(crate) struct Meetings {
    shards: [Mutex<HashTable<Entry>>; SHARDS],
    shard_bytes: usize,
    /// How often it has been full. It is then emptied, and the searches that are still going enter their trees again.
    epoch: AtomicU32,
}

/// How much of a tree has been entered.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entered {
    epoch: u32,
    states: usize,
}

fn key<const W: usize>(position: &Position<W>, mode: Mode) -> u64 {
    let hash = FixedState::default().hash_one(position.exact());
    if mode == Mode::Pull { hash | PULLED } else { hash & !PULLED }
}

impl Meetings {
    pub(crate) fn new(bytes: usize) -> Self {
        let shards = std::array::from_fn(|_| Mutex::default());
        Self { shards, shard_bytes: bytes / SHARDS, epoch: AtomicU32::new(0) }
    }

    /// A table that may take an eighth of the memory that `meter` has left.
    pub(super) fn within(meter: &Meter) -> Self {
        Self::new(meter.remaining().memory().map_or(DEFAULT_BYTES, |bytes| bytes / 8))
    }

    /// A smaller one, for a search that most levels soon end. Its memory is claimed from `meter`.
    pub(super) fn as_fallback(meter: &mut Meter) -> Result<Self, StopReason> {
        let Some(left) = meter.remaining().memory() else {
            return Ok(Self::new(DEFAULT_BYTES / 4));
        };
        meter.claim_memory(left / 32).map(|()| Self::new(left / 32))
    }

    /// What `meter` has left beside this table.
    pub(super) fn rest_of(&self, meter: &Meter) -> Budget {
        let budget = meter.remaining();
        let rest = budget.memory().map(|bytes| bytes.saturating_sub(self.shard_bytes * SHARDS));
        rest.into_iter().fold(budget, Budget::with_memory)
    }

    /// A table takes its slot from the lowest bits of a hash, and its tag from the highest.
    fn shard(&self, hash: u64) -> MutexGuard<'_, HashTable<Entry>> {
        self.shards[(hash >> 40) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Enters the new states of `tree`. Gives the pushes of a solution, if one has been reached from the other end.
    pub(crate) fn enter<const W: usize>(
        &self,
        knowledge: &Knowledge<W>,
        mode: Mode,
        tree: &Tree<W>,
        entered: &mut Entered,
    ) -> Option<Vec<MacroMove>> {
        let epoch = self.epoch.load(Ordering::Relaxed);
        if entered.epoch != epoch {
            *entered = Entered { epoch, states: 0 };
        }
        // A tree that does not fit even a table just emptied must not have it emptied again and again.
        let mut may_empty = entered.states > 0;
        for id in tree.ids().skip(entered.states) {
            entered.states += 1;
            let key = key(&tree.state(id), mode);
            let mut shard = self.shard(key);
            if let Some(known) = shard.find(key, |entry| entry.key | PULLED == key | PULLED) {
                let is_opposite = known.key != key;
                drop(shard);
                let joined = is_opposite.then(|| self.join(knowledge, mode, tree, id)).flatten();
                if joined.is_some() {
                    return joined;
                }
            } else if shard.len() < shard.capacity()
                || 2 * shard.allocation_size() <= self.shard_bytes
            {
                let way_back = match tree.origin(id) {
                    Origin::Start(_) => None,
                    Origin::Step(parent, action) => Some(action.undone(&tree.state(parent))),
                };
                shard.insert_unique(key, Entry { key, way_back }, |entry| entry.key);
            } else if std::mem::take(&mut may_empty) {
                drop(shard);
                (0..SHARDS as u64).for_each(|shard| self.shard(shard << 40).clear());
                self.epoch.fetch_add(1, Ordering::Relaxed);
                break;
            }
        }
        None
    }

    /// The solution through the state `id` of `tree`, if the way on from there is whole.
    fn join<const W: usize>(
        &self,
        knowledge: &Knowledge<W>,
        mode: Mode,
        tree: &Tree<W>,
        id: StateId,
    ) -> Option<Vec<MacroMove>> {
        let (board, mut position) = (&knowledge.tables(mode).board, *tree.state(id));
        let mut path = path_to(tree, id);
        while !board.is_finished(&position) && path.len() < LONGEST_PATH {
            let key = key(&position, mode.opposite());
            let action = self.shard(key).find(key, |entry| entry.key == key)?.way_back?;
            path.push((position, action));
            position = board.flooded(&action.moved(position.boxes));
        }
        Some(pushes_of(mode, path)).filter(|pushes| knowledge.plan(pushes).is_some())
    }
}

/// The way from a start to `id`: each state, with the move played in it.
pub(super) fn path_to<const W: usize>(
    tree: &Tree<W>,
    id: StateId,
) -> Vec<(Position<W>, MacroMove)> {
    let mut path: Vec<_> = tree.way_back(id).collect();
    path.reverse();
    path
}

/// The pushes that a whole `path` in `mode` stands for.
pub(super) fn pushes_of<const W: usize>(
    mode: Mode,
    path: Vec<(Position<W>, MacroMove)>,
) -> Vec<MacroMove> {
    match mode {
        Mode::Push => path.into_iter().map(|(_, push)| push).collect(),
        Mode::Pull => path.into_iter().rev().map(|(before, pull)| pull.undone(&before)).collect(),
    }
}
