//! What the searches in both directions know of the rules and of a position.

use puzzlekit_blocks::{Limit, Rules};
use puzzlekit_grid::bitboard::Bitboard;

use crate::Settings;

/// The rules, as the searches on bit sets ask about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Moves {
    /// The most boxes in a push; zero if there is no pushing.
    pub(crate) push: u32,
    /// The most boxes in a pull; zero if there is no pulling.
    pub(crate) pull: u32,
    /// Whether what moves goes on until it is blocked.
    pub(crate) slides: bool,
    /// Whether every step drags as many boxes as it can.
    pub(crate) forced: bool,
}

impl Moves {
    pub(crate) fn of(settings: &Settings) -> Option<Self> {
        let none = Self { push: 0, pull: 0, slides: false, forced: false };
        let count = |limit: Limit| limit.get().min(settings.longest_row());
        Some(match settings.rules {
            Rules::Push(k) => Self { push: count(k), ..none },
            Rules::PushPush(k) => Self { push: count(k), slides: true, ..none },
            Rules::Pull(k) => Self { pull: count(k), ..none },
            Rules::ForcedPull(k) => Self { pull: count(k), forced: true, ..none },
            Rules::PullPull(k) => Self { pull: count(k), slides: true, ..none },
            Rules::PushPull(k, l) => Self { push: count(k), pull: count(l), ..none },
            _ => return None,
        })
    }

    pub(crate) fn longest_row(self) -> u32 {
        self.push.max(self.pull)
    }
}

/// The boxes, and the cells on which the robot may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position<const W: usize> {
    pub(crate) boxes: Bitboard<W>,
    pub(crate) robot: Bitboard<W>,
}
