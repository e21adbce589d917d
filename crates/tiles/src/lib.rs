//! Sliding-tile puzzles of any size and goal: boards, notation, rules and move pruning.
//!
//! ```
//! use puzzlekit_search::{Bfs, Budget, Search};
//! use puzzlekit_tiles::{Board, NamedGoal, Notation, SlidingTiles};
//!
//! let board: Board = "1 2 3 / 4 _ 6 / 7 5 8".parse()?;
//! let goal = NamedGoal::Last.board(board.size());
//! assert!(board.can_reach(&goal));
//!
//! let puzzle = SlidingTiles::new(&goal);
//! let start = puzzle.state(&board)?;
//! let report = Bfs::new(&puzzle).solve(&start, &Budget::unlimited());
//! let moves: Vec<_> = report.solution().unwrap().actions.iter().map(|s| s.direction()).collect();
//! assert_eq!(Notation::Blank.write(&board, &moves)?, "DR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read boards as people write them | [`read_boards`], [`Board::from_str`](Board) |
//! | Check, play or scramble a board | [`Board`] |
//! | Write moves down, and read them | [`Notation`] |
//! | Check a solution, or play a scramble | [`MoveReader`] |
//! | Search | [`SlidingTiles`], with [`MoveAutomaton`] for IDA* |
//! | Give each tile a cost of its own | [`WeightedTiles`], with [`WeightedMoveAutomaton`] |
//! | Count a slide of several tiles as one move | [`MultiTile`], and [`AlternatingMultiTile`] for IDA* |
//! | Derive heuristics from relaxed rules | [`RelaxedTiles`] |
//!
//! Heuristics are in `puzzlekit-heuristics`, and a ready-made solver is in `puzzlekit-solvers`.

mod alternating;
mod automaton;
mod board;
mod goal;
mod line_slide;
mod multi_tile;
mod notation;
mod read;
mod relaxed;
mod replay;
mod rules;
#[cfg(feature = "serde")]
mod serde_text;
mod size;
mod slide;
mod storage;
mod weighted;

pub use alternating::{AlternatingMultiTile, AlternatingState};
pub use automaton::{MoveAutomaton, MoveHistory, WeightedMoveAutomaton};
pub use board::{Board, BoardError, IllegalMove};
pub use goal::NamedGoal;
pub use line_slide::LineSlide;
pub use multi_tile::MultiTile;
pub use notation::{Notation, UnknownNotation};
pub use puzzlekit_grid::text::Place;
pub use read::{
    Entry, FieldNames, ReadError, ReadErrorKind, SavedSolution, parse_boards, parse_boards_with,
    read_boards,
};
pub use relaxed::{Relaxation, RelaxedTiles};
pub use replay::{MoveReader, Replay, ReplayError, ReplayErrorKind};
pub use rules::{SlidingTiles, TileState};
pub use size::{Size, SizeError};
pub use slide::Slide;
pub use storage::{AnySize, Storage, UpTo16, UpTo30};
pub use weighted::WeightedTiles;
