//! The solver for sliding tiles.
//!
//! ```
//! use puzzlekit_search::Budget;
//! use puzzlekit_solvers::tiles::TileSolver;
//! use puzzlekit_tiles::{Board, NamedGoal, Notation};
//!
//! let board: Board = "1 2 3 / 4 _ 6 / 7 5 8".parse()?;
//! let solver = TileSolver::new(&NamedGoal::Last.board(board.size()));
//! let report = solver.solve(&board, &Budget::unlimited())?;
//! assert_eq!(Notation::Blank.write(&board, &report.into_solution()?.actions)?, "DR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_heuristic;
mod automaton;
mod cache;
mod checkpoints;
mod compose;
mod config;
mod constructive;
mod error;
mod explore;
mod guided;
mod heuristic;
mod improve;
mod job;
mod loaded;
mod method;
mod metric;
mod multi_tile;
mod options;
mod pattern_sizes;
mod schedule;
mod short;
mod solver;
mod staged;
mod strategy;
mod task;

pub use checkpoints::{CheckpointError, TileCheckpoints};
pub use error::TileError;
pub use explore::{explore, explore_multi_tile};
pub use guided::solve_guided;
pub use heuristic::{Grouping, TileHeuristic, UnknownHeuristic};
pub use metric::Metric;
pub use options::{Algorithm, Optimize, Pruning};
pub use solver::TileSolver;
