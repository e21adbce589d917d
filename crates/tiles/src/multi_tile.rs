//! The sliding-tile puzzle in the multi-tile metric.

use std::ops::Range;

use puzzlekit_grid::{Cell, Direction, OnGrid, Point, Shape};
use puzzlekit_search::{Domain, Movement, Piece, Placement, Ranked, Reversible, Shift};

use crate::{AnySize, LineSlide, SlidingTiles, Storage, TileState};

/// [`SlidingTiles`] in the multi-tile metric: a move takes the blank to any other cell of its row or
/// column, at a cost of one. It tries its row from the left, and then its column from the top.
///
/// Each board is one state, as searches that run backwards or count boards need it. For IDA* and the
/// like, [`AlternatingMultiTile`](crate::AlternatingMultiTile) is far faster.
///
/// ```
/// use puzzlekit_search::{Bfs, Budget, Search};
/// use puzzlekit_tiles::{MultiTile, SlidingTiles};
///
/// let puzzle = MultiTile::new(SlidingTiles::new(&"123/456/780".parse()?));
/// let start = puzzle.single_tile().state(&"012/453/786".parse()?)?;
/// let solution = Bfs::new(&puzzle).solve(&start, &Budget::unlimited()).into_solution()?;
/// assert_eq!(solution.actions.len(), 2);
/// assert_eq!(solution.actions.iter().flat_map(|slide| slide.steps()).count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MultiTile<S = AnySize> {
    tiles: SlidingTiles<S>,
    /// By cell.
    points: Vec<Point>,
}

impl<S: Storage> MultiTile<S> {
    /// `tiles`, in which several tiles of a line can move as one.
    pub fn new(tiles: SlidingTiles<S>) -> Self {
        let shape = tiles.shape();
        Self { points: shape.cells().map(|cell| shape.point(cell)).collect(), tiles }
    }

    /// The same puzzle with one tile to a move. It has the same states, and turns them into boards
    /// and back.
    pub fn single_tile(&self) -> &SlidingTiles<S> {
        &self.tiles
    }

    /// The numbers of the moves along a row, and of those along a column, which follow them.
    #[inline]
    pub(crate) fn move_numbers(&self) -> [Range<usize>; 2] {
        let (width, height) = (self.tiles.size().width(), self.tiles.size().height());
        [0..width - 1, width - 1..width + height - 2]
    }

    /// The moves in `state` that have these [numbers](Self::move_numbers).
    #[inline]
    pub(crate) fn slides(
        &self,
        state: &TileState<S>,
        numbers: Range<usize>,
    ) -> impl Iterator<Item = LineSlide> + use<S> {
        use Direction::{Down, Left, Right, Up};

        let (blank, width) = (state.blank(), self.tiles.size().width());
        let point = self.points[blank];
        numbers.map(move |number| {
            let (place, other, stride, [back, forth]) = match number.checked_sub(width - 1) {
                None => (point.x as usize, number, 1, [Left, Right]),
                Some(other) => (point.y as usize, other, width, [Up, Down]),
            };
            let is_forth = other >= place;
            let target = other + usize::from(is_forth);
            let direction = std::hint::select_unpredictable(is_forth, forth, back);
            let end = blank - place * stride + target * stride;
            LineSlide::new(blank, end, target.abs_diff(place), direction)
        })
    }

    /// How far apart the numbers of the cells that `slide` passes are.
    #[inline]
    fn stride(&self, slide: LineSlide) -> usize {
        if slide.is_horizontal() { 1 } else { self.tiles.size().width() }
    }
}

impl<S: Storage> Domain for MultiTile<S> {
    type State = TileState<S>;
    type Action = LineSlide;

    #[inline]
    fn actions(&self, state: &TileState<S>) -> impl Iterator<Item = LineSlide> {
        self.slides(state, 0..self.move_numbers()[1].end)
    }

    #[inline]
    fn actions_after(
        &self,
        state: &TileState<S>,
        last: LineSlide,
    ) -> impl Iterator<Item = LineSlide> {
        self.actions(state).filter(move |slide| slide.end() != last.start())
    }

    #[inline]
    fn apply(&self, state: &mut TileState<S>, slide: LineSlide) {
        state.slide_line(slide, self.stride(slide));
    }

    #[inline]
    fn is_goal(&self, state: &TileState<S>) -> bool {
        self.tiles.is_goal(state)
    }

    #[inline]
    fn heap_bytes(&self, state: &TileState<S>) -> usize {
        self.tiles.heap_bytes(state)
    }
}

impl<S: Storage> Reversible for MultiTile<S> {
    fn goal_states(&self) -> impl Iterator<Item = TileState<S>> {
        self.tiles.goal_states()
    }

    #[inline]
    fn actions_into(&self, state: &TileState<S>) -> impl Iterator<Item = LineSlide> {
        self.actions(state).map(LineSlide::reversed)
    }

    #[inline]
    fn revert(&self, state: &mut TileState<S>, slide: LineSlide) {
        self.apply(state, slide.reversed());
    }
}

impl<S: Storage> Ranked for MultiTile<S> {
    fn rank_count(&self) -> Option<u64> {
        self.tiles.rank_count()
    }

    #[inline]
    fn rank(&self, state: &TileState<S>) -> u64 {
        self.tiles.rank(state)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> TileState<S> {
        self.tiles.unrank(rank)
    }
}

impl<S> OnGrid for MultiTile<S> {
    fn shape(&self) -> Shape {
        self.tiles.shape()
    }
}

impl<S: Storage> Placement for MultiTile<S> {
    type Cell = Cell;

    const MOVEMENT: Movement = Movement::LineSlide;

    #[inline]
    fn pieces(&self, state: &TileState<S>) -> impl Iterator<Item = (Piece, Cell)> {
        self.tiles.pieces(state)
    }

    /// The tile next to the blank comes first.
    #[inline]
    fn shifts(&self, state: &TileState<S>, slide: LineSlide) -> impl Iterator<Item = Shift<Cell>> {
        let step = self.shape().offset(slide.direction());
        let cell = move |steps: usize| {
            Cell::new((slide.start() as u32).wrapping_add_signed(step * steps as i32))
        };
        (0..slide.length()).filter_map(move |steps| {
            let (from, to) = (cell(steps + 1), cell(steps));
            Some(Shift { piece: self.piece_at(state, from)?, from, to })
        })
    }

    #[inline]
    fn piece_at(&self, state: &TileState<S>, cell: Cell) -> Option<Piece> {
        self.tiles.piece_at(state, cell)
    }

    #[inline]
    fn mover(&self, state: &TileState<S>) -> Option<Cell> {
        self.tiles.mover(state)
    }
}
