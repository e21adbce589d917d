//! Heuristics for puzzle search. They know no puzzle's rules, only the traits of
//! `puzzlekit-search`.
//!
//! ```
//! use puzzlekit_heuristics::{LinearConflict, TileGoal};
//! use puzzlekit_search::{Budget, IdaStar, Search};
//! use puzzlekit_tiles::{Board, NamedGoal, SlidingTiles};
//!
//! let board: Board = "867/254/301".parse()?;
//! let puzzle = SlidingTiles::new(&NamedGoal::Last.board(board.size()));
//! let heuristic = LinearConflict::new(&TileGoal::from_puzzle(&puzzle)?);
//!
//! let report = IdaStar::new(&puzzle, &heuristic).solve(&puzzle.state(&board)?, &Budget::unlimited());
//! assert_eq!(report.into_solution()?.actions.len(), 31);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | Use |
//! |---|---|
//! | Sliding tiles, with no tables | [`Misplaced`], [`Gaschnig`], [`Manhattan`], [`LinearConflict`] |
//! | Sliding tiles, with tables | [`WalkingDistance`], [`TilePatterns`], and [`WeightedPatterns`] where tiles have costs |
//! | Sliding tiles, several to a move | [`Crossings`], and with tables [`TileClasses`] |
//! | Guiding a beam on tile boards of any size | [`NTupleNetwork`] |
//! | Showing how a tile estimate arises | [`Explain`] |
//! | Boxes that must reach targets | [`matching`] |
//! | Any puzzle with a simpler version | [`PatternDatabase`], [`ExactDistance`], [`Charged`] |
//! | Several heuristics as one | [`Max`], [`Sum`], [`MaxOf`], [`SumOf`] |
//! | Checking what a heuristic promises, or all that a puzzle does | [`audit()`], [`DomainAudit`] |
//! | Building, saving and mapping tables | [`table`] |

mod abstraction;
mod audit;
mod combine;
pub mod matching;
mod sliding;
pub mod table;

pub use abstraction::{
    Charged, ChargedPruner, ExactDistance, PatternDatabase, PatternDatabaseBuilder, PatternMemo,
};
pub use audit::{Audit, Counterexample, DomainAudit, DomainReport, Fault, Violation, audit};
pub use combine::{Max, MaxOf, Sum, SumOf};
pub use sliding::{
    Axis, Crossings, CrossingsMemo, Explain, Explanation, Gaschnig, GoalError, Line,
    LinearConflict, Manhattan, Misplaced, NTupleFitter, NTupleMemo, NTupleNetwork, NTupleWeights,
    Partition, PartitionError, Reason, Term, TileClasses, TileClassesMemo, TileClassesPlan,
    TileGoal, TilePatterns, TilePatternsMemo, TilePatternsPlan, WalkingDistance, WalkingMemo,
    WeightedPatterns, WeightedPatternsMemo, WeightsError,
};
