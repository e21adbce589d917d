//! Why settings are refused.

use puzzlekit_blocks::Rules;

/// Why no board can meet some [`Settings`](crate::Settings).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// The size is unreadable, or out of range.
    #[error("the floor must be from 3x3 to 16x16, written as 7 or 8x6")]
    Size,
    /// The number of boxes is out of range.
    #[error("there must be from 1 to 10 boxes")]
    Boxes,
    /// The floor lacks a cell for each box and each target, the robot and an inner wall.
    #[error("a floor of {width}x{height} has room for at most {most} boxes with their targets")]
    #[non_exhaustive]
    Crowded {
        /// The columns of the floor that was asked for.
        width: u32,
        /// Its rows.
        height: u32,
        /// The most boxes that it takes.
        most: u32,
    },
    /// The effort is out of range.
    #[error("the effort must be from 0 to 1000")]
    Effort,
    /// The most pushes allowed are fewer than the least, or than such a board needs.
    #[error("with these settings a board needs at least {0} pushes, more than the maximum given")]
    TooFewPushes(u32),
    /// The least pushes asked for are more than the positions that can be searched.
    #[error("with these settings no board can be proved to need more than {0} pushes")]
    TooManyPushes(u64),
    /// The most moves allowed are fewer than the least, or than such a board needs.
    #[error("with these settings a board needs at least {0} moves, more than the maximum given")]
    TooFewMoves(u32),
    /// The least moves asked for are more than the positions that can be searched.
    #[error("with these settings no board can be proved to need more than {0} moves")]
    TooManyMoves(u64),
    /// There are bounds on a count that is not the one that is proved.
    #[error(
        "only one figure is proved, pushes or moves, and only that one can have a minimum or a maximum"
    )]
    MixedBounds,
    /// The generator does not know these rules.
    #[error("boards cannot be generated for {0}")]
    Rules(Rules),
}
