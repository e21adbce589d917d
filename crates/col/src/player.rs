//! The two players.

use std::fmt;
use std::str::FromStr;

/// A player, and the colour of that player's stones. It reads and prints as `blue` or `red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player whom positive values favour.
    Blue,
    /// The player whom negative values favour.
    Red,
}

impl Player {
    /// Blue, then Red.
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Blue => "blue",
            Self::Red => "red",
        })
    }
}

/// A text that names no [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected blue or red")]
#[non_exhaustive]
pub struct UnknownPlayer;

impl FromStr for Player {
    type Err = UnknownPlayer;

    fn from_str(name: &str) -> Result<Self, UnknownPlayer> {
        let is_named = |player: &Self| player.to_string().eq_ignore_ascii_case(name.trim());
        Self::BOTH.into_iter().find(is_named).ok_or(UnknownPlayer)
    }
}
