//! An engine for classic Sokoban: proved optima, hard levels solved, and deadlocks explained.
//!
//! | To | Use |
//! |---|---|
//! | Solve a level, or prove it unsolvable | [`Solver::solve`] |
//! | Shorten a solution | [`Solver::improve`], or the parts in [`improve`] |
//! | Prove a solution best, or find a better one | [`Solver::solve_with`] |
//! | Warn a player that a position is lost | [`Deadlocks`] |
//! | Bound the pushes without solving | [`Solver::lower_bound`] |
//! | Measure what a technique is worth | [`Solver::without`] |
//! | Add a deadlock test or a feature of your own | [`Solver::with_deadlock_test`], [`Solver::with_feature`] |
//! | Put a solver together yourself | A [`Knowledge`]; a [`domain`], with [`pruning`]; a [`bound`], [`deadlock`] tests, [`features`] or a [`greedy`] open list; [`storage`] |
//!
//! ```
//! use puzzlekit_blocks::{Level, Plan};
//! use puzzlekit_search::Budget;
//! use puzzlekit_sokoban::Solver;
//!
//! let level: Level = "########\n#      #\n# $$ ..#\n#      #\n#@     #\n########".parse()?;
//! let report = Solver::new(&level)?.solve(&Budget::unlimited().with_nodes(100_000));
//! let solution = report.solution().unwrap();
//! assert_eq!((solution.cost.get(), solution.is_optimal()), (8, true));
//! level.verify(&Plan::from(solution))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The engine takes levels of up to 50 by 50 cells and 250 boxes; see [`Unsupported`].
//! `puzzlekit_solvers` uses it where it can, and a general solver elsewhere.

mod board;
pub mod bound;
pub mod deadlock;
pub mod domain;
pub mod features;
pub mod greedy;
pub mod improve;
mod knowledge;

mod limits;
pub mod packing;
pub mod pruning;
mod solver;
#[cfg(test)]
mod soundness;
pub mod storage;
mod technique;

pub use board::Unsupported;
pub use deadlock::{Deadlock, DeadlockKind, Deadlocks, NotAPosition};
pub use knowledge::Knowledge;
pub use solver::{Bound, Snapshot, Solver};
pub use technique::Technique;
