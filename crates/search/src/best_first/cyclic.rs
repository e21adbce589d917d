//! The open list of cyclic best-first search, by Kao, Sewell and Jacobson.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::open_list::{Expansion, OpenList, Selection};
use crate::{
    Arrival, Candidate, Cost, Domain, Evaluator, Meter, Node, Origin, Packing, StateId, StopReason,
};

/// Higher ranks share the last contour.
const MOST_CONTOURS: u64 = 4096;

#[derive(Clone, Copy, Debug)]
struct Entry<A> {
    /// The cost so far and the estimate.
    total: Cost,
    /// The penalties for the actions that were not preferred, since its path last came to a lower contour.
    discrepancies: u32,
    serial: u32,
    id: StateId,
    /// What is to be played in that state; `None` if the state itself is listed.
    action: Option<A>,
}

impl<A> Entry<A> {
    #[inline]
    fn priority(&self) -> u64 {
        self.total.get().saturating_add(self.discrepancies.into())
    }
}

impl<A> Ord for Entry<A> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.priority(), self.serial).cmp(&(self.priority(), other.serial))
    }
}

impl<A> PartialOrd for Entry<A> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<A> PartialEq for Entry<A> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<A> Eq for Entry<A> {}

/// The [`OpenList`] of cyclic best-first search, which finds a solution early and then better ones. It proves nothing,
/// so its estimates may be too high.
///
/// The [rank](Candidate::rank) of an action names its *contour*: how much is left to do after it, in any unit. The
/// contours take turns from the highest down, and every second turn goes to the best action of all. Actions go by
/// cost plus estimate, plus one for each on their path that was not [preferred](Candidate::is_preferred) since it last
/// came to a lower contour. Among equals, the newest state comes first, and its actions in the order of their listing.
///
/// ```
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{AStar, BestFirst, Budget, Cost, CyclicOpenList, Search, Turn};
///
/// let stack = [5, 2, 7, 0, 3, 6, 1, 4];
/// let mut search = BestFirst::new(CyclicOpenList::new(), [stack]);
/// let (meter, mut best) = (&mut Budget::unlimited().start(), Cost::INFINITE);
/// while let Turn::Found(goal) = search.advance(&Pancakes, &mut &Gaps, 100_000, meter)? {
///     best = search.tree().path_to(&Pancakes, goal).cost;
///     search.open_list_mut().prune_at(best);
/// }
/// assert_eq!(best, AStar::new(&Pancakes, &Gaps).solve(&stack, &Budget::unlimited()).lower_bound());
/// # Ok::<(), puzzlekit_search::StopReason>(())
/// ```
#[derive(Debug)]
pub struct CyclicOpenList<A> {
    contours: Vec<BinaryHeap<Entry<A>>>,
    /// By id.
    costs: Vec<Cost>,
    upper_bound: Cost,
    penalty: u32,
    /// Where the cycle has got to.
    visited: usize,
    best_is_next: bool,
    serial: u32,
    /// The selected state, with its contour.
    selected: Option<(usize, Entry<A>)>,
    candidates: Vec<Candidate<A>>,
}

impl<A: Copy> CyclicOpenList<A> {
    /// An empty list.
    pub fn new() -> Self {
        Self {
            contours: Vec::new(),
            costs: Vec::new(),
            upper_bound: Cost::INFINITE,
            penalty: 1,
            visited: 0,
            best_is_next: true,
            serial: 0,
            selected: None,
            candidates: Vec::new(),
        }
    }

    /// Adds `penalty` in place of one for an action that is not preferred. The greater it is, the sooner and dearer the first solution.
    #[must_use]
    pub fn with_penalty(self, penalty: u16) -> Self {
        Self { penalty: penalty.into(), ..self }
    }

    /// From now on drops whatever is estimated to cost `upper_bound` or more in all.
    pub fn prune_at(&mut self, upper_bound: Cost) {
        if upper_bound < self.upper_bound {
            self.upper_bound = upper_bound;
            self.contours
                .iter_mut()
                .for_each(|heap| heap.retain(|entry| entry.total < upper_bound));
        }
    }

    #[inline]
    fn push(
        &mut self,
        contour: usize,
        entry: Entry<A>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if entry.total >= self.upper_bound {
            return Ok(());
        }
        while self.contours.len() <= contour {
            meter.push(&mut self.contours, BinaryHeap::new())?;
        }
        meter.push_on_heap(&mut self.contours[contour], entry)
    }

    /// The contour whose turn it is.
    fn next_contour(&mut self) -> Option<usize> {
        let heads = self
            .contours
            .iter()
            .enumerate()
            .filter_map(|(contour, heap)| Some((heap.peek()?.priority(), contour)));
        if self.best_is_next {
            return heads.min().map(|(_, contour)| contour);
        }
        let mut filled = heads.map(|(_, contour)| contour);
        self.visited = filled
            .clone()
            .rfind(|&contour| contour < self.visited)
            .or_else(|| filled.next_back())?;
        Some(self.visited)
    }
}

impl<A: Copy> Default for CyclicOpenList<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Domain> OpenList<D> for CyclicOpenList<D::Action> {
    type Value = Cost;

    fn add_start(
        &mut self,
        _: &D,
        id: StateId,
        _: &D::State,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        meter.push(&mut self.costs, Cost::ZERO)?;
        self.push(
            0,
            Entry { total: Cost::ZERO, discrepancies: 0, serial: 0, id, action: None },
            meter,
        )
    }

    fn select<P: Packing<D::State>, E: Evaluator<D, Value = Cost>>(
        &mut self,
        work: &mut Expansion<'_, D, P, E>,
        state: &mut D::State,
    ) -> Result<Option<Selection>, StopReason> {
        while let Some((contour, mut entry)) =
            self.next_contour().and_then(|contour| Some((contour, self.contours[contour].pop()?)))
        {
            state.clone_from(&work.tree.state(entry.id));
            if let Some(action) = entry.action.take() {
                let cost = self.costs[entry.id.index()] + work.domain.cost(state, action);
                let origin = Origin::Step(entry.id, action);
                work.domain.apply(state, action);
                work.meter.generate(1);
                let arrival = work.tree.add(work.domain, state, origin, work.meter)?;
                entry.id = arrival.id();
                match arrival {
                    Arrival::New(_) => work.meter.push(&mut self.costs, cost)?,
                    Arrival::Known(id) if cost < self.costs[id.index()] => {
                        self.costs[id.index()] = cost;
                        work.tree.set_origin(id, origin);
                    }
                    Arrival::Known(_) => continue,
                }
            }
            work.meter.expand()?;
            let cost = self.costs[entry.id.index()];
            (self.selected, self.best_is_next) = (Some((contour, entry)), !self.best_is_next);
            return Ok(Some(Selection {
                id: entry.id,
                cost,
                estimate: entry.total.saturating_sub(cost),
            }));
        }
        Ok(None)
    }

    fn expand<P: Packing<D::State>, E: Evaluator<D, Value = Cost>>(
        &mut self,
        work: &mut Expansion<'_, D, P, E>,
        id: StateId,
        node: Node<'_, D>,
        estimate: Cost,
    ) -> Result<(), StopReason> {
        let Some((own_contour, own)) = self.selected else { return Ok(()) };
        if estimate > node.estimate {
            return self.push(
                own_contour,
                Entry { total: node.cost + estimate, ..own },
                work.meter,
            );
        }
        let mut candidates = std::mem::take(&mut self.candidates);
        work.evaluator.list_actions(work.domain, node, &mut candidates, work.meter);
        for Candidate { action, estimate, rank, is_preferred } in candidates.drain(..).rev() {
            let contour = rank.unwrap_or(estimate.get()).min(MOST_CONTOURS) as usize;
            let earlier = if contour < own_contour { 0 } else { own.discrepancies };
            self.serial = self.serial.wrapping_add(1);
            let entry = Entry {
                total: node.cost + work.domain.cost(node.state, action) + estimate,
                discrepancies: if is_preferred {
                    earlier
                } else {
                    earlier.saturating_add(self.penalty)
                },
                serial: self.serial,
                id,
                action: Some(action),
            };
            self.push(contour, entry, work.meter)?;
        }
        self.candidates = candidates;
        Ok(())
    }

    fn put_back(&mut self, _: StateId, meter: &mut Meter) -> Result<(), StopReason> {
        self.selected.map_or(Ok(()), |(contour, entry)| self.push(contour, entry, meter))
    }

    fn confirm_exhausted(&self) -> Result<(), StopReason> {
        Err(StopReason::Incomplete)
    }

    fn clear(&mut self) {
        *self = Self { penalty: self.penalty, ..Self::new() };
    }
}
