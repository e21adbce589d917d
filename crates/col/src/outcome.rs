//! Who wins a position.

use std::fmt;
use std::str::FromStr;

use crate::Player;

/// Who wins with best play. It reads and prints as `blue`, `red`, `first` or `second`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Blue, whoever starts.
    Blue,
    /// Red, whoever starts.
    Red,
    /// Whoever starts.
    First,
    /// Whoever does not start.
    Second,
}

impl Outcome {
    /// The outcome, given whether each player wins by moving first.
    pub(crate) const fn of(blue_wins_first: bool, red_wins_first: bool) -> Self {
        match (blue_wins_first, red_wins_first) {
            (true, false) => Self::Blue,
            (false, true) => Self::Red,
            (true, true) => Self::First,
            (false, false) => Self::Second,
        }
    }

    /// The winner when `starter` moves first.
    pub const fn winner(self, starter: Player) -> Player {
        match self {
            Self::Blue => Player::Blue,
            Self::Red => Player::Red,
            Self::First => starter,
            Self::Second => starter.opponent(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Blue => "blue",
            Self::Red => "red",
            Self::First => "first",
            Self::Second => "second",
        })
    }
}

/// A text that names no [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected blue, red, first or second")]
#[non_exhaustive]
pub struct UnknownOutcome;

impl FromStr for Outcome {
    type Err = UnknownOutcome;

    fn from_str(name: &str) -> Result<Self, UnknownOutcome> {
        let is_named = |outcome: &Self| outcome.to_string().eq_ignore_ascii_case(name.trim());
        let all = [Self::Blue, Self::Red, Self::First, Self::Second];
        all.into_iter().find(is_named).ok_or(UnknownOutcome)
    }
}
