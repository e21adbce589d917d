//! Positions, and the moves between them.

use std::num::NonZeroU16;

use puzzlekit_grid::Direction;
use puzzlekit_grid::bitboard::{Bitboard, DIRECTIONS, Square};

/// Which way a level is played. No other case will be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Forwards: from the start to the targets, with pushes.
    Push,
    /// Backwards: from the targets to the start, with pulls.
    Pull,
}

impl Mode {
    /// The other one.
    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

/// The boxes, and every square that the robot can walk to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<const W: usize> {
    pub(crate) boxes: Bitboard<W>,
    pub(crate) reach: Bitboard<W>,
}

impl<const W: usize> Position<W> {
    /// The boxes.
    #[inline]
    pub fn boxes(&self) -> Bitboard<W> {
        self.boxes
    }

    /// The squares that the robot can walk to.
    #[inline]
    pub fn reach(&self) -> Bitboard<W> {
        self.reach
    }

    /// The lowest of those.
    #[inline]
    pub fn robot(&self) -> Square {
        self.reach.first().unwrap_or_default()
    }

    /// The position with the robot on that lowest square.
    #[inline]
    pub fn exact(&self) -> ExactPosition<W> {
        ExactPosition { boxes: self.boxes, robot: self.robot() }
    }
}

/// The boxes, and one square for the robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExactPosition<const W: usize> {
    pub(crate) boxes: Bitboard<W>,
    pub(crate) robot: Square,
}

impl<const W: usize> ExactPosition<W> {
    /// The boxes.
    #[inline]
    pub fn boxes(&self) -> Bitboard<W> {
        self.boxes
    }

    /// The robot's square.
    #[inline]
    pub fn robot(&self) -> Square {
        self.robot
    }
}

/// One box taken to another square, by one push or by many, while the others stay put. In
/// [`Mode::Pull`] the pushes are pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MacroMove {
    pub(crate) from: Square,
    pub(crate) to: Square,
    /// A square that the robot can walk to afterwards.
    pub(crate) robot: Square,
    pub(crate) pushes: NonZeroU16,
}

impl MacroMove {
    /// The square that the box leaves.
    #[inline]
    pub fn from(self) -> Square {
        self.from
    }

    /// The square where it stops.
    #[inline]
    pub fn to(self) -> Square {
        self.to
    }

    /// The pushes that it takes.
    #[inline]
    pub fn pushes(self) -> u32 {
        self.pushes.get().into()
    }

    /// What it makes of `boxes`.
    #[inline]
    pub fn moved<const W: usize>(self, boxes: Bitboard<W>) -> ExactPosition<W> {
        ExactPosition { boxes: boxes.without(self.from).with(self.to), robot: self.robot }
    }

    /// The move of the opposite [`Mode`] that takes this one back, if it was played in `before`.
    #[must_use]
    pub fn undone<const W: usize>(self, before: &Position<W>) -> Self {
        Self { from: self.to, to: self.from, robot: before.robot(), ..self }
    }

    /// The step of a move of one push.
    #[inline]
    pub(crate) fn first_step(self) -> BoxStep {
        let offset = self.to.index() as i32 - self.from.index() as i32;
        let direction = DIRECTIONS
            [usize::from(offset > -2) + usize::from(offset > 0) + usize::from(offset > 1)];
        BoxStep { from: self.from, direction }
    }

    /// Bits that look random, and differ with `seed`.
    #[inline]
    pub(crate) fn noise(self, seed: u64) -> u16 {
        let key = seed << 32 | (self.from.index() << 16 | self.to.index()) as u64;
        let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 48) as u16
    }
}

/// One box moved by one square: pushed or pulled, as the board has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoxStep {
    pub(crate) from: Square,
    pub(crate) direction: Direction,
}

/// For each direction, the boxes that can be moved that way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxSteps<const W: usize>(pub(crate) [Bitboard<W>; 4]);

impl<const W: usize> BoxSteps<W> {
    pub(crate) const NONE: Self = Self([Bitboard::EMPTY; 4]);

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = BoxStep> {
        DIRECTIONS.into_iter().flat_map(move |direction| {
            self.0[direction.index() & 3].into_iter().map(move |from| BoxStep { from, direction })
        })
    }

    #[inline]
    pub(crate) fn boxes(&self) -> Bitboard<W> {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(Bitboard::len).sum()
    }

    #[inline]
    pub(crate) fn and(self, other: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }

    #[inline]
    pub(crate) fn contains(&self, step: BoxStep) -> bool {
        self.0[step.direction.index() & 3].contains(step.from)
    }

    #[inline]
    pub(crate) fn insert(&mut self, step: BoxStep) {
        self.0[step.direction.index() & 3] |= Bitboard::of(step.from);
    }

    #[inline]
    pub(crate) fn remove(&mut self, step: BoxStep) {
        self.0[step.direction.index() & 3] -= Bitboard::of(step.from);
    }

    #[inline]
    pub(crate) fn of(self, boxes: Bitboard<W>) -> Self {
        Self(self.0.map(|movable| movable & boxes))
    }
}
