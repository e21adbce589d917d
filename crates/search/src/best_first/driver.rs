//! The loop that all best-first searches share.

use std::fmt;
use std::hash::Hash;

use super::open_list::{Expansion, OpenList, Selection};
use crate::{
    Arrival, Cost, Domain, Evaluation, Evaluator, Guarantee, Heuristic, Meter, Node, Observer,
    Origin, Outcome, Packing, SearchTree, StateId, StopReason, Turn, Unpacked, Visit,
};

/// A best-first search under way, which can be stepped, paused and taken up again. Its open list
/// makes it A* or greedy ([`EagerOpenList`](crate::EagerOpenList)), lazy A*
/// ([`LazyOpenList`](crate::LazyOpenList)) or FESS ([`FeatureOpenList`](crate::FeatureOpenList)).
///
/// It is handed the same domain for each turn, and an evaluator that others may use in between.
/// After an error it must not go on.
///
/// ```
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{BestFirst, Budget, LazyOpenList, Turn};
///
/// let mut search = BestFirst::new(LazyOpenList::new(), [[2, 0, 3, 1]]);
/// let meter = &mut Budget::unlimited().start();
/// assert_eq!(search.advance(&Pancakes, &mut &Gaps, 2, meter)?, Turn::Paused);
/// let Turn::Found(goal) = search.advance(&Pancakes, &mut &Gaps, 100, meter)? else { unreachable!() };
/// assert_eq!(search.tree().path_to(&Pancakes, goal).cost, search.lower_bound());
/// # Ok::<(), puzzlekit_search::StopReason>(())
/// ```
pub struct BestFirst<D: Domain, O, P: Packing<D::State> = Unpacked> {
    pub(super) tree: SearchTree<D::State, D::Action, P>,
    pub(super) open: O,
    /// Those that are not in the tree yet.
    starts: Vec<D::State>,
    /// The last state that came up, kept for the sake of its heap memory.
    pub(super) current: Option<D::State>,
    /// How that came up.
    selection: Option<Selection>,
    /// The least that any evaluator has promised.
    promise: Guarantee,
    held_memory: usize,
}

impl<D: Domain<State: Eq + Hash>, O: OpenList<D>> BestFirst<D, O> {
    /// A search from any of `starts`, in the order of the empty list `open`.
    pub fn new(open: O, starts: impl IntoIterator<Item = D::State>) -> Self {
        Self::with_packing(open, starts, Unpacked)
    }
}

impl<D: Domain, O: OpenList<D>, P: Packing<D::State>> BestFirst<D, O, P> {
    /// As [`new`](BestFirst::new), and stores its states by `packing`.
    pub fn with_packing(open: O, starts: impl IntoIterator<Item = D::State>, packing: P) -> Self {
        let starts: Vec<_> = starts.into_iter().collect();
        let (tree, current) = (SearchTree::new(packing), starts.first().cloned());
        Self {
            tree,
            open,
            starts,
            current,
            selection: None,
            promise: Guarantee::Consistent,
            held_memory: 0,
        }
    }

    /// Begins another search from `start`, in the memory of this one.
    pub fn restart(&mut self, start: D::State) {
        self.tree.clear();
        self.open.clear();
        self.starts.clear();
        self.current.get_or_insert_with(|| start.clone());
        self.starts.push(start);
        self.promise = Guarantee::Consistent;
    }

    /// Searches on, until a goal comes up or `meter` has counted `nodes` more expansions. A search that
    /// is [exhausted](Turn::Exhausted) has proved something only if it can
    /// [confirm](Self::confirm_exhausted) that.
    ///
    /// # Errors
    /// The limit of `meter` that was reached.
    pub fn advance(
        &mut self,
        domain: &D,
        evaluator: &mut impl Evaluator<D, Value = O::Value>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Turn<StateId>, StopReason> {
        self.advance_to(|state| domain.is_goal(state), domain, evaluator, nodes, meter)
    }

    /// As [`advance`](Self::advance), with `is_goal` in place of the domain's test: to meet another
    /// search, say.
    ///
    /// # Errors
    /// The limit of `meter` that was reached.
    pub fn advance_to(
        &mut self,
        is_goal: impl Fn(&D::State) -> bool,
        domain: &D,
        evaluator: &mut impl Evaluator<D, Value = O::Value>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Turn<StateId>, StopReason> {
        self.advance_watched(is_goal, domain, evaluator, nodes, meter, |_| ())
    }

    /// As [`advance_to`](Self::advance_to), and calls `after_step` for each state that is no goal.
    #[inline(always)]
    pub(crate) fn advance_watched(
        &mut self,
        is_goal: impl Fn(&D::State) -> bool,
        domain: &D,
        evaluator: &mut impl Evaluator<D, Value = O::Value>,
        nodes: u64,
        meter: &mut Meter,
        mut after_step: impl FnMut(&Self),
    ) -> Result<Turn<StateId>, StopReason> {
        let held = meter.held_memory();
        let turn = meter.turn(nodes, |meter| {
            self.open_starts(domain, meter)?;
            while !meter.is_turn_over() {
                match self.step(&is_goal, domain, evaluator, meter)? {
                    Turn::Paused => after_step(self),
                    end => return Ok(end),
                }
            }
            Ok(Turn::Paused)
        });
        self.held_memory = (self.held_memory + meter.held_memory()).saturating_sub(held);
        turn
    }

    /// Lets one state come up, and expands it unless it `is_goal`.
    ///
    /// # Errors
    /// The limit of `meter` that was reached.
    #[inline(always)]
    pub fn step(
        &mut self,
        is_goal: impl Fn(&D::State) -> bool,
        domain: &D,
        evaluator: &mut impl Evaluator<D, Value = O::Value>,
        meter: &mut Meter,
    ) -> Result<Turn<StateId>, StopReason> {
        if !self.starts.is_empty() {
            self.open_starts(domain, meter)?;
        }
        self.promise = self.promise.min(evaluator.promise());
        let Some(state) = &mut self.current else { return Ok(Turn::Exhausted) };
        let work = &mut Expansion { domain, tree: &mut self.tree, evaluator, meter };
        self.selection = self.open.select(work, state)?;
        let Some(Selection { id, cost, estimate }) = self.selection else {
            return Ok(Turn::Exhausted);
        };
        if is_goal(state) {
            return Ok(Turn::Found(id));
        }
        let node = Node { state: &*state, last_action: work.tree.last_action(id), cost, estimate };
        match work.evaluator.evaluate(domain, node, work.meter)? {
            Evaluation::Live(value) => self.open.expand(work, id, node, value)?,
            Evaluation::Dead => self.open.discard(work.meter)?,
            Evaluation::Unfinished => self.open.put_back(id, work.meter)?,
        }
        Ok(Turn::Paused)
    }

    /// The states that it has met.
    pub fn tree(&self) -> &SearchTree<D::State, D::Action, P> {
        &self.tree
    }

    /// Its open list.
    pub fn open_list(&self) -> &O {
        &self.open
    }

    /// The same, to be adjusted between turns.
    pub fn open_list_mut(&mut self) -> &mut O {
        &mut self.open
    }

    /// Whether its starts are in its tree.
    pub(crate) fn has_begun(&self) -> bool {
        self.starts.is_empty()
    }

    /// The state that came up last.
    #[inline]
    pub(crate) fn selected(&self) -> Option<StateId> {
        self.selection.map(|selection| selection.id)
    }

    /// No solution that has not come up before the last state costs less than this.
    #[inline]
    pub fn lower_bound(&self) -> Cost {
        if self.promise >= Guarantee::Admissible { self.open.lower_bound() } else { Cost::ZERO }
    }

    /// Succeeds if a search that is exhausted has seen every state that could lead to a goal.
    ///
    /// # Errors
    /// Why it may have missed some.
    pub fn confirm_exhausted(&self) -> Result<(), StopReason> {
        self.open.confirm_exhausted()?;
        if self.promise >= Guarantee::Safe { Ok(()) } else { Err(StopReason::Incomplete) }
    }

    /// Ends the search, and gives back to `meter` the memory that it claimed in its turns.
    pub fn release(self, meter: &mut Meter) {
        meter.release_memory(self.held_memory);
    }

    /// Shows `observer` the last state that came up, with the estimate of `heuristic`.
    pub(crate) fn show_with(
        &self,
        domain: &D,
        heuristic: &impl Heuristic<D>,
        observer: &mut dyn Observer<D>,
    ) {
        self.show(
            domain,
            |state, listed| Selection { estimate: heuristic.estimate(domain, state), ..listed },
            observer,
        );
    }

    /// Shows `observer` the last state that came up. `complete` fills in what the open list does not know.
    pub(super) fn show(
        &self,
        domain: &D,
        complete: impl FnOnce(&D::State, Selection) -> Selection,
        observer: &mut dyn Observer<D>,
    ) {
        if let (Some(state), Some(listed)) = (&self.current, self.selection) {
            let Selection { id, cost, estimate } = complete(state, listed);
            observer.observe(&Visit {
                state,
                cost,
                estimate,
                path: &|| self.tree.path_to(domain, id),
            });
        }
    }

    /// Runs to the first goal, and keeps `meter` told of the bound.
    pub(super) fn finish(
        &mut self,
        domain: &D,
        evaluator: &mut impl Evaluator<D, Value = O::Value>,
        meter: &mut Meter,
        mut after_step: impl FnMut(&Self),
    ) -> Result<Outcome<D::Action>, StopReason> {
        loop {
            let turn = self.step(|state| domain.is_goal(state), domain, evaluator, meter);
            meter.raise_lower_bound(self.lower_bound());
            match turn? {
                Turn::Paused => after_step(self),
                Turn::Exhausted => return self.confirm_exhausted().map(|()| Outcome::Unsolvable),
                Turn::Found(goal) => {
                    let path = self.tree.path_to(domain, goal);
                    return path.with_lower_bound(meter.lower_bound()).into_outcome();
                }
            }
        }
    }

    #[inline(never)]
    fn open_starts(&mut self, domain: &D, meter: &mut Meter) -> Result<(), StopReason> {
        for (number, start) in (0..).zip(self.starts.drain(..)) {
            meter.check()?;
            meter.generate(1);
            if let Arrival::New(id) = self.tree.add(domain, &start, Origin::Start(number), meter)? {
                self.open.add_start(domain, id, &start, meter)?;
            }
        }
        Ok(())
    }
}

impl<D: Domain, O, P: Packing<D::State>> fmt::Debug for BestFirst<D, O, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestFirst").field("tree", &self.tree).finish_non_exhaustive()
    }
}
