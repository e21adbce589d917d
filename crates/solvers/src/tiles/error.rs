//! Why the tile solver could not search at all.

use puzzlekit_heuristics::table::TableError;
use puzzlekit_heuristics::{GoalError, PartitionError};
use puzzlekit_search::StopReason;
use puzzlekit_tiles::SizeError;

use super::{Metric, TileHeuristic};

/// Why a board could not be searched. A limit that is hit in a search is no error, but an outcome.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TileError {
    /// The board and the goal differ in size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The heuristic's patterns do not suit the board.
    #[error(transparent)]
    Partition(#[from] PartitionError),
    /// The heuristic is for another metric, and would prove nothing under this one.
    #[error(
        "the heuristic {heuristic} is not for the {metric} metric; the multi-tile metric has auto, crossings and classes:..., and the others have auto and the rest"
    )]
    #[non_exhaustive]
    WrongMetric {
        /// The heuristic.
        heuristic: TileHeuristic,
        /// The metric.
        metric: Metric,
    },
    /// A table could not be had.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The moves that were to be shortened are illegal, or do not end at the goal.
    #[error("the moves do not solve the board")]
    NotASolution,
    /// The solver caught itself in a mistake, and withheld the answer.
    #[error("internal error: {0}")]
    Internal(&'static str),
}

impl TileError {
    /// The limit that this is down to, if a larger budget would help.
    pub fn limit(&self) -> Option<StopReason> {
        match self {
            Self::Table(TableError::Stopped(reason)) => Some(*reason),
            Self::Table(TableError::OverMemory { .. }) => Some(StopReason::MemoryLimit),
            _ => None,
        }
    }
}

impl From<StopReason> for TileError {
    fn from(reason: StopReason) -> Self {
        Self::Table(reason.into())
    }
}

impl From<GoalError> for TileError {
    fn from(_: GoalError) -> Self {
        Self::Internal("a valid board was no goal")
    }
}
