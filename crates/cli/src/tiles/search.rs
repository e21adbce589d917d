//! The options that say what moves cost, and how to search.

use std::num::NonZeroUsize;

use clap::ValueEnum;
use puzzlekit::solvers::tiles::{Algorithm, Metric, Pruning, TileSolver};

use crate::common::Failure;

/// Wider beams find shorter solutions, and take longer in proportion.
const DEFAULT_WIDTH: NonZeroUsize = NonZeroUsize::new(1000).unwrap();

#[derive(Debug, clap::Args)]
pub(crate) struct MetricArgs {
    /// What a move costs
    #[arg(long, value_enum, default_value = "single-tile")]
    metric: MetricName,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MetricName {
    /// One
    SingleTile,
    /// One for all the tiles of a row or column that slide together
    MultiTile,
    /// The number of the tile
    Heavy,
}

impl MetricArgs {
    pub(super) fn get(&self) -> Metric {
        match self.metric {
            MetricName::SingleTile => Metric::SingleTile,
            MetricName::MultiTile => Metric::MultiTile,
            MetricName::Heavy => Metric::Heavy,
        }
    }
}

/// How to search, whatever the heuristic.
#[derive(Debug, clap::Args)]
pub(super) struct SearchArgs {
    #[command(flatten)]
    pub(super) metric: MetricArgs,
    /// The search algorithm
    #[arg(long, value_enum, default_value = "auto")]
    algorithm: AlgorithmName,
    /// The states that beam keeps at each depth [default: 1000], or the most that anytime-beam does
    #[arg(long, value_name = "N")]
    width: Option<NonZeroUsize>,
    /// The moves that IDA* and IBEX skip: all that an automaton knows to be needless, or just the move back
    #[arg(long, value_enum, default_value = "automaton")]
    pruning: PruningName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum AlgorithmName {
    /// IDA*; with --weight, A* as long as memory lasts
    Auto,
    /// IDA*, in next to no memory
    Ida,
    /// A*
    Astar,
    /// Breadth-first search, or uniform-cost search if moves differ in cost
    Bfs,
    /// BAE*, from both ends
    Bae,
    /// IDA* whose bound rises in larger steps where costs vary
    Ibex,
    /// Beam search: quick and in fixed memory, but seldom optimal
    Beam,
    /// Beam search at ever greater widths
    AnytimeBeam,
    /// A* with ever lower weights
    AnytimeAstar,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PruningName {
    Automaton,
    Parent,
}

impl SearchArgs {
    /// Refuses an option that the algorithm would ignore.
    pub(super) fn check(&self) -> Result<(), Failure> {
        if self.width.is_some()
            && !matches!(self.algorithm, AlgorithmName::Beam | AlgorithmName::AnytimeBeam)
        {
            return Err(Failure::new("--width is for --algorithm beam or anytime-beam"));
        }
        Ok(())
    }

    pub(super) fn algorithm(&self) -> Algorithm {
        match self.algorithm {
            AlgorithmName::Auto => Algorithm::Auto,
            AlgorithmName::Ida => Algorithm::IdaStar,
            AlgorithmName::Astar => Algorithm::AStar,
            AlgorithmName::Bfs => Algorithm::Bfs,
            AlgorithmName::Bae => Algorithm::BaeStar,
            AlgorithmName::Ibex => Algorithm::Ibex,
            AlgorithmName::Beam => Algorithm::Beam { width: self.width.unwrap_or(DEFAULT_WIDTH) },
            AlgorithmName::AnytimeBeam => Algorithm::AnytimeBeam { widest: self.width },
            AlgorithmName::AnytimeAstar => Algorithm::AnytimeAStar,
        }
    }

    pub(super) fn apply(&self, solver: TileSolver) -> TileSolver {
        let pruning = match self.pruning {
            PruningName::Automaton => Pruning::Automaton,
            PruningName::Parent => Pruning::Parent,
        };
        solver.with_metric(self.metric.get()).with_algorithm(self.algorithm()).with_pruning(pruning)
    }
}
