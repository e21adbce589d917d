//! Fast, generic puzzle search. Rules, heuristics and algorithms are separate crates that meet
//! through the traits of [`search`]; this one gathers them all.
//!
//! ```
//! use std::time::Duration;
//! use puzzlekit::blocks::Level;
//! use puzzlekit::search::Budget;
//! use puzzlekit::solvers::blocks::BlockSolver;
//!
//! let level: Level = "######\n#@$ .#\n######".parse()?;
//! let budget = Budget::unlimited().with_time(Duration::from_secs(60));
//! let solution = BlockSolver::new(&level).solve(&budget).into_solution()?;
//! assert!(solution.is_optimal() && solution.cost.get() == 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start with |
//! |---|---|
//! | Solve sliding tiles, Sokoban or its relatives | `solvers` |
//! | Search a puzzle of your own | [`search::Domain`], then an algorithm and the trait [`search::Search`] |
//! | Write, combine or audit a heuristic; build a pattern database | [`search::Heuristic`], `heuristics` |
//! | Check that your puzzle keeps its promises | `heuristics::DomainAudit` |
//! | Read, play or check boards and levels; add a rule set | `tiles`, `blocks` |
//! | Warn a player of deadlocks | `sokoban` |
//! | See what a level is like, and grade answers | `solvers::blocks`, `overview` |
//! | Make levels, and draw them | `generator`, `render` |
//! | Check gadgets; turn formulas and graphs into boards | `gadgets`, `reductions` |
//! | Find the winner of a game of Col | `col` |
//!
//! Each crate but [`grid`] and [`search`] is behind a default feature of its name. The default
//! feature `parallel` brings in threads. With the feature `serde`, reports are serializable, and so
//! are boards, levels and solutions, as the text that they print. The features `bench` and `fuzz` add modules of those names, to compare
//! your heuristics in criterion and to fuzz your rules; `machine` adds one that tells how much memory there is.

#[cfg(feature = "bench")]
pub mod bench;
#[cfg(feature = "fuzz")]
pub mod fuzz;
#[cfg(feature = "machine")]
pub mod machine;
#[cfg(all(feature = "render", feature = "solvers"))]
pub mod overview;

#[cfg(feature = "blocks")]
pub use puzzlekit_blocks as blocks;
#[cfg(feature = "col")]
pub use puzzlekit_col as col;
#[cfg(feature = "gadgets")]
pub use puzzlekit_gadgets as gadgets;
#[cfg(feature = "generator")]
pub use puzzlekit_generator as generator;
pub use puzzlekit_grid as grid;
#[cfg(feature = "heuristics")]
pub use puzzlekit_heuristics as heuristics;
#[cfg(feature = "reductions")]
pub use puzzlekit_reductions as reductions;
#[cfg(feature = "render")]
pub use puzzlekit_render as render;
pub use puzzlekit_search as search;
#[cfg(feature = "sokoban")]
pub use puzzlekit_sokoban as sokoban;
#[cfg(feature = "solvers")]
pub use puzzlekit_solvers as solvers;
#[cfg(feature = "tiles")]
pub use puzzlekit_tiles as tiles;
