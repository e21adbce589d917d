//! The cells inside the outer wall as the squares of a bitboard. No result depends on its words.

use puzzlekit_grid::Point;
use puzzlekit_grid::bitboard::{BitFloor, Bitboard, Square};

use crate::FloorSize;

/// Those of the largest floor.
pub(crate) const MOST_WORDS: usize = 5;

impl FloorSize {
    fn stride(self) -> u32 {
        self.width() + 1
    }

    /// The words that a bitboard needs.
    pub(crate) fn words(self) -> u32 {
        (self.stride() * self.height()).div_ceil(u64::BITS)
    }

    /// The whole rectangle as floor.
    pub(crate) fn grid<const W: usize>(self) -> BitFloor<W> {
        let row = |y| (1..=self.width()).map(move |x| Point::new(x, y));
        let all = self.squares((1..=self.height()).flat_map(row));
        BitFloor::new(all, self.stride()).expect("a floor is at most 16x16")
    }

    /// The set of `points`, which count from the corner of the outer wall.
    pub(crate) fn squares<const W: usize>(
        self,
        points: impl IntoIterator<Item = Point>,
    ) -> Bitboard<W> {
        let square = |Point { x, y, .. }| Square::new(((y - 1) * self.stride() + x - 1) as usize);
        points.into_iter().map(square).collect()
    }

    pub(crate) fn points<const W: usize>(self, set: Bitboard<W>) -> impl Iterator<Item = Point> {
        let point = move |index| Point::new(index % self.stride() + 1, index / self.stride() + 1);
        set.into_iter().map(move |square| point(square.index() as u32))
    }
}
