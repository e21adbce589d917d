//! The search loop of FESS.

use std::hash::Hash;
use std::ops::Range;

use super::cells::{Cells, Entry};
use super::{Appraisal, Candidate, FeatureSpace, Turn};
use crate::store::{Arrival, StateId, StateStore};
use crate::{Meter, StopReason};

/// Few nodes get past their first moves, so only these are stored until more are asked for.
const FIRST_BATCH: usize = 8;
/// How many times more moves each further batch holds.
const BATCH_GROWTH: usize = 8;

#[derive(Debug)]
struct Node<A> {
    origin: Option<(StateId, A)>,
    /// The moves on its path that were not advised.
    weight: u32,
    /// Its stored moves that are still to play.
    pending: Range<usize>,
    /// The size of the batch to list once those are played; zero if there are no more.
    next_batch: u32,
}

/// A feature-space search that can be paused; the [module](super) has an example.
///
/// Advice only orders moves, so a search that is [exhausted](Turn::Exhausted) has seen every state
/// that its space did not call dead. After an error it must not be advanced again.
#[derive(Debug)]
pub struct Fess<S, A, F> {
    starts: Vec<S>,
    store: StateStore<S>,
    nodes: Vec<Node<A>>,
    moves: Vec<Candidate<A>>,
    listed: Vec<Candidate<A>>,
    cells: Cells<F>,
    best: Option<(F, StateId)>,
}

impl<S: Clone + Eq + Hash, A: Copy, F: Copy + Ord> Fess<S, A, F> {
    /// A search from any of `starts`.
    pub fn new(starts: impl IntoIterator<Item = S>) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            store: StateStore::new(),
            nodes: Vec::new(),
            moves: Vec::new(),
            listed: Vec::new(),
            cells: Cells::new(),
            best: None,
        }
    }

    /// Searches on, until it finds a goal or has expanded `nodes` more states.
    ///
    /// # Errors
    /// The limit of `meter` that was reached.
    pub fn advance(
        &mut self,
        space: &mut impl FeatureSpace<State = S, Action = A, Features = F>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Turn<S>, StopReason> {
        let pause = meter.stats().expanded.saturating_add(nodes);
        while let Some(start) = self.starts.pop() {
            if self.reach(space, &start, None, meter)? {
                return Ok(Turn::Found(start));
            }
        }
        while meter.stats().expanded < pause {
            let Some((cell, entry)) = self.cells.pop(meter) else { return Ok(Turn::Exhausted) };
            let Some(index) = self.nodes[entry.id.index()].pending.next() else { continue };
            let chosen = self.moves[index].chosen;
            self.file(space, entry.id, cell, meter)?;
            let child = space.play(&self.store[entry.id], chosen);
            if self.reach(space, &child, Some((cell, entry, chosen)), meter)? {
                return Ok(Turn::Found(child));
            }
        }
        Ok(Turn::Paused)
    }

    /// Whether the search has reached `state`.
    pub fn contains(&self, state: &S) -> bool {
        self.store.find(state).is_some()
    }

    /// The first state that was reached with the best features so far.
    pub fn best(&self) -> Option<(&S, F)> {
        self.best.map(|(features, id)| (&self.store[id], features))
    }

    /// The moves from a start to `state`, each with the state that it is played in; `None` if the
    /// search has not reached it.
    pub fn path_to(&self, state: &S) -> Option<Vec<(S, A)>> {
        super::path_to(&self.store, state, |id| self.nodes[id.index()].origin)
    }

    /// Adds `state` unless it is known, and tells whether it is a goal.
    fn reach(
        &mut self,
        space: &mut impl FeatureSpace<State = S, Action = A, Features = F>,
        state: &S,
        origin: Option<(F, Entry, A)>,
        meter: &mut Meter,
    ) -> Result<bool, StopReason> {
        meter.generate(1);
        let Arrival::New(id) = self.store.insert(state, 0, meter)? else { return Ok(false) };
        let node = Node {
            origin: origin.map(|(_, parent, chosen)| (parent.id, chosen)),
            weight: origin.map_or(0, |(_, parent, _)| parent.weight),
            pending: 0..0,
            next_batch: FIRST_BATCH as u32,
        };
        meter.push(&mut self.nodes, node)?;
        let features = match space.appraise(state) {
            Appraisal::Goal => return Ok(true),
            Appraisal::Dead => return meter.check().map(|()| false),
            Appraisal::Live(features) => features,
        };
        meter.expand()?;
        if self.best.is_none_or(|(best, _)| features < best) {
            self.best = Some((features, id));
        }
        let cell = origin.map_or(features, |(parent, ..)| space.cell(parent, features));
        self.file(space, id, cell, meter).map(|()| false)
    }

    /// Queues a node under its next move, if it has one.
    fn file(
        &mut self,
        space: &mut impl FeatureSpace<State = S, Action = A>,
        id: StateId,
        cell: F,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let node = &mut self.nodes[id.index()];
        if node.pending.is_empty() && node.next_batch > 0 {
            // A batch begins with the moves of the last again, since what the space has learnt
            // meanwhile may have changed their order. Their states are known, and cost little.
            let batch = node.next_batch as usize;
            self.listed.clear();
            space.list_actions(&self.store[id], &mut self.listed);
            meter.check()?;
            node.next_batch = 0;
            if self.listed.len() > batch {
                self.listed.select_nth_unstable_by_key(batch, Candidate::order);
                self.listed.truncate(batch);
                node.next_batch = (batch * BATCH_GROWTH).try_into().unwrap_or(u32::MAX);
            }
            self.listed.sort_by_key(Candidate::order);
            node.pending = self.moves.len()..self.moves.len() + self.listed.len();
            self.listed.iter().try_for_each(|&next| meter.push(&mut self.moves, next))?;
        }
        let Some(next) = self.moves[node.pending.clone()].first() else { return Ok(()) };
        let entry = Entry { weight: node.weight + u32::from(next.weight), rank: next.rank, id };
        self.cells.push(cell, entry, meter)
    }
}
