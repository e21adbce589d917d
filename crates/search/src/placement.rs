//! Puzzles made of pieces on cells: all that a general heuristic needs to know of one.

use crate::{Cost, Domain};

/// The label of a piece, such as a tile's number. Interchangeable pieces share a label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Piece(u32);

impl Piece {
    /// The piece with this label.
    #[inline]
    pub const fn new(label: u32) -> Self {
        Self(label)
    }

    /// The label as a number.
    #[inline]
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The label as an index into a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One piece's part in an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shift<C> {
    /// The piece that moves.
    pub piece: Piece,
    /// The cell that it leaves.
    pub from: C,
    /// The cell that it reaches.
    pub to: C,
}

/// What a [`Placement`] promises about its actions. A heuristic that rests on a promise guarantees
/// nothing without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Movement {
    /// Pieces may move in any way, at any cost.
    Any,
    /// As in sliding tiles: each action costs at least one, and moves one piece into the only empty
    /// cell of a rectangle, from the next cell in its row or column.
    SingleSlide,
    /// As `SingleSlide`, but an action may cost anything, zero included.
    WeightedSlide,
    /// As in the multi-tile metric: each action costs at least one, and takes the only empty cell of a
    /// rectangle along its row or column. Each piece that it passes moves one cell the other way.
    LineSlide,
    /// As `LineSlide`, and after an action along a row there are only those along a column, and the
    /// other way round.
    AlternatingLineSlide,
}

/// A domain whose states place pieces on cells.
pub trait Placement: Domain {
    /// A place for a piece; `puzzlekit_grid::Cell` for the puzzles on a lattice.
    type Cell: Copy + Eq;

    /// What the actions promise: nothing, unless overridden.
    const MOVEMENT: Movement = Movement::Any;

    /// Every piece with its cell. Neither a blank nor a robot is a piece.
    fn pieces(&self, state: &Self::State) -> impl Iterator<Item = (Piece, Self::Cell)>;

    /// The pieces that move when `action` is played in `state`.
    fn shifts(
        &self,
        state: &Self::State,
        action: Self::Action,
    ) -> impl Iterator<Item = Shift<Self::Cell>>;

    /// The piece on `cell`, if any.
    #[inline]
    fn piece_at(&self, state: &Self::State, cell: Self::Cell) -> Option<Piece> {
        self.pieces(state).find(|&(_, at)| at == cell).map(|(piece, _)| piece)
    }

    /// The least that any action which moves `piece` costs, if the domain says. Heuristics weigh the
    /// piece by it.
    fn least_cost(&self, _piece: Piece) -> Option<Cost> {
        None
    }

    /// The cell of whatever makes the moves, if there is such a thing: a blank, or a robot.
    #[inline]
    fn mover(&self, _state: &Self::State) -> Option<Self::Cell> {
        None
    }
}
