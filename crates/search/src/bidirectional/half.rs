//! One end of a search from both ends.

use std::fmt;

use super::corrected::{Corrected, End, EstimateFromStart};
use crate::{
    BestFirst, Cost, Domain, Evaluator, Guarantee, LazyOpenList, Meter, Packing, SearchTree,
    StateId, StopReason, Turn, Unpacked,
};

pub(super) type Half<D, P> = BestFirst<D, LazyOpenList<<D as Domain>::Action>, P>;

/// What the open list of one end goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ranking {
    /// The ranks of BAE*, which bound nothing without those of the other end.
    Corrected,
    Plain,
}

/// One end of a [`Bidirectional`](crate::Bidirectional) search. It needs nothing of the other during its turns, so each can
/// have a thread. [`Rendezvous`](crate::Rendezvous) has an example.
pub struct HalfSearch<D: Domain, P: Packing<D::State> = Unpacked> {
    pub(super) search: Half<D, P>,
    /// The states that have come up, and are still to be looked for at the other end.
    pub(super) unchecked: Vec<StateId>,
    pub(super) ranking: Ranking,
    /// No state of a higher rank is on a solution that is of interest.
    pub(super) ceiling: Cost,
    /// Its least rank, if its estimates are admissible; infinite if it has seen all that matters.
    pub(super) bound: Option<Cost>,
    /// Whether it has seen all that matters, once it has run out of states.
    pub(super) exhaustion: Option<Result<(), StopReason>>,
}

impl<D: Domain, P: Packing<D::State>> HalfSearch<D, P> {
    /// A search from any of `starts`, which stores states by `packing`.
    pub fn new(starts: impl IntoIterator<Item = D::State>, packing: P) -> Self {
        Self {
            search: BestFirst::with_packing(LazyOpenList::new(), starts, packing),
            unchecked: Vec::new(),
            ranking: Ranking::Plain,
            ceiling: Cost::INFINITE,
            bound: None,
            exhaustion: None,
        }
    }

    /// Takes a turn of `nodes`. It must be handed the same kind of `end` each time, and proves most if the estimates of both
    /// ends are consistent.
    ///
    /// # Errors
    /// The limit of `meter` that was reached. It must not go on after that.
    pub fn advance(
        &mut self,
        end: &mut End<'_, D, impl Evaluator<D, Value = Cost>, impl EstimateFromStart<D>>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let ranking = if end.is_consistent() { Ranking::Corrected } else { Ranking::Plain };
        self.advance_watched(end, ranking, nodes, meter, |_| ())
    }

    /// The same, and calls `after_step` for each state.
    pub(super) fn advance_watched(
        &mut self,
        end: &mut End<'_, D, impl Evaluator<D, Value = Cost>, impl EstimateFromStart<D>>,
        ranking: Ranking,
        nodes: u64,
        meter: &mut Meter,
        mut after_step: impl FnMut(&Half<D, P>),
    ) -> Result<(), StopReason> {
        let is_admissible = end.ahead.promise() >= Guarantee::Admissible;
        let behind = (ranking == Ranking::Corrected).then_some(&mut end.behind);
        let mut evaluator =
            Corrected { ahead: &mut end.ahead, behind, error: Cost::ZERO, ceiling: self.ceiling };
        let note = |search: &Half<D, P>| {
            self.unchecked.extend(search.selected());
            after_step(search);
        };
        let turn = self.search.advance_watched(
            |_| false,
            end.domain,
            &mut evaluator,
            nodes,
            meter,
            note,
        )?;
        self.exhaustion = (turn == Turn::Exhausted).then(|| self.search.confirm_exhausted());
        let bound = if self.exhaustion == Some(Ok(())) {
            Cost::INFINITE
        } else {
            self.search.lower_bound()
        };
        (self.ranking, self.bound) = (ranking, is_admissible.then_some(bound));
        Ok(())
    }

    /// About how many states wait to be expanded. By Pohl's rule, the end with fewer is the one to give the longer turns.
    pub fn frontier_size(&self) -> usize {
        self.search.open_list().listed()
    }

    /// The states that it has met.
    pub fn tree(&self) -> &SearchTree<D::State, D::Action, P> {
        self.search.tree()
    }

    /// The cost of the cheapest way through a state that has come up here since the last call and is known to `other`, with its
    /// ids here and there.
    pub(super) fn meet<O: Domain<State = D::State>>(
        &mut self,
        other: &HalfSearch<O, P>,
    ) -> Option<(Cost, StateId, StateId)> {
        let meeting = |here| {
            let there = other.tree().find_from(self.search.tree(), here)?;
            Some((
                self.search.open_list().cost_to(here) + other.search.open_list().cost_to(there),
                here,
                there,
            ))
        };
        self.unchecked.drain(..).filter_map(meeting).min()
    }
}

impl<D: Domain, P: Packing<D::State>> fmt::Debug for HalfSearch<D, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HalfSearch").field("tree", self.tree()).finish_non_exhaustive()
    }
}
