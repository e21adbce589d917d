//! The choices of a tile solver, but for its heuristic.

use puzzlekit_search::Weight;

/// The algorithm that looks for the fewest moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// IDA*: the fastest, in next to no memory, and on several threads.
    #[default]
    IdaStar,
    /// A*, which stores every state.
    AStar,
    /// Breadth-first search, which uses no heuristic.
    Bfs,
}

/// Which moves IDA* skips. It finds the same solution either way.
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
    /// The fewest moves. Under a time limit, a longer solution is returned when time runs out.
    #[default]
    Moves,
    /// At most this many times the fewest moves, by weighted A*; under a time limit as above.
    Within(Weight),
    /// Any solution, at any size: one is constructed, and then shortened.
    Any,
}
