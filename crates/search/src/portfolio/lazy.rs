//! A* that can be paused, and that puts off costly estimates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use super::Turn;
use super::cells::push_on_heap;
use crate::store::{Arrival, StateId, StateStore};
use crate::{Cost, Meter, StopReason};

/// A puzzle as [`LazyAStar`] sees it. Every estimate that it gives must be a lower bound.
pub trait LazySpace {
    /// A position of the puzzle, which should own no heap memory.
    type State;
    /// A move.
    type Action: Copy;

    /// Looks closely at `state`, which was reached at `cost` and has come up under `estimate`.
    /// If that estimate stands, adds the state's children to `children`.
    ///
    /// # Errors
    /// The limit of `meter` that was reached.
    fn examine(
        &mut self,
        state: &Self::State,
        cost: Cost,
        estimate: Cost,
        children: &mut Vec<Child<Self::State, Self::Action>>,
        meter: &mut Meter,
    ) -> Result<Finding, StopReason>;
}

/// What a close look at a state has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// It is a goal, or is known to be as far from one as estimated.
    Goal,
    /// Its children are listed; a dead end has none.
    Expanded,
    /// It is to come up again under this estimate, which may be the same.
    Deferred(Cost),
}

/// A move and the state that it leads to, with a first, cheap estimate.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Child<S, A> {
    state: S,
    chosen: A,
    cost: Cost,
    estimate: Cost,
    tie: u32,
}

impl<S, A> Child<S, A> {
    /// The move `chosen`, which costs `cost` and leads to `state`.
    pub fn new(state: S, chosen: A, cost: Cost, estimate: Cost) -> Self {
        Self { state, chosen, cost, estimate, tie: 0 }
    }

    /// Among states of equal total, the lowest `tie` comes first, and then the newest.
    pub fn with_tie(self, tie: u32) -> Self {
        Self { tie, ..self }
    }
}

#[derive(Debug)]
struct Node<A> {
    origin: Option<(StateId, A)>,
    cost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    total: u32,
    tie: u32,
    id: Reverse<StateId>,
    /// An entry is stale once its state has been reached at less than this.
    cost: u32,
}

/// A total that is cut down is still a lower bound.
fn capped(total: Cost) -> u32 {
    total.get().try_into().unwrap_or(u32::MAX)
}

/// A* for estimates that are too costly to compute for every child: a state is queued under a
/// cheap one, and examined only when it comes up. It can be paused, so as to take turns.
/// After an error it must not be advanced again. To keep its nodes small, it takes costs of up to
/// 32 bits, and stops with [`StopReason::CostOverflow`] beyond them.
///
/// ```
/// use puzzlekit_search::portfolio::{Child, Finding, LazyAStar, LazySpace, Turn};
/// use puzzlekit_search::{Budget, Cost, Meter, StopReason};
///
/// /// Count down to 0 in steps of 1 and 7.
/// struct Count;
///
/// impl LazySpace for Count {
///     type State = u32;
///     type Action = u32;
///
///     fn examine(
///         &mut self, &n: &u32, _: Cost, estimate: Cost, children: &mut Vec<Child<u32, u32>>, _: &mut Meter,
///     ) -> Result<Finding, StopReason> {
///         let fewest = Cost::from(n.div_ceil(7));
///         if fewest > estimate {
///             return Ok(Finding::Deferred(fewest));
///         }
///         let steps = [1, 7].into_iter().filter(|&by| by <= n);
///         children.extend(steps.map(|by| Child::new(n - by, by, Cost::ONE, Cost::ZERO)));
///         Ok(if n == 0 { Finding::Goal } else { Finding::Expanded })
///     }
/// }
///
/// let (mut search, mut meter) = (LazyAStar::new([16]), Budget::unlimited().start());
/// assert_eq!(search.advance(&mut Count, 100, &mut meter)?, Turn::Found(0));
/// assert_eq!(search.cost_to(&0), Some(Cost::new(4)));
/// # Ok::<(), StopReason>(())
/// ```
#[derive(Debug)]
pub struct LazyAStar<S, A> {
    starts: Vec<S>,
    store: StateStore<S>,
    nodes: Vec<Node<A>>,
    open: BinaryHeap<Reverse<Entry>>,
    children: Vec<Child<S, A>>,
    lower_bound: u32,
}

impl<S: Clone + Eq + Hash, A: Copy> LazyAStar<S, A> {
    /// A search from any of `starts`.
    pub fn new(starts: impl IntoIterator<Item = S>) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            store: StateStore::new(),
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            children: Vec::new(),
            lower_bound: 0,
        }
    }

    /// Searches on, until it finds a goal or `meter` has counted `nodes` more expansions.
    ///
    /// # Errors
    /// The limit of `meter` that was reached.
    pub fn advance(
        &mut self,
        space: &mut impl LazySpace<State = S, Action = A>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Turn<S>, StopReason> {
        let pause = meter.stats().expanded.saturating_add(nodes);
        while let Some(start) = self.starts.pop() {
            self.reach(&start, Node { origin: None, cost: 0 }, 0, 0, meter)?;
        }
        while meter.stats().expanded < pause {
            let Some(Reverse(entry)) = self.open.pop() else { return Ok(Turn::Exhausted) };
            let Entry { total, id: Reverse(id), cost, .. } = entry;
            if self.nodes[id.index()].cost < cost {
                continue;
            }
            self.lower_bound = total;
            meter.expand()?;
            self.children.clear();
            let (state, estimate) = (&self.store[id], Cost::from(total - cost));
            match space.examine(state, cost.into(), estimate, &mut self.children, meter)? {
                Finding::Goal => return Ok(Turn::Found(self.store[id].clone())),
                Finding::Deferred(estimate) => {
                    let total = total.max(capped(Cost::from(cost) + estimate));
                    push_on_heap(&mut self.open, Entry { total, ..entry }, meter)?;
                }
                Finding::Expanded => self.adopt_children(entry, meter)?,
            }
        }
        Ok(Turn::Paused)
    }

    /// The total of the last state that came up. No state that is still to come has a lower one.
    pub fn lower_bound(&self) -> Cost {
        self.lower_bound.into()
    }

    /// The cost of the cheapest way to `state` that is known.
    pub fn cost_to(&self, state: &S) -> Option<Cost> {
        self.store.find(state).map(|id| self.nodes[id.index()].cost.into())
    }

    /// The moves from a start to `state`, each with the state that it is played in; `None` if the
    /// search has not reached it.
    pub fn path_to(&self, state: &S) -> Option<Vec<(S, A)>> {
        super::path_to(&self.store, state, |id| self.nodes[id.index()].origin)
    }

    fn adopt_children(&mut self, parent: Entry, meter: &mut Meter) -> Result<(), StopReason> {
        let mut children = std::mem::take(&mut self.children);
        for Child { state, chosen, cost, estimate, tie } in children.drain(..) {
            let cost = Cost::from(parent.cost) + cost;
            let total = parent.total.max(capped(cost + estimate));
            let cost = u32::try_from(cost.get()).map_err(|_| StopReason::CostOverflow)?;
            let node = Node { origin: Some((parent.id.0, chosen)), cost };
            self.reach(&state, node, total, tie, meter)?;
        }
        self.children = children;
        Ok(())
    }

    fn reach(
        &mut self,
        state: &S,
        node: Node<A>,
        total: u32,
        tie: u32,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        meter.generate(1);
        let cost = node.cost;
        let id = match self.store.insert(state, 0, meter)? {
            Arrival::New(id) => meter.push(&mut self.nodes, node).map(|()| id)?,
            Arrival::Known(id) if cost < self.nodes[id.index()].cost => {
                self.nodes[id.index()] = node;
                id
            }
            Arrival::Known(_) => return Ok(()),
        };
        push_on_heap(&mut self.open, Entry { total, tie, id: Reverse(id), cost }, meter)
    }
}
