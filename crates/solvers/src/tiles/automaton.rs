//! The move pruning that is safe under a metric.

use puzzlekit_search::{Budget, Domain, Pruner, StopReason};
use puzzlekit_tiles::{
    MoveAutomaton, MoveHistory, Size, Slide, SlidingTiles, Storage, TileState,
    WeightedMoveAutomaton,
};

use super::Metric;

/// An automaton that was learnt for the metric in use.
pub(super) struct MetricAutomaton(MoveAutomaton);

impl MetricAutomaton {
    pub(super) fn learn(
        metric: Metric,
        size: Size,
        strings: usize,
        budget: &Budget,
    ) -> Result<Self, StopReason> {
        Ok(Self(match metric {
            Metric::SingleTile => MoveAutomaton::learn(size, strings, budget)?,
            Metric::Heavy => WeightedMoveAutomaton::learn(size, strings, budget)?.into(),
            // Its moves are pruned by taking turns, so this one is never read.
            Metric::MultiTile => MoveAutomaton::learn(size, 0, budget)?,
        }))
    }
}

impl<S: Storage, D: Domain<State = TileState<S>, Action = Slide>> Pruner<D> for MetricAutomaton {
    type History = MoveHistory;

    #[inline]
    fn start(&self, state: &TileState<S>) -> MoveHistory {
        self.0.start(state)
    }

    #[inline]
    fn next(&self, history: MoveHistory, slide: Slide) -> Option<MoveHistory> {
        Pruner::<SlidingTiles<S>>::next(&self.0, history, slide)
    }
}
