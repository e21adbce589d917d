//! Solvers for block puzzles, under any rules and for any cost.
//!
//! | To | Use |
//! |---|---|
//! | Solve a level, or shorten a solution | [`BlockSolver`] |
//! | See what a level is like | [`Analysis`], [`first_copies`] |
//! | Say why a level has no solution | [`Unsolvability`] |
//! | Grade an answer | [`Grade`] |
//! | Label positions for a model, or let one guide a search | [`Oracle`], [`solve_guided`] |
//! | Find where a game went wrong | [`last_live_step`] |
//!
//! ```
//! use puzzlekit_blocks::{Level, Plan, Rules};
//! use puzzlekit_search::Budget;
//! use puzzlekit_solvers::blocks::{BlockSolver, Optimize};
//!
//! let level: Level = "######\n#$.@ #\n######".parse()?;
//! let solver = BlockSolver::new(&level).with_optimize(Optimize::Moves);
//! assert_eq!(solver.solve(&Budget::unlimited()).solution(), None);
//!
//! let report = solver.with_rules(Rules::PUKOBAN).solve(&Budget::unlimited());
//! let solution = report.solution().unwrap();
//! assert!(solution.is_optimal());
//! assert_eq!(Plan::from(solution).to_string(), "lR~");
//! # Ok::<(), puzzlekit_blocks::ReadError>(())
//! ```

mod analysis;
mod count;
mod general;
mod grade;
mod guided;
mod improve;
mod lost;
mod oracle;
mod solver;
mod unsolvable;

pub use analysis::{Analysis, PositionCensus, first_copies};
pub use count::PositionCount;
pub use grade::Grade;
pub use guided::solve_guided;
pub use lost::last_live_step;
pub use oracle::{BestSteps, Distance, Label, Oracle, OtherLevel, with_neighbors};
pub use puzzlekit_blocks::Optimize;
pub use solver::BlockSolver;
pub use unsolvable::{Cause, Unsolvability};
