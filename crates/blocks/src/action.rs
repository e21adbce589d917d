//! What an agent does in one step.

use puzzlekit_grid::Direction::{self, Down, Left, Right, Up};

use crate::{RuleSet, Rules, Step};

/// In the order of gym-sokoban's numbers.
const DIRECTIONS: [Direction; 4] = [Up, Down, Left, Right];

/// What an agent does in one step. Unlike a [`Step`] it is always allowed, and may come to nothing.
///
/// ```
/// use puzzlekit_blocks::{Action, Step};
/// use puzzlekit_grid::Direction::Right;
///
/// assert_eq!(Action::from_number(4), Action::Go(Right));
/// assert_eq!(Action::Go(Right).step_among([Step::Push(Right)]), Some(Step::Push(Right)));
/// assert_eq!(Action::Walk(Right).step_among([Step::Push(Right)]), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Nothing.
    Wait,
    /// What an arrow key does: a walk or a push, or a pull where that is forced.
    Go(Direction),
    /// The same, but never a push.
    Walk(Direction),
    /// The same, dragging as nearly as it can this many boxes.
    Pull(Direction, u32),
}

impl Action {
    /// The action with this number in gym-sokoban: 0 waits, 1 to 4 go, 5 to 8 walk and 9 to 12 pull, each up, down, left
    /// and right. Every four numbers after those pull one box more.
    pub const fn from_number(number: u32) -> Self {
        let Some(number) = number.checked_sub(1) else { return Self::Wait };
        let way = DIRECTIONS[number as usize % DIRECTIONS.len()];
        match number / DIRECTIONS.len() as u32 {
            0 => Self::Go(way),
            1 => Self::Walk(way),
            group => Self::Pull(way, group - 1),
        }
    }

    /// How many numbers it takes to play every step that `rules` allow on one layer with so many `boxes`.
    pub fn count(rules: Rules, boxes: usize) -> usize {
        let limit = rules.mobility().and_then(|mobility| mobility.pull_limit());
        1 + DIRECTIONS.len() * (2 + limit.map_or(0, |limit| boxes.min(limit.get() as usize)))
    }

    /// Which of the `legal` steps it comes to, if any.
    pub fn step_among(self, legal: impl IntoIterator<Item = Step>) -> Option<Step> {
        let (way, wanted) = match self {
            Self::Wait => return None,
            Self::Go(way) | Self::Walk(way) => (way, 0),
            Self::Pull(way, boxes) => (way, boxes),
        };
        let suits = |step: &Step| {
            step.direction() == way && (self == Self::Go(way) || *step != Step::Push(way))
        };
        let dragged = |step| if let Step::Pull(_, boxes) = step { boxes } else { 0 };
        legal.into_iter().filter(suits).min_by_key(|&step| dragged(step).abs_diff(wanted))
    }
}
