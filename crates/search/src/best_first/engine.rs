//! The loop that all best-first searches share.
//!
//! Where states are tiny, storing one costs far more than making it again. So once a rank has proved
//! wide, children of a higher rank are only noted, until that rank is used up. Those of the last
//! rank, often half of all nodes, are then never stored. The other children are added in small
//! batches, whose reads from memory overlap.

use std::hash::Hash;

use super::Weight;
use super::queue::{Key, OpenList};
use crate::outcome::Omission;
use crate::store::{Arrival, StateId};
use crate::tree::{Origin, Tree};
use crate::{
    Budget, Cost, Domain, Guarantee, Heuristic, MemoPolicy, Meter, Outcome, Report, StopReason,
};

/// The expansions at one rank after which children are put off.
const WIDE_RANK: u64 = 256;
const TINY_STATE: usize = 32;
/// The children whose slots are fetched from memory together.
const BATCH: usize = 32;

/// The parent and the child of an expansion, kept for the sake of their heap memory.
type Family<D, H> = [(<D as Domain>::State, <H as Heuristic<D>>::Memo); 2];

/// Which open state is expanded next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Least cost plus weighted estimate, then least estimate.
    Total(Weight),
    /// Least estimate.
    Estimate,
}

impl Order {
    pub(super) const OPTIMAL: Self = Self::Total(Weight::ONE);

    #[inline]
    fn key(self, cost: Cost, estimate: Cost) -> Key {
        match self {
            Self::Total(weight) => Key { rank: weight.rank(cost, estimate), tie: estimate.get() },
            Self::Estimate => Key { rank: estimate.get(), tie: 0 },
        }
    }

    /// Whether the search's promise needs an expanded state expanded again once a cheaper way to
    /// it turns up. A weighted search keeps its bound without that if its heuristic is consistent.
    fn reopens(self, guarantee: Guarantee) -> bool {
        self == Self::OPTIMAL || (self != Self::Estimate && guarantee == Guarantee::Admissible)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Open,
    Expanded,
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Due {
    AtThisRank,
    AtHigherRank,
}

/// A best-first search under way. The lists are indexed by state id.
pub(super) struct Engine<'a, D: Domain, H: Heuristic<D>> {
    domain: &'a D,
    heuristic: &'a H,
    order: Order,
    guarantee: Guarantee,
    memo_policy: MemoPolicy,
    pub(super) meter: Meter,
    pub(super) tree: Tree<D::State, D::Action>,
    pub(super) costs: Vec<Cost>,
    statuses: Vec<Status>,
    memos: Vec<H::Memo>,
    open: OpenList,
    /// The highest rank taken from the open list so far.
    rank: u64,
    pub(super) omission: Omission,
    actions: Vec<D::Action>,
    scratch: Option<Family<D, H>>,
    may_postpone: bool,
    expanded_at_rank: u64,
    /// The children that are noted but not added, by when they are [`Due`].
    postponed: [Vec<(StateId, D::Action)>; 2],
}

impl<'a, D: Domain<State: Eq + Hash>, H: Heuristic<D>> Engine<'a, D, H> {
    pub(super) fn new(domain: &'a D, heuristic: &'a H, order: Order, budget: &Budget) -> Self {
        Self {
            domain,
            heuristic,
            order,
            guarantee: heuristic.guarantee(),
            memo_policy: heuristic.memo_policy(),
            meter: budget.start(),
            tree: Tree::new(),
            costs: Vec::new(),
            statuses: Vec::new(),
            memos: Vec::new(),
            open: OpenList::default(),
            rank: 0,
            omission: Omission::Nothing,
            actions: Vec::new(),
            scratch: None,
            may_postpone: size_of::<D::State>() <= TINY_STATE
                && !std::mem::needs_drop::<D::State>()
                && heuristic.memo_policy() == MemoPolicy::Store { heap_bytes: 0 },
            expanded_at_rank: 0,
            postponed: Default::default(),
        }
    }

    /// Runs until the first goal is taken from the open list.
    pub(super) fn solve(mut self, starts: &[D::State]) -> Report<D::Action> {
        let goal = self.open_starts(starts).and_then(|()| self.next_goal(Cost::INFINITE));
        let outcome = goal.and_then(|goal| match goal {
            Some(goal) => {
                let mut solution = self.tree.path_to(self.domain, goal, self.meter.lower_bound());
                solution.check_promise(self.domain, self.heuristic, &self.tree.store[goal]);
                Ok(Outcome::Solved(solution))
            }
            None => self.omission.confirm_exhausted().map(|()| Outcome::Unsolvable),
        });
        self.meter.report(outcome)
    }

    pub(super) fn open_starts(&mut self, starts: &[D::State]) -> Result<(), StopReason> {
        let mut least_estimate = Cost::INFINITE;
        for (number, state) in (0..).zip(starts) {
            self.meter.check()?;
            let origin = Origin::Start(number);
            if let Arrival::New(id) =
                self.tree.reach(self.domain, state, origin, &mut self.meter)?
            {
                let memo = self.heuristic.init(self.domain, state);
                least_estimate = least_estimate.min(self.heuristic.value(&memo));
                self.add_node(&memo)?;
                self.enqueue(id, Cost::ZERO, &memo)?;
                self.scratch.get_or_insert_with(|| [(); 2].map(|()| (state.clone(), memo.clone())));
            }
        }
        if self.guarantee >= Guarantee::Admissible && least_estimate.is_finite() {
            self.meter.raise_lower_bound(least_estimate);
        }
        Ok(())
    }

    /// Expands states until a goal comes up, or until no solution can cost `limit` or less.
    pub(super) fn next_goal(&mut self, limit: Cost) -> Result<Option<StateId>, StopReason> {
        while let Some(id) = self.next_open()?.filter(|_| self.meter.lower_bound() <= limit) {
            if self.domain.is_goal(&self.tree.store[id]) {
                return Ok(Some(id));
            }
            self.expand(id)?;
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn next_open(&mut self) -> Result<Option<StateId>, StopReason> {
        loop {
            for due in [Due::AtThisRank, Due::AtHigherRank] {
                let waiting = self.postponed[due as usize].len();
                let is_batch = due == Due::AtThisRank && waiting >= BATCH;
                if is_batch
                    || (waiting > 0 && self.open.least_rank().is_none_or(|least| least > self.rank))
                {
                    self.catch_up(due)?;
                }
            }
            let Some((rank, id)) = self.open.pop() else { return Ok(None) };
            // A state is listed again for each cheaper way to it; the older entries are stale.
            if self.statuses[id.index()] != Status::Open {
                continue;
            }
            self.statuses[id.index()] = Status::Expanded;
            self.expanded_at_rank += 1;
            if rank > self.rank {
                (self.rank, self.expanded_at_rank) = (rank, 0);
                if let (Order::Total(weight), true) =
                    (self.order, self.guarantee >= Guarantee::Admissible)
                {
                    self.meter.raise_lower_bound(weight.lower_bound(rank));
                }
            }
            return Ok(Some(id));
        }
    }

    pub(super) fn estimates_zero(&self, id: StateId) -> bool {
        self.heuristic.estimate(self.domain, &self.tree.store[id]) == Cost::ZERO
    }

    pub(super) fn is_expanded(&self, id: StateId) -> bool {
        self.statuses[id.index()] == Status::Expanded
    }

    #[inline]
    pub(super) fn expand(&mut self, id: StateId) -> Result<(), StopReason> {
        self.meter.expand()?;
        let Some(mut family) = self.scratch.take() else { return Ok(()) };
        self.load_parent(id, &mut family);
        self.tree.list_actions(self.domain, id, &mut self.actions);
        let postpones = self.may_postpone && self.expanded_at_rank > WIDE_RANK;
        for index in 0..self.actions.len() {
            // A node of a large puzzle can have thousands of costly children.
            if index % 16 == 15 {
                self.meter.check()?;
            }
            self.meter.generate(1);
            let action = self.actions[index];
            if postpones {
                self.postpone_child(id, action, &mut family)?;
            } else {
                self.add_child(id, action, &mut family)?;
            }
        }
        self.scratch = Some(family);
        Ok(())
    }

    /// Adds the children that were put off.
    #[inline(never)]
    fn catch_up(&mut self, due: Due) -> Result<(), StopReason> {
        let Some(mut family) = self.scratch.take() else { return Ok(()) };
        let mut postponed = std::mem::take(&mut self.postponed[due as usize]);
        for batch in postponed.chunks(BATCH) {
            self.meter.check()?;
            self.tree.store.touch::<BATCH>(batch.iter().map(|&(id, action)| {
                let mut child = self.tree.store[id].clone();
                self.domain.apply(&mut child, action);
                child
            }));
            for &(id, action) in batch {
                self.load_parent(id, &mut family);
                self.add_child(id, action, &mut family)?;
            }
        }
        postponed.clear();
        self.postponed[due as usize] = postponed;
        self.scratch = Some(family);
        Ok(())
    }

    #[inline(always)]
    fn load_parent(&self, id: StateId, [(parent, memo), _]: &mut Family<D, H>) {
        parent.clone_from(&self.tree.store[id]);
        match self.memos.get(id.index()) {
            Some(stored) => memo.clone_from(stored),
            None => *memo = self.heuristic.init(self.domain, parent),
        }
    }

    /// Makes the child's state, and gives its cost.
    #[inline(always)]
    fn make_child(&self, id: StateId, action: D::Action, family: &mut Family<D, H>) -> Cost {
        let [(parent, _), (child, _)] = family;
        child.clone_from(parent);
        self.domain.apply(child, action);
        self.costs[id.index()] + self.domain.cost(parent, action)
    }

    #[inline(always)]
    fn estimate_child<'f>(&self, action: D::Action, family: &'f mut Family<D, H>) -> &'f H::Memo {
        let [(parent, parent_memo), (child, memo)] = family;
        memo.clone_from(parent_memo);
        self.heuristic.update(self.domain, memo, parent, action, child);
        memo
    }

    #[inline(always)]
    fn postpone_child(
        &mut self,
        id: StateId,
        action: D::Action,
        family: &mut Family<D, H>,
    ) -> Result<(), StopReason> {
        let cost = self.make_child(id, action, family);
        let estimate = self.heuristic.value(self.estimate_child(action, family));
        let is_higher = self.order.key(cost, estimate).rank > self.rank;
        let due = if is_higher { Due::AtHigherRank } else { Due::AtThisRank };
        self.meter.push(&mut self.postponed[due as usize], (id, action))
    }

    #[inline(always)]
    fn add_child(
        &mut self,
        id: StateId,
        action: D::Action,
        family: &mut Family<D, H>,
    ) -> Result<(), StopReason> {
        let (cost, origin) = (self.make_child(id, action, family), Origin::Step(id, action));
        let [_, (child, _)] = family;
        let arrival = self.tree.add(self.domain, child, origin, &mut self.meter)?;
        if matches!(arrival, Arrival::Known(known) if !self.improves(known, cost)) {
            return Ok(());
        }
        let memo = self.estimate_child(action, family);
        let (Arrival::New(child_id) | Arrival::Known(child_id)) = arrival;
        match arrival {
            Arrival::New(_) => self.add_node(memo)?,
            Arrival::Known(_) => self.tree.set_origin(child_id, origin),
        }
        self.enqueue(child_id, cost, memo)
    }

    #[inline]
    fn improves(&self, id: StateId, cost: Cost) -> bool {
        cost < self.costs[id.index()]
            && (!self.is_expanded(id) || self.order.reopens(self.guarantee))
    }

    #[inline(always)]
    fn add_node(&mut self, memo: &H::Memo) -> Result<(), StopReason> {
        if let MemoPolicy::Store { heap_bytes } = self.memo_policy {
            if heap_bytes > 0 {
                self.meter.claim_memory(heap_bytes)?;
            }
            self.meter.push(&mut self.memos, memo.clone())?;
        }
        self.meter.push(&mut self.costs, Cost::INFINITE)?;
        self.meter.push(&mut self.statuses, Status::Dropped)
    }

    #[inline(always)]
    fn enqueue(&mut self, id: StateId, cost: Cost, memo: &H::Memo) -> Result<(), StopReason> {
        let estimate = self.heuristic.value(memo);
        self.costs[id.index()] = cost;
        if !(cost + estimate).is_finite() {
            self.omission = self.omission.max(Omission::of(estimate, self.guarantee));
            return Ok(());
        }
        self.statuses[id.index()] = Status::Open;
        self.open.push(self.order.key(cost, estimate), id, &mut self.meter)
    }
}
