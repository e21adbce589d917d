//! One move of the multi-tile metric, in one machine word.

use std::fmt;
use std::num::NonZeroU64;

use puzzlekit_grid::Direction;

/// One move of the multi-tile metric: some tiles of the blank's row or column slide together.
///
/// ```
/// use puzzlekit_grid::Direction::Right;
/// use puzzlekit_search::Domain;
/// use puzzlekit_tiles::{MultiTile, SlidingTiles};
///
/// let puzzle = MultiTile::new(SlidingTiles::new(&"3x1: 1 2 0".parse()?));
/// let longest = puzzle.actions(&puzzle.single_tile().state(&"3x1: 0 1 2".parse()?)?).last().unwrap();
/// assert_eq!((longest.direction(), longest.length()), (Right, 2));
/// assert!(longest.steps().eq([Right, Right]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// One word, for the reasons that `Slide` gives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub struct LineSlide(NonZeroU64);

impl LineSlide {
    const MARK: NonZeroU64 = NonZeroU64::new(1 << 63).unwrap();

    /// The blank goes from the cell `start` to the cell `end`.
    #[inline]
    pub(crate) fn new(start: usize, end: usize, length: usize, direction: Direction) -> Self {
        let fields = [start, end, length, direction.index()].map(|field| field as u64);
        Self(Self::MARK | fields[0] | fields[1] << 16 | fields[2] << 32 | fields[3] << 48)
    }

    /// The way that the blank goes.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[self.field(3) % 4]
    }

    /// How many tiles move, which is how far the blank goes.
    #[inline]
    pub fn length(self) -> usize {
        self.field(2)
    }

    /// The same move as single steps of the blank.
    pub fn steps(self) -> impl Iterator<Item = Direction> {
        std::iter::repeat_n(self.direction(), self.length())
    }

    /// How many multi-tile moves the blank's `steps` are: those in one direction are one together.
    ///
    /// ```
    /// use puzzlekit_grid::Direction::{Down, Right};
    ///
    /// assert_eq!(puzzlekit_tiles::LineSlide::count_in(&[Right, Right, Down, Right]), 3);
    /// ```
    pub fn count_in(steps: &[Direction]) -> usize {
        steps.chunk_by(PartialEq::eq).count()
    }

    /// The blank's cell before the move.
    #[inline]
    pub(crate) fn start(self) -> usize {
        self.field(0)
    }

    /// The blank's cell after the move.
    #[inline]
    pub(crate) fn end(self) -> usize {
        self.field(1)
    }

    #[inline]
    pub(crate) fn is_horizontal(self) -> bool {
        matches!(self.direction(), Direction::Left | Direction::Right)
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self::new(self.end(), self.start(), self.length(), self.direction().opposite())
    }

    #[inline]
    fn field(self, index: u32) -> usize {
        usize::from((self.0.get() >> (16 * index)) as u16)
    }
}

impl fmt::Debug for LineSlide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LineSlide")
            .field("direction", &self.direction())
            .field("length", &self.length())
            .finish_non_exhaustive()
    }
}
