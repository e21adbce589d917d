//! Why a request yields no board.

use puzzlekit_search::StopReason;

use crate::Figure;

/// Why there is no board with some seed and number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Every attempt fell short of the settings.
    #[error("no board that meets the settings was found{}", best_seen(*.deepest, *.figure))]
    #[non_exhaustive]
    NotFound {
        /// The figure that is proved.
        figure: Figure,
        /// The most of it that a candidate needed; zero if there was none.
        deepest: u32,
    },
    /// Every board that was made for this step of a ramp repeats an earlier one.
    #[error("every board that was found for this step of the ramp is a repeat")]
    OnlyRepeats,
    /// The caller's budget ran out first.
    #[error(transparent)]
    Stopped(#[from] StopReason),
    /// The proof contradicted the search that made the board. This is a bug.
    #[error("the proof of a board failed, which is a bug: {cause}\n{level}")]
    #[non_exhaustive]
    Disagreement {
        /// The board, as XSB.
        level: String,
        /// What went wrong.
        cause: String,
    },
}

fn best_seen(deepest: u32, figure: Figure) -> String {
    if deepest == 0 { String::new() } else { format!("; the most {figure} seen were {deepest}") }
}
