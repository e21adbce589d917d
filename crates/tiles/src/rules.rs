//! The sliding-tile puzzle as a search domain.

use puzzlekit_grid::{Cell, Direction, OnGrid, Shape};
use puzzlekit_search::{
    Domain, Movement, Permutations, Piece, Placement, Ranked, Reversible, Shift,
};

use crate::{AnySize, Board, LineSlide, Size, SizeError, Slide, Storage};

/// A board in the form that is searched; see [`SlidingTiles::state`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct TileState<S = AnySize> {
    cells: S,
    blank: u16,
}

impl<S: Storage> TileState<S> {
    fn pack(board: &Board) -> Self {
        Self { cells: S::pack(board.raw_numbers()), blank: board.blank().get() as u16 }
    }

    #[inline]
    pub(crate) fn blank(&self) -> usize {
        self.blank.into()
    }

    /// Plays `slide`, whose cells are `stride` apart.
    #[inline]
    pub(crate) fn slide_line(&mut self, slide: LineSlide, stride: usize) {
        self.cells.slide_line(slide.start(), slide.end(), stride);
        self.blank = slide.end() as u16;
    }

    /// The tile that `slide` moves.
    #[inline]
    pub(crate) fn moved_by(&self, slide: Slide) -> Piece {
        Piece::new(self.cells.get(slide.from().into()).into())
    }
}

impl<S: Clone> Clone for TileState<S> {
    #[inline]
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), blank: self.blank }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        self.blank = source.blank;
    }
}

/// The moves of the blank from one cell.
#[derive(Clone, Copy, Debug)]
struct Exits {
    slides: [Slide; 4],
    count: u8,
}

impl Exits {
    fn new(size: Size, blank: Cell, barred: Option<Direction>) -> Self {
        let unused = Slide::new(0, 0, Direction::Up);
        let mut exits = Self { slides: [unused; 4], count: 0 };
        for (direction, tile) in
            size.shape().neighbors(blank).filter(|&(way, _)| Some(way) != barred)
        {
            let slide = Slide::new(tile.get() as u16, blank.get() as u16, direction);
            exits.slides[usize::from(exits.count)] = slide;
            exits.count += 1;
        }
        exits
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = Slide> {
        self.slides[..usize::from(self.count).min(4)].iter().copied()
    }
}

/// The sliding-tile puzzle with a given goal. The blank tries up, left, right and down.
///
/// ```
/// use puzzlekit_search::{Budget, RankedBfs, Reversible};
/// use puzzlekit_tiles::{NamedGoal, SlidingTiles, UpTo16};
///
/// let goal = NamedGoal::Last.board("3x2".parse()?);
/// let puzzle = SlidingTiles::<UpTo16>::packed(&goal)?;
/// let goals: Vec<_> = puzzle.goal_states().collect();
/// assert_eq!(RankedBfs::new(&puzzle).explore(&goals, &Budget::unlimited()).states(), 360);
/// # Ok::<(), puzzlekit_tiles::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SlidingTiles<S = AnySize> {
    size: Size,
    goal: TileState<S>,
    /// By the blank's cell.
    exits: Vec<Exits>,
    /// By the blank's cell and the way that it came, without the way back.
    onward: Vec<[Exits; 4]>,
    ranking: Option<Permutations>,
}

impl SlidingTiles {
    /// The puzzle whose goal is `goal`, at any size. [`packed`](Self::packed) is faster.
    pub fn new(goal: &Board) -> Self {
        Self::build(goal)
    }
}

impl<S: Storage> SlidingTiles<S> {
    /// The puzzle whose goal is `goal`, with states stored as `S`.
    ///
    /// # Errors
    /// If they do not fit.
    pub fn packed(goal: &Board) -> Result<Self, SizeError> {
        let fits = goal.size().cell_count() <= S::MAX_CELLS;
        fits.then(|| Self::build(goal)).ok_or(SizeError::BeyondStorage(S::MAX_CELLS))
    }

    fn build(goal: &Board) -> Self {
        let size = goal.size();
        let onward = |cell| {
            std::array::from_fn(|came| {
                Exits::new(size, cell, Some(Direction::ALL[came].opposite()))
            })
        };
        Self {
            size,
            goal: TileState::pack(goal),
            exits: size.shape().cells().map(|cell| Exits::new(size, cell, None)).collect(),
            onward: size.shape().cells().map(onward).collect(),
            ranking: Permutations::whole(size.cell_count()),
        }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The state of `board`. Ask [`Board::can_reach`] before searching: half of all boards cannot be
    /// solved, and IDA* looks for their solution until its budget ends.
    ///
    /// # Errors
    /// If it has another size.
    pub fn state(&self, board: &Board) -> Result<TileState<S>, SizeError> {
        board.size().check_against(self.size).map(|()| TileState::pack(board))
    }

    /// The board that `state` stands for.
    pub fn board(&self, state: &TileState<S>) -> Board {
        Board::from_valid(self.size, self.numbers(state).collect())
    }

    #[inline]
    fn numbers(&self, state: &TileState<S>) -> impl Iterator<Item = u16> {
        (0..self.size.cell_count()).map(|cell| state.cells.get(cell))
    }
}

impl<S: Storage> Domain for SlidingTiles<S> {
    type State = TileState<S>;
    type Action = Slide;

    #[inline]
    fn actions(&self, state: &TileState<S>) -> impl Iterator<Item = Slide> {
        self.exits[usize::from(state.blank)].iter()
    }

    #[inline]
    fn actions_after(&self, _state: &TileState<S>, last: Slide) -> impl Iterator<Item = Slide> {
        self.onward[usize::from(last.from())][last.way()].iter()
    }

    #[inline]
    fn apply(&self, state: &mut TileState<S>, slide: Slide) {
        state.cells.slide(slide.from().into(), slide.to().into());
        state.blank = slide.from();
    }

    #[inline]
    fn is_goal(&self, state: &TileState<S>) -> bool {
        state.cells == self.goal.cells
    }

    #[inline]
    fn heap_bytes(&self, state: &TileState<S>) -> usize {
        state.cells.heap_bytes()
    }
}

impl<S: Storage> Reversible for SlidingTiles<S> {
    fn goal_states(&self) -> impl Iterator<Item = TileState<S>> {
        std::iter::once(self.goal.clone())
    }

    #[inline]
    fn actions_into(&self, state: &TileState<S>) -> impl Iterator<Item = Slide> {
        self.actions(state).map(Slide::reversed)
    }

    #[inline]
    fn revert(&self, state: &mut TileState<S>, slide: Slide) {
        self.apply(state, slide.reversed());
    }
}

/// Boards of up to 20 cells have ranks, the unsolvable ones too.
impl<S: Storage> Ranked for SlidingTiles<S> {
    fn rank_count(&self) -> Option<u64> {
        self.ranking.as_ref().map(Permutations::count)
    }

    #[inline]
    fn rank(&self, state: &TileState<S>) -> u64 {
        self.ranking
            .as_ref()
            .map_or(0, |ranking| ranking.rank(self.numbers(state).map(usize::from)))
    }

    #[inline]
    fn unrank(&self, rank: u64) -> TileState<S> {
        let Some(ranking) = &self.ranking else { return self.goal.clone() };
        let (mut numbers, mut blank) = ([0; 20], 0);
        for (cell, number) in (0..).zip(ranking.unrank(rank)) {
            numbers[usize::from(cell)] = number as u16;
            blank = if number == 0 { cell } else { blank };
        }
        TileState { cells: S::pack(&numbers[..self.size.cell_count()]), blank }
    }
}

impl<S> OnGrid for SlidingTiles<S> {
    fn shape(&self) -> Shape {
        self.size.shape()
    }
}

impl<S: Storage> Placement for SlidingTiles<S> {
    type Cell = Cell;

    const MOVEMENT: Movement = Movement::SingleSlide;

    #[inline]
    fn pieces(&self, state: &TileState<S>) -> impl Iterator<Item = (Piece, Cell)> {
        self.size.shape().cells().filter_map(|cell| Some((self.piece_at(state, cell)?, cell)))
    }

    #[inline]
    fn shifts(&self, state: &TileState<S>, slide: Slide) -> impl Iterator<Item = Shift<Cell>> {
        std::iter::once(Shift {
            piece: state.moved_by(slide),
            from: Cell::new(slide.from().into()),
            to: Cell::new(slide.to().into()),
        })
    }

    #[inline]
    fn piece_at(&self, state: &TileState<S>, cell: Cell) -> Option<Piece> {
        let number = state.cells.get(cell.index());
        (number != 0).then_some(Piece::new(number.into()))
    }

    #[inline]
    fn mover(&self, state: &TileState<S>) -> Option<Cell> {
        Some(Cell::new(state.blank.into()))
    }
}
