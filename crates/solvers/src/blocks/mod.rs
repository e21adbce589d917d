//! Solvers for block puzzles, under any rules and for any cost.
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

mod count;
mod general;
mod improve;
mod solver;

pub use count::PositionCount;
pub use puzzlekit_blocks::Optimize;
pub use solver::BlockSolver;
