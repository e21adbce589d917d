//! Batch weighted A*, after Agostinelli, McAleer, Shmakov and Baldi (2019).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use super::driver::BestFirst;
use super::open_list::{Expansion, OpenList, Selection};
use crate::{
    Arrival, BatchHeuristic, Budget, Cost, Domain, Evaluator, Guarantee, Meter, Node, Origin,
    Packing, Report, Search, StateId, StopReason, Weight, Zero,
};

/// Above this, a sum of costs and estimates may have been rounded up.
const LARGEST_EXACT: f64 = (1_u64 << 50) as f64;

/// A* that expands several of the best states, and then has all their children estimated in one call. Each state is estimated once.
///
/// With an admissible heuristic its solutions are optimal, whatever the batch size. It drops no state, so it says unsolvable
/// only of what is.
///
/// ```
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{BatchAStar, BatchHeuristic, Budget, Heuristic, Search, StopReason};
///
/// struct Model;
///
/// impl BatchHeuristic<[u8; 6]> for Model {
///     fn estimate_all(&self, stacks: &[[u8; 6]]) -> Result<Vec<f64>, StopReason> {
///         Ok(stacks.iter().map(|stack| 1.1 * Gaps.estimate(&Pancakes, stack).get() as f64).collect())
///     }
/// }
///
/// let solution = BatchAStar::new(&Pancakes, &Model).solve(&[5, 2, 0, 3, 1, 4], &Budget::unlimited()).into_solution()?;
/// assert!(!solution.is_optimal(), "the model has promised nothing");
/// # Ok::<(), puzzlekit_search::Unsolved>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct BatchAStar<'a, D, H> {
    domain: &'a D,
    heuristic: &'a H,
    weight: Weight,
}

impl<'a, D: Domain<State: Eq + Hash>, H: BatchHeuristic<D::State>> BatchAStar<'a, D, H> {
    /// A search over `domain`, guided by `heuristic`.
    pub fn new(domain: &'a D, heuristic: &'a H) -> Self {
        Self { domain, heuristic, weight: Weight::ONE }
    }

    /// Ranks states by their cost plus `weight` times their estimate.
    pub fn with_weight(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }
}

impl<D: Domain<State: Eq + Hash>, H: BatchHeuristic<D::State>> Search<D> for BatchAStar<'_, D, H> {
    fn solve_from(&self, starts: &[D::State], budget: &Budget) -> Report<D::Action> {
        let (domain, mut meter) = (self.domain, budget.start());
        let mut search =
            BestFirst::new(BatchOpenList::new(self.heuristic, self.weight), starts.iter().cloned());
        let outcome = search.finish(domain, &mut &Zero, &mut meter, |_| ());
        meter.report(outcome).map(|solution| {
            // The solution itself refutes an estimate on its way that is above what is left of it.
            let estimate = |state: &D::State| {
                search.tree.find(state).map_or(0.0, |id| search.open.estimates[id.index()])
            };
            let (mut state, mut left) = (starts[solution.start].clone(), solution.cost);
            let mut is_refuted = estimate(&state).floor() > left.get() as f64;
            for &action in &solution.actions {
                left = left.saturating_sub(domain.cost(&state, action));
                domain.apply(&mut state, action);
                is_refuted |= estimate(&state).floor() > left.get() as f64;
            }
            if is_refuted { solution.with_lower_bound(Cost::ZERO) } else { solution }
        })
    }
}

/// A state in the queue. The bits of a float that is not negative are in the order of its value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    rank_bits: u64,
    /// Of equal ranks the deepest comes first.
    cost: Reverse<Cost>,
    id: StateId,
}

struct BatchOpenList<'a, H> {
    heuristic: &'a H,
    weight: f64,
    /// By id. The newest states have a cost, but no estimate yet.
    costs: Vec<Cost>,
    estimates: Vec<f64>,
    /// The states that have got a cost since the last batch was formed.
    unlisted: Vec<StateId>,
    queue: BinaryHeap<Reverse<Listed>>,
    batch: VecDeque<Listed>,
    bound: Cost,
    has_overflowed: bool,
}

impl<'a, H> BatchOpenList<'a, H> {
    fn new(heuristic: &'a H, weight: Weight) -> Self {
        Self {
            heuristic,
            weight: weight.get(),
            costs: Vec::new(),
            estimates: Vec::new(),
            unlisted: Vec::new(),
            queue: BinaryHeap::new(),
            batch: VecDeque::new(),
            bound: Cost::ZERO,
            has_overflowed: false,
        }
    }

    fn is_current(&self, listed: &Listed) -> bool {
        self.costs[listed.id.index()] == listed.cost.0
    }

    fn list_children<D: Domain, P: Packing<D::State>, E>(
        &mut self,
        work: &mut Expansion<'_, D, P, E>,
    ) -> Result<(), StopReason>
    where
        H: BatchHeuristic<D::State>,
    {
        self.unlisted.sort_unstable();
        self.unlisted.dedup();
        let new = self.unlisted.iter().filter(|id| id.index() >= self.estimates.len());
        let states = Vec::from_iter(new.map(|&id| work.tree.state(id).into_owned()));
        if !states.is_empty() {
            work.meter.check()?;
            let estimates = self.heuristic.estimate_all(&states)?;
            if estimates.len() != states.len() {
                return Err(StopReason::BrokenContract);
            }
            work.meter.make_room(&mut self.estimates, states.len())?;
            self.estimates.extend(estimates.into_iter().map(|estimate| estimate.max(0.0).abs()));
        }
        for id in self.unlisted.drain(..) {
            let cost = self.costs[id.index()];
            let rank = cost.get() as f64 + self.weight * self.estimates[id.index()];
            work.meter.push_on_heap(
                &mut self.queue,
                Reverse(Listed { rank_bits: rank.to_bits(), cost: Reverse(cost), id }),
            )?;
        }
        Ok(())
    }

    fn form_batch<D: Domain, P: Packing<D::State>, E>(&mut self, work: &Expansion<'_, D, P, E>)
    where
        H: BatchHeuristic<D::State>,
    {
        while self.batch.len() < self.heuristic.batch_size().get()
            && let Some(Reverse(listed)) = self.queue.pop()
        {
            if !self.is_current(&listed) {
                continue;
            }
            // The children of better states may hold a cheaper way, so a goal waits until it is the best of all.
            if !self.batch.is_empty() && work.domain.is_goal(&work.tree.state(listed.id)) {
                self.queue.push(Reverse(listed));
                break;
            }
            self.batch.push_back(listed);
        }
        let least =
            self.batch.front().map_or(0.0, |best| f64::from_bits(best.rank_bits) / self.weight);
        if self.heuristic.guarantee() >= Guarantee::Admissible && least <= LARGEST_EXACT {
            self.bound = self.bound.max(Cost::new(least as u64));
        }
    }
}

impl<D: Domain, H: BatchHeuristic<D::State>> OpenList<D> for BatchOpenList<'_, H> {
    type Value = Cost;

    fn add_start(
        &mut self,
        _: &D,
        id: StateId,
        _: &D::State,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        meter.push(&mut self.costs, Cost::ZERO)?;
        meter.push(&mut self.unlisted, id)
    }

    fn select<P: Packing<D::State>, E: Evaluator<D, Value = Cost>>(
        &mut self,
        work: &mut Expansion<'_, D, P, E>,
        state: &mut D::State,
    ) -> Result<Option<Selection>, StopReason> {
        loop {
            if self.batch.is_empty() {
                self.list_children(work)?;
                self.form_batch(work);
            }
            let Some(listed) = self.batch.pop_front() else { return Ok(None) };
            if self.is_current(&listed) {
                state.clone_from(&work.tree.state(listed.id));
                return Ok(Some(Selection {
                    id: listed.id,
                    cost: listed.cost.0,
                    estimate: Cost::INFINITE,
                }));
            }
        }
    }

    fn expand<P: Packing<D::State>, E: Evaluator<D, Value = Cost>>(
        &mut self,
        work: &mut Expansion<'_, D, P, E>,
        id: StateId,
        node: Node<'_, D>,
        _: Cost,
    ) -> Result<(), StopReason> {
        work.meter.expand()?;
        let domain = work.domain;
        for action in domain.actions(node.state) {
            work.meter.generate(1);
            let (cost, origin) =
                (node.cost + domain.cost(node.state, action), Origin::Step(id, action));
            if !cost.is_finite() {
                self.has_overflowed = true;
                continue;
            }
            let arrival =
                work.tree.add(domain, &domain.successor(node.state, action), origin, work.meter)?;
            match arrival {
                Arrival::New(_) => work.meter.push(&mut self.costs, cost)?,
                Arrival::Known(child) if cost < self.costs[child.index()] => {
                    self.costs[child.index()] = cost;
                    work.tree.set_origin(child, origin);
                }
                Arrival::Known(_) => continue,
            }
            work.meter.push(&mut self.unlisted, arrival.id())?;
        }
        Ok(())
    }

    fn put_back(&mut self, id: StateId, meter: &mut Meter) -> Result<(), StopReason> {
        meter.push(&mut self.unlisted, id)
    }

    fn lower_bound(&self) -> Cost {
        self.bound
    }

    fn confirm_exhausted(&self) -> Result<(), StopReason> {
        if self.has_overflowed { Err(StopReason::CostOverflow) } else { Ok(()) }
    }

    fn clear(&mut self) {
        *self = Self { weight: self.weight, ..Self::new(self.heuristic, Weight::ONE) };
    }
}
