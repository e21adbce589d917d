//! Two best-first searches that run towards each other on one thread.

use std::fmt;

use super::corrected::{End, EstimateFromStart};
use super::half::{Half, HalfSearch, Ranking};
use super::rendezvous::{Meeting, Rendezvous};
use crate::{Cost, Domain, Evaluator, Meter, Packing, SearchTree, StopReason, Turn, Unpacked};

/// [`BaeStar`](crate::BaeStar) under way, which can be paused. Its two ends have the same states, but
/// domains and evaluators of their own, and must be handed the same kinds for each turn.
///
/// ```
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{Bidirectional, Budget, End, Turn, Unpacked, Zero};
///
/// // A flip is its own reverse.
/// let mut search = Bidirectional::new([[2, 0, 3, 1]], [[0, 1, 2, 3]], Unpacked);
/// let forward = &mut End { domain: &Pancakes, ahead: &Gaps, behind: &Zero };
/// let backward = &mut End { domain: &Pancakes, ahead: &Zero, behind: &Gaps };
/// let turn = search.advance(forward, backward, 100, &mut Budget::unlimited().start())?;
/// assert!(matches!(turn, Turn::Found(meeting) if meeting.cost.get() == 4));
/// # Ok::<(), puzzlekit_search::StopReason>(())
/// ```
pub struct Bidirectional<F: Domain, B: Domain<State = F::State>, P: Packing<F::State> = Unpacked> {
    forward: HalfSearch<F, P>,
    backward: HalfSearch<B, P>,
    rendezvous: Rendezvous,
}

impl<F: Domain, B: Domain<State = F::State>, P: Packing<F::State>> Bidirectional<F, B, P> {
    /// A search between any of `starts` and any of `goals`, which stores states by `packing`.
    pub fn new(
        starts: impl IntoIterator<Item = F::State>,
        goals: impl IntoIterator<Item = F::State>,
        packing: P,
    ) -> Self
    where
        P: Clone,
    {
        Self {
            forward: HalfSearch::new(starts, packing.clone()),
            backward: HalfSearch::new(goals, packing),
            rendezvous: Rendezvous::default(),
        }
    }

    /// Gives the caller's word that every solution's cost is as even or odd as `cost`, so that bounds
    /// can be rounded up.
    #[must_use]
    pub fn with_parity(self, cost: Cost) -> Self {
        Self { rendezvous: self.rendezvous.with_parity(cost), ..self }
    }

    /// Gives each end a turn of `nodes`. It finds a meeting once that is proved cheapest, or at once
    /// if the estimates prove nothing.
    ///
    /// # Errors
    /// The limit of `meter` that was reached; or why an end that has run out of states may have missed some.
    pub fn advance(
        &mut self,
        forward: &mut End<'_, F, impl Evaluator<F, Value = Cost>, impl EstimateFromStart<F>>,
        backward: &mut End<'_, B, impl Evaluator<B, Value = Cost>, impl EstimateFromStart<B>>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Turn<Meeting>, StopReason> {
        self.advance_watched(forward, backward, nodes, meter, |_| ())
    }

    /// As [`advance`](Self::advance), and calls `after_step` for each state of the forward end.
    pub(super) fn advance_watched(
        &mut self,
        forward: &mut End<'_, F, impl Evaluator<F, Value = Cost>, impl EstimateFromStart<F>>,
        backward: &mut End<'_, B, impl Evaluator<B, Value = Cost>, impl EstimateFromStart<B>>,
        nodes: u64,
        meter: &mut Meter,
        after_step: impl FnMut(&Half<F, P>),
    ) -> Result<Turn<Meeting>, StopReason> {
        let is_consistent = forward.is_consistent() && backward.is_consistent();
        let ranking = if is_consistent { Ranking::Corrected } else { Ranking::Plain };
        self.forward.advance_watched(forward, ranking, nodes, meter, after_step)?;
        self.backward.advance_watched(backward, ranking, nodes, meter, |_| ())?;
        self.rendezvous.update(&mut self.forward, &mut self.backward)
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> Cost {
        self.rendezvous.lower_bound()
    }

    /// The cheapest meeting so far.
    pub fn best(&self) -> Option<Meeting> {
        self.rendezvous.best()
    }

    /// The states that the forward end has met.
    pub fn forward_tree(&self) -> &SearchTree<F::State, F::Action, P> {
        self.forward.tree()
    }

    /// The states that the backward end has met.
    pub fn backward_tree(&self) -> &SearchTree<F::State, B::Action, P> {
        self.backward.tree()
    }
}

impl<F: Domain, B: Domain<State = F::State>, P: Packing<F::State>> fmt::Debug
    for Bidirectional<F, B, P>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bidirectional").field("best", &self.best()).finish_non_exhaustive()
    }
}
