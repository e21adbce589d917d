//! An algorithm with its settings.

use std::num::NonZeroUsize;

use puzzlekit_grid::Direction;
use puzzlekit_search::{Checkpoint, Solution, Threads, Weight};

use super::automaton::MetricAutomaton;

pub(super) type OnImprovement<'a> = &'a (dyn Fn(&Solution<Direction>) + Sync);

pub(super) enum Method<'a> {
    DepthFirst(DepthFirst<'a>),
    WeightedIda {
        automaton: &'a MetricAutomaton,
        threads: Threads,
        weight: Weight,
    },
    AStar(Weight),
    Bfs,
    BaeStar,
    Beam {
        width: NonZeroUsize,
        threads: Threads,
        weight: Weight,
    },
    AnytimeBeam {
        widest: NonZeroUsize,
        threads: Threads,
        down_to: Weight,
        on_improvement: OnImprovement<'a>,
    },
    AnytimeAStar {
        down_to: Weight,
        on_improvement: OnImprovement<'a>,
    },
}

/// The searches that share the loop of IDA*.
pub(super) struct DepthFirst<'a> {
    pub(super) automaton: &'a MetricAutomaton,
    pub(super) threads: Threads,
    pub(super) bounds: Bounds<'a>,
}

/// How the bound rises.
pub(super) enum Bounds<'a> {
    Ida { resume: Option<Checkpoint>, on_checkpoint: &'a (dyn Fn(&Checkpoint) + Sync) },
    Ibex,
}
