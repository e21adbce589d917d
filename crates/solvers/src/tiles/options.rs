//! The choices of a tile solver, but for its heuristic.

use std::num::NonZeroUsize;

use puzzlekit_search::{Solution, Weight};

/// The algorithm that looks for a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// IDA*. For [`Optimize::Within`] it is weighted A*, and then IDA* if memory runs out.
    #[default]
    Auto,
    /// IDA*: the fastest, in next to no memory, and on several threads.
    IdaStar,
    /// A*, which stores every state.
    AStar,
    /// Breadth-first search, which uses no heuristic. Where moves differ in cost, it goes by that.
    Bfs,
    /// BAE*, from both ends. Towards the start it uses the same heuristic if that is a formula, and
    /// otherwise linear conflict.
    BaeStar,
    /// IBEX: IDA* that raises its bound in larger steps where costs vary. A limit may leave it with a
    /// solution that is not proved optimal.
    Ibex,
    /// Beam search, in fixed memory. It proves little, and may find nothing.
    Beam {
        /// The states that it keeps at each depth.
        width: NonZeroUsize,
    },
    /// Beam search at ever greater widths, until its best solution is proved or a limit is reached.
    AnytimeBeam {
        /// The last width, if there is one.
        widest: Option<NonZeroUsize>,
    },
    /// Weighted A* with ever lower weights, until its best solution is proved or a limit is reached.
    AnytimeAStar,
}

impl Algorithm {
    /// Whether it can use several threads on one board.
    pub fn uses_threads(self) -> bool {
        !matches!(self, Self::AStar | Self::Bfs | Self::BaeStar | Self::AnytimeAStar)
    }
}

/// Which moves IDA* and IBEX skip. IDA* finds the same solution either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pruning {
    /// Every move string that a learnt automaton knows to be needless.
    #[default]
    Automaton,
    /// Only the move back, as in the literature's node counts.
    Parent,
}

/// How short a solution must be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Optimize {
    /// The fewest moves, or under another [`Metric`](super::Metric) the least cost. When a time limit runs out, a
    /// [short](Self::Short) solution is returned. So it is for multi-tile moves on over 16 cells, unless an
    /// algorithm, a heuristic or checkpoints are given.
    #[default]
    Moves,
    /// At most this many times the optimum; under a time limit as above.
    Within(Weight),
    /// A short solution, at any size. It has one at once, and shortens it by beam search until the budget's
    /// time or nodes are spent, or it is proved optimal. Without such a limit it spends nodes in proportion
    /// to the [effort](super::TileSolver::with_effort), and always gives the same solution.
    ///
    /// ```
    /// use puzzlekit_search::{Budget, Rng};
    /// use puzzlekit_solvers::tiles::{Optimize, TileSolver};
    /// use puzzlekit_tiles::{Board, NamedGoal};
    ///
    /// let goal = NamedGoal::Last.board("7x7".parse()?);
    /// let board = Board::scramble(&goal, &mut Rng::new("seven", 0));
    /// let solver = TileSolver::new(&goal).with_optimize(Optimize::Short);
    /// let report = solver.solve(&board, &Budget::unlimited().with_nodes(50_000))?;
    /// assert!(report.into_solution()?.proved_ratio() < 1.6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Short,
    /// Any solution, at any size: one is constructed, and then shortened.
    Any,
}

impl Optimize {
    pub(super) fn weight(self) -> Weight {
        if let Self::Within(weight) = self { weight } else { Weight::ONE }
    }

    /// Whether `solution` is proved to be as short as this asks. It may not be if a limit ended the
    /// search, or the algorithm proves little.
    ///
    /// ```
    /// use puzzlekit_search::{Cost, Solution, Weight};
    /// use puzzlekit_solvers::tiles::Optimize;
    ///
    /// let within = Optimize::Within(Weight::new(1.1).unwrap());
    /// let costing = |cost| Solution::<()>::new(Vec::new(), Cost::new(cost), Cost::new(50));
    /// assert!(within.is_met_by(&costing(55)) && !within.is_met_by(&costing(56)));
    /// ```
    pub fn is_met_by<A>(self, solution: &Solution<A>) -> bool {
        match self {
            Self::Moves => solution.is_optimal(),
            Self::Within(weight) => weight.is_met(solution.cost, solution.lower_bound),
            Self::Short | Self::Any => true,
        }
    }
}
