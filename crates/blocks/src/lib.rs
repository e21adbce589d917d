//! Sokoban and the other block-moving puzzles: rules, levels, level files and solutions.
//!
//! | To | Use |
//! |---|---|
//! | Read or write XSB, SOK and SLC files | [`Collection`] |
//! | Make a level from a text or in code | [`Level`], [`LevelBuilder`] |
//! | Read or write the boards of a learning environment | [`Legend`] |
//! | Play one, with undo and redo | [`Game`], [`History`] |
//! | Let an agent play one | [`Environment`], [`Action`], [`Code`] |
//! | Check a solution | [`Plan`], [`Level::verify`] |
//! | See how far an answer gets, also one in words | [`AnswerReader`] |
//! | Tell whether two levels are the same puzzle | [`CanonicalForm`] |
//! | Keep solutions in a level file | [`Entry::save_solution`], [`Entry::best_solution`] |
//! | Change the rules, or write your own | [`Rules`], [`RuleSet`], [`audit_rules`] |
//! | Search it with `puzzlekit_search` | [`Puzzle`], then [`PushSpace`], [`WalkPushSpace`] or [`StepSpace`] |
//! | Know the distance of every position of a small level | [`Tablebase`] |
//! | Bound the pushes, or find dead cells | [`BoxDistances`] |
//! | Search where one box moves one cell at a time | [`single_box`] |
//!
//! One level under two rule sets:
//!
//! ```
//! use puzzlekit_blocks::{Level, PushSpace, Puzzle, Rules};
//! use puzzlekit_search::{Bfs, Budget, Search};
//!
//! let level: Level = "######\n#$.@ #\n######".parse()?;
//! let solve = |rules: Rules| {
//!     let puzzle = Puzzle::with_rules(&level, rules);
//!     let space = PushSpace::new(&puzzle).ok()?;
//!     let report = Bfs::new(&space).solve(&space.start(), &Budget::unlimited());
//!     puzzle.plan(&puzzle.start(), &report.solution()?.actions)
//! };
//! assert_eq!(solve(Rules::SOKOBAN), None);
//! assert_eq!(solve(Rules::PUKOBAN).unwrap().to_string(), "lR~");
//! # Ok::<(), puzzlekit_blocks::ReadError>(())
//! ```
//!
//! A pass over a board of millions of cells takes up to a second. The methods that end in `_within`
//! do the same as those without, but heed the time limit and the cancellation of a
//! [`Meter`](puzzlekit_search::Meter).
//!
//! Ready-made solvers are in `puzzlekit_solvers`.

mod action;
mod answer;
mod attempt;
mod audit;
mod canonical;
mod codes;
mod distances;
mod environment;
mod expansion;
mod format;
mod game;
mod history;
mod legend;
mod level;
mod metric;
mod optimize;
mod plan;
mod polling;
mod replay;
mod rules;
mod run_length;
mod scratch;
#[cfg(feature = "serde")]
mod serde_text;
pub mod single_box;
mod space;
mod step;
mod walk;

pub use action::Action;
pub use answer::AnswerReader;
pub use attempt::Attempt;
pub use audit::{RuleFault, RuleFaultKind, audit_rules};
pub use canonical::CanonicalForm;
pub use codes::{BeyondCodes, Code};
pub use distances::BoxDistances;
pub use environment::Environment;
pub use format::{
    Collection, DifferentLevels, Entry, Format, Loss, ParseOptions, ReadError, ReadErrorKind,
    ReadOptions, SavedGame, SavedGameError, SavedSolution, UnknownFormat, Written,
};
pub use game::Game;
pub use history::History;
pub use legend::{Legend, LegendError};
pub use level::{Layout, Level, LevelBuilder, LevelError, LevelErrorKind};
pub use metric::{Metric, UnknownMetric};
pub use optimize::{Optimize, UnknownOptimize};
pub use plan::{Plan, PlanError, PlanErrorKind};
pub use puzzlekit_grid::text::Place;
pub use replay::ReplayError;
pub use rules::{
    Effect, Illegal, Limit, MissingPromise, Mobility, RuleSet, Rules, Scene, UnknownRules, Walking,
};
pub use run_length::RunLengthError;
pub use space::{Move, Position, PushSpace, Puzzle, StepSpace, Tablebase, WalkPushSpace};
pub use step::Step;
