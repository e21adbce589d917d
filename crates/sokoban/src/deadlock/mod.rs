//! Proofs that a position cannot be solved, cheapest first.
//!
//! Each test is an [`Evaluator`](puzzlekit_search::Evaluator), and a
//! [`Heuristic`](puzzlekit_search::Heuristic) whose estimate is zero or infinite, for any
//! [`BoxDomain`](crate::domain::BoxDomain). What they learn is kept in its [`Knowledge`](crate::Knowledge).
//!
//! | Test | Finds |
//! |---|---|
//! | [`Freezes`] | Boxes that block each other for good |
//! | [`Patterns`] | Sets of boxes that the last two tests have proved dead before |
//! | [`Bipartite`] | Boxes with too few targets between them |
//! | [`Corrals`] | A closed area that can never be opened |
//! | [`Tangles`] | Boxes that can never all get clear of each other |
//! | [`DeadlockTests`] | All but the last |
//! | [`Probes`] | Patterns, and now and then corrals and tangles; an evaluator only |
//!
//! ```
//! use puzzlekit_search::{Cost, Heuristic};
//! use puzzlekit_sokoban::Knowledge;
//! use puzzlekit_sokoban::deadlock::Freezes;
//! use puzzlekit_sokoban::domain::SingleMoves;
//!
//! let knowledge = Knowledge::<1>::new(&"#######\n#.$$ .#\n#@    #\n#######".parse()?)?;
//! assert_eq!(Freezes.estimate(&SingleMoves::pushes(&knowledge), &knowledge.start()), Cost::INFINITE);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod all;
mod bipartite;
mod corral;
mod freeze;
mod interface;
mod pattern;
mod probe;
mod report;
mod subsets;
mod tangle;

pub use all::DeadlockTests;
pub use bipartite::Bipartite;
pub use corral::Corrals;
pub use freeze::Freezes;
pub(crate) use interface::DeadlockTest;
pub use pattern::Patterns;
pub use probe::Probes;
pub use report::{Deadlock, DeadlockKind, Deadlocks, NotAPosition};
pub use tangle::Tangles;
