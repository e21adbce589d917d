//! The multi-tile metric without its needless moves.

use std::ops::Range;

use puzzlekit_grid::{Cell, OnGrid, Shape};
use puzzlekit_search::{Domain, Movement, Piece, Placement, Shift};

use crate::{AnySize, Board, LineSlide, MultiTile, SizeError, Storage, TileState};

/// [`MultiTile`] in which moves along a row and moves along a column take turns. No shortest solution
/// is lost, since two moves along one line make one move or none.
///
/// A state knows whose turn it is, so there are half as many moves to try, and heuristics can tell
/// more. In return, a search that stores states may hold a board twice.
///
/// ```
/// use puzzlekit_search::{Budget, Cost, IdaStar, Search, Zero};
/// use puzzlekit_tiles::{AlternatingMultiTile, MultiTile, SlidingTiles};
///
/// let puzzle = AlternatingMultiTile::new(MultiTile::new(SlidingTiles::new(&"123/456/780".parse()?)));
/// let start = puzzle.state(&"012/453/786".parse()?)?;
/// let solution = IdaStar::new(&puzzle, &Zero).solve(&start, &Budget::unlimited()).into_solution()?;
/// assert_eq!(solution.cost, Cost::new(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AlternatingMultiTile<S = AnySize> {
    puzzle: MultiTile<S>,
    /// The numbers of the moves, by [`Turn`].
    moves: [Range<usize>; 3],
}

/// The line that the next move goes along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Turn {
    Row,
    Column,
    Either,
}

/// A board, and whether the next move goes along a row or a column; see
/// [`AlternatingMultiTile::state`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct AlternatingState<S = AnySize> {
    tiles: TileState<S>,
    turn: Turn,
}

impl<S: Clone> Clone for AlternatingState<S> {
    #[inline]
    fn clone(&self) -> Self {
        Self { tiles: self.tiles.clone(), turn: self.turn }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.tiles.clone_from(&source.tiles);
        self.turn = source.turn;
    }
}

impl<S: Storage> AlternatingMultiTile<S> {
    /// `puzzle`, with no two moves in a row along one line.
    pub fn new(puzzle: MultiTile<S>) -> Self {
        let [row, column] = puzzle.move_numbers();
        let either = row.start..column.end;
        Self { puzzle, moves: [row, column, either] }
    }

    /// The same puzzle with all its moves.
    pub fn unrestricted(&self) -> &MultiTile<S> {
        &self.puzzle
    }

    /// The state of `board`, in which any move may come first. Ask [`Board::can_reach`] before
    /// searching.
    ///
    /// # Errors
    /// If it has another size.
    pub fn state(&self, board: &Board) -> Result<AlternatingState<S>, SizeError> {
        Ok(AlternatingState { tiles: self.puzzle.single_tile().state(board)?, turn: Turn::Either })
    }

    /// The board that `state` stands for.
    pub fn board(&self, state: &AlternatingState<S>) -> Board {
        self.puzzle.single_tile().board(&state.tiles)
    }
}

impl<S: Storage> Domain for AlternatingMultiTile<S> {
    type State = AlternatingState<S>;
    type Action = LineSlide;

    #[inline]
    fn actions(&self, state: &AlternatingState<S>) -> impl Iterator<Item = LineSlide> {
        self.puzzle.slides(&state.tiles, self.moves[state.turn as usize].clone())
    }

    #[inline]
    fn apply(&self, state: &mut AlternatingState<S>, slide: LineSlide) {
        self.puzzle.apply(&mut state.tiles, slide);
        state.turn = if slide.is_horizontal() { Turn::Column } else { Turn::Row };
    }

    #[inline]
    fn is_goal(&self, state: &AlternatingState<S>) -> bool {
        self.puzzle.is_goal(&state.tiles)
    }

    #[inline]
    fn heap_bytes(&self, state: &AlternatingState<S>) -> usize {
        self.puzzle.heap_bytes(&state.tiles)
    }
}

impl<S> OnGrid for AlternatingMultiTile<S> {
    fn shape(&self) -> Shape {
        self.puzzle.shape()
    }
}

impl<S: Storage> Placement for AlternatingMultiTile<S> {
    type Cell = Cell;

    const MOVEMENT: Movement = Movement::AlternatingLineSlide;

    #[inline]
    fn pieces(&self, state: &AlternatingState<S>) -> impl Iterator<Item = (Piece, Cell)> {
        self.puzzle.pieces(&state.tiles)
    }

    #[inline]
    fn shifts(
        &self,
        state: &AlternatingState<S>,
        slide: LineSlide,
    ) -> impl Iterator<Item = Shift<Cell>> {
        self.puzzle.shifts(&state.tiles, slide)
    }

    #[inline]
    fn piece_at(&self, state: &AlternatingState<S>, cell: Cell) -> Option<Piece> {
        self.puzzle.piece_at(&state.tiles, cell)
    }

    #[inline]
    fn mover(&self, state: &AlternatingState<S>) -> Option<Cell> {
        self.puzzle.mover(&state.tiles)
    }
}
