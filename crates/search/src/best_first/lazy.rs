//! The open list of lazy A*, which puts off costly estimates.

use smallvec::SmallVec;

use super::frontier::Frontier;
use super::open_list::{Expansion, OpenList, Selection};
use super::queue::Key;
use crate::outcome::Omission;
use crate::{
    Arrival, Candidate, Cost, Domain, Evaluator, Meter, Node, Origin, Packing, StateId, StopReason,
};

/// The children whose slots are fetched from memory together. Few nodes have more.
const BATCH: usize = 8;

/// The [`OpenList`] of [`LazyAStar`](crate::LazyAStar). A child is listed under the first estimate of its
/// [`Candidate`], but no lower than its parent was. If it is evaluated higher when it comes up, it is
/// listed again. Each time that a state comes up counts as a node.
///
/// [`BestFirst`](crate::BestFirst) has an example.
#[derive(Debug)]
pub struct LazyOpenList<A> {
    frontier: Frontier,
    /// That of the state which was selected last. Its rank never falls.
    key: Key,
    /// The entries of its queue.
    listed: usize,
    omission: Omission,
    candidates: Vec<Candidate<A>>,
}

impl<A> LazyOpenList<A> {
    /// An empty list.
    pub fn new() -> Self {
        Self {
            frontier: Frontier::default(),
            key: Key::default(),
            listed: 0,
            omission: Omission::Nothing,
            candidates: Vec::new(),
        }
    }

    /// The cost of the cheapest known way to the state with this id.
    #[inline]
    pub fn cost_to(&self, id: StateId) -> Cost {
        self.frontier.costs[id.index()]
    }

    pub(crate) fn listed(&self) -> usize {
        self.listed
    }

    #[inline]
    fn open(
        &mut self,
        total: Cost,
        tie: u64,
        id: StateId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if !total.is_finite() {
            self.omission = Omission::Overflow;
            return Ok(());
        }
        self.listed += 1;
        self.frontier.open(Key { rank: total.get(), tie }, id, meter)
    }
}

impl<A> Default for LazyOpenList<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Domain> OpenList<D> for LazyOpenList<D::Action> {
    type Value = Cost;

    fn add_start(
        &mut self,
        _: &D,
        id: StateId,
        _: &D::State,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        self.frontier.relax(Arrival::New(id), Cost::ZERO, meter)?;
        self.open(Cost::ZERO, 0, id, meter)
    }

    #[inline]
    fn select<P: Packing<D::State>, E: Evaluator<D, Value = Cost>>(
        &mut self,
        work: &mut Expansion<'_, D, P, E>,
        state: &mut D::State,
    ) -> Result<Option<Selection>, StopReason> {
        while let Some((key, id)) = self.frontier.queue.pop() {
            self.listed -= 1;
            if self.frontier.close(id) {
                self.key = key;
                work.meter.expand()?;
                state.clone_from(&work.tree.state(id));
                let cost = self.cost_to(id);
                return Ok(Some(Selection {
                    id,
                    cost,
                    estimate: Cost::new(key.rank).saturating_sub(cost),
                }));
            }
        }
        Ok(None)
    }

    #[inline]
    fn expand<P: Packing<D::State>, E: Evaluator<D, Value = Cost>>(
        &mut self,
        work: &mut Expansion<'_, D, P, E>,
        id: StateId,
        node: Node<'_, D>,
        estimate: Cost,
    ) -> Result<(), StopReason> {
        if estimate > node.estimate {
            return self.open(node.cost + estimate, self.key.tie, id, work.meter);
        }
        let (domain, mut candidates) = (work.domain, std::mem::take(&mut self.candidates));
        work.evaluator.list_actions(domain, node, &mut candidates, work.meter);
        let mut children = SmallVec::<[D::State; BATCH]>::new();
        for (index, batch) in candidates.chunks(BATCH).enumerate() {
            // A node of a large puzzle can have thousands of costly children.
            if index % 8 == 7 {
                work.meter.check()?;
            }
            work.meter.generate(batch.len() as u64);
            children.clear();
            for candidate in batch {
                children.push(domain.successor(node.state, candidate.action));
            }
            if work.tree.store.is_beyond_cache() {
                work.tree.touch::<BATCH>(children.iter());
            }
            for (&Candidate { action, estimate, rank, .. }, child) in batch.iter().zip(&children) {
                let (step, origin) = (domain.cost(node.state, action), Origin::Step(id, action));
                let arrival = work.tree.add(domain, child, origin, work.meter)?;
                if self.frontier.relax(arrival, node.cost + step, work.meter)? {
                    work.tree.set_origin(arrival.id(), origin);
                    let estimate = estimate.max(node.estimate.saturating_sub(step));
                    let tie = rank.unwrap_or(estimate.get());
                    self.open(node.cost + step + estimate, tie, arrival.id(), work.meter)?;
                }
            }
        }
        candidates.clear();
        self.candidates = candidates;
        Ok(())
    }

    fn put_back(&mut self, id: StateId, meter: &mut Meter) -> Result<(), StopReason> {
        self.listed += 1;
        self.frontier.open(self.key, id, meter)
    }

    #[inline]
    fn discard(&mut self, _: &mut Meter) -> Result<(), StopReason> {
        Ok(())
    }

    #[inline]
    fn lower_bound(&self) -> Cost {
        Cost::new(self.key.rank)
    }

    fn confirm_exhausted(&self) -> Result<(), StopReason> {
        self.omission.confirm_exhausted()
    }

    fn clear(&mut self) {
        self.frontier.clear();
        (self.key, self.listed, self.omission) = (Key::default(), 0, Omission::Nothing);
    }
}
