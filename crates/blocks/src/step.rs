//! One action of the robot.

use std::fmt::{self, Write};

use puzzlekit_grid::Direction;

/// One action of the robot. What it does is up to the [`RuleSet`](crate::RuleSet).
///
/// ```
/// use puzzlekit_blocks::Step;
/// use puzzlekit_grid::Direction;
///
/// assert_eq!(Step::Walk(Direction::Up).to_string(), "u");
/// assert_eq!(Step::Push(Direction::Below).to_string(), "B");
/// assert_eq!(Step::Pull(Direction::Right, 2).to_string(), "R~~");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Step {
    /// Go without moving a box.
    Walk(Direction),
    /// Push what is ahead.
    Push(Direction),
    /// Go, and drag this many boxes.
    Pull(Direction, u32),
}

impl Step {
    /// The way that the robot goes.
    #[inline]
    pub const fn direction(self) -> Direction {
        match self {
            Self::Walk(direction) | Self::Push(direction) | Self::Pull(direction, _) => direction,
        }
    }

    /// Whether the step counts as a push: it pushes or pulls.
    #[inline]
    pub const fn moves_boxes(self) -> bool {
        !matches!(self, Self::Walk(_))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = letter_of(self.direction());
        f.write_char(if self.moves_boxes() { letter.to_ascii_uppercase() } else { letter })?;
        match self {
            Self::Pull(_, boxes) => (0..*boxes).try_for_each(|_| f.write_char('~')),
            _ => Ok(()),
        }
    }
}

/// The letters of the cubic lattice's directions, in their order.
const LETTERS: [char; 6] = ['u', 'l', 'r', 'd', 'a', 'b'];

pub(crate) fn letter_of(direction: Direction) -> char {
    LETTERS.get(direction.index()).copied().unwrap_or('?')
}

pub(crate) fn direction_of(letter: char) -> Option<Direction> {
    let index = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
    Some(Direction::ALL[index])
}
