//! One move, in one machine word.

use std::fmt;
use std::num::NonZeroU64;

use puzzlekit_grid::Direction;

/// One move: a tile slides into the blank.
// As three fields it is taken apart and put together again at every node of a search. The top bit
// is always set, so that an `Option` of it is one word too. Packed, it wastes no room beside the id
// of a stored state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub struct Slide(NonZeroU64);

impl Slide {
    const MARK: NonZeroU64 = NonZeroU64::new(1 << 63).unwrap();

    #[inline]
    pub(crate) fn new(from: u16, to: u16, direction: Direction) -> Self {
        Self(Self::MARK | u64::from(from) | u64::from(to) << 16 | (direction.index() as u64) << 32)
    }

    /// The way that the blank goes.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[self.way()]
    }

    /// The index of the direction.
    #[inline]
    pub(crate) fn way(self) -> usize {
        (self.0.get() >> 32) as usize % 4
    }

    /// The tile's cell before the move, and the blank's after it.
    #[inline]
    pub(crate) fn from(self) -> u16 {
        self.0.get() as u16
    }

    #[inline]
    pub(crate) fn to(self) -> u16 {
        (self.0.get() >> 16) as u16
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self::new(self.to(), self.from(), self.direction().opposite())
    }
}

impl fmt::Debug for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to, direction) = (self.from(), self.to(), self.direction());
        f.debug_struct("Slide")
            .field("from", &from)
            .field("to", &to)
            .field("direction", &direction)
            .finish()
    }
}
