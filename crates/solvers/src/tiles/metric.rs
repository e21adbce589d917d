//! What a solution costs.

use std::fmt;

use puzzlekit_grid::Direction;
use puzzlekit_search::{Cost, Piece};
use puzzlekit_tiles::{Board, LineSlide};

/// What each move costs. A report's cost and lower bound are in this unit; its actions are always
/// single steps of the blank. It prints as its name on the command line.
///
/// For other costs, hand [`WeightedTiles`](puzzlekit_tiles::WeightedTiles) to a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// `single-tile`: each move costs one.
    #[default]
    SingleTile,
    /// `heavy`: moving a tile costs its number.
    Heavy,
    /// `multi-tile`: steps of the blank in one direction cost one together.
    MultiTile,
}

impl Metric {
    /// What it costs to move `tile` alone.
    pub(super) fn of_tile(self, tile: Piece) -> Cost {
        match self {
            Self::SingleTile | Self::MultiTile => Cost::ONE,
            Self::Heavy => tile.get().into(),
        }
    }

    /// How many moves the blank's `steps` are, whatever those cost.
    pub(super) fn count(self, steps: &[Direction]) -> usize {
        if self == Self::MultiTile { LineSlide::count_in(steps) } else { steps.len() }
    }

    /// What the blank's `moves` cost from `board`; `None` if one of them leaves it.
    ///
    /// ```
    /// use puzzlekit_grid::Direction::{Down, Right};
    /// use puzzlekit_search::Cost;
    /// use puzzlekit_solvers::tiles::Metric;
    ///
    /// assert_eq!(Metric::Heavy.cost(&"123/406/758".parse()?, &[Down, Right]), Some(Cost::new(5 + 8)));
    /// # Ok::<(), puzzlekit_tiles::ReadError>(())
    /// ```
    pub fn cost(self, board: &Board, moves: &[Direction]) -> Option<Cost> {
        let mut board = board.clone();
        if self == Self::MultiTile {
            return board.play(moves).ok().map(|_| Cost::new(LineSlide::count_in(moves) as u64));
        }
        moves.iter().map(|&direction| Some(self.of_tile(board.slide(direction)?))).sum()
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SingleTile => "single-tile",
            Self::Heavy => "heavy",
            Self::MultiTile => "multi-tile",
        })
    }
}
