//! Sets of cells as the bits of one word.
//!
//! Rows follow each other from the lowest bit, with one spare bit after each, so that a set
//! shifted by one cell never wraps onto floor. Results do not depend on the size of the word.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use puzzlekit_grid::{Direction, Point};

use crate::FloorSize;

pub(crate) const WAYS: [Direction; 4] =
    [Direction::Up, Direction::Left, Direction::Right, Direction::Down];

pub(crate) trait Bits:
    Copy
    + Debug
    + Ord
    + Hash
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;
    const FIRST: Self;

    fn len(self) -> u32;

    /// The number of the lowest cell.
    fn index(self) -> u32;

    /// The lowest cell alone.
    fn lowest(self) -> Self;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Each cell as a set of its own, lowest first.
    #[inline]
    fn cells(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = self.lowest();
            self = self ^ cell;
            (!cell.is_empty()).then_some(cell)
        })
    }
}

macro_rules! words_are_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const EMPTY: Self = 0;
            const FIRST: Self = 1;

            #[inline]
            fn len(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn index(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }
        }
    )*};
}

words_are_bits!(u64, u128);

/// The cells inside the outer wall, and how they are numbered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<W> {
    stride: u32,
    pub(crate) all: W,
}

impl<W: Bits> Frame<W> {
    pub(crate) fn holds(size: FloorSize) -> bool {
        ((size.width() + 1) * size.height()) as usize <= 8 * size_of::<W>()
    }

    pub(crate) fn new(size: FloorSize) -> Self {
        let (stride, row) = (size.width() + 1, !(!W::EMPTY << size.width()));
        Self { stride, all: (0..size.height()).fold(W::EMPTY, |all, y| all | row << (y * stride)) }
    }

    /// The set of `points`, which count from the corner of the outer wall.
    pub(crate) fn set(self, points: impl IntoIterator<Item = Point>) -> W {
        let cell = |Point { x, y, .. }| W::FIRST << ((y - 1) * self.stride + x - 1);
        points.into_iter().map(cell).fold(W::EMPTY, W::bitor)
    }

    pub(crate) fn points(self, set: W) -> impl Iterator<Item = Point> {
        let point = move |index| Point::new(index % self.stride + 1, index / self.stride + 1);
        set.cells().map(W::index).map(point)
    }

    /// Moves every cell of `set` one step. The result must be masked before it moves again.
    #[inline(always)]
    pub(crate) fn shift(self, set: W, way: Direction) -> W {
        match way {
            Direction::Up => set >> self.stride,
            Direction::Left => set >> 1,
            Direction::Right => set << 1,
            _ => set << self.stride,
        }
    }

    /// The cells next to those of `set`.
    #[inline(always)]
    pub(crate) fn around(self, set: W) -> W {
        set >> self.stride | set >> 1 | set << 1 | set << self.stride
    }

    /// The cells of `free` that are connected to `start`. A `FloodFill` goes cell by cell; this
    /// spreads a whole room in a few instructions a step.
    #[inline]
    pub(crate) fn region(self, start: W, free: W) -> W {
        let grow = |set| set | self.around(set) & free;
        // Several steps between tests, because a mispredicted exit costs more than a step.
        closure(start, |set| grow(grow(grow(set))))
    }
}

/// Applies `change` until it changes nothing.
#[inline(always)]
pub(crate) fn closure<W: Bits>(mut set: W, change: impl Fn(W) -> W) -> W {
    loop {
        let next = change(set);
        if next == set {
            return set;
        }
        set = next;
    }
}
