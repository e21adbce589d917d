//! Why a step is not allowed.

use puzzlekit_grid::{Cell, Direction, Floor};

/// Why a step is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The robot would leave the floor.
    #[error("a wall is in the way")]
    Wall,
    /// The robot would cross a thin wall.
    #[error("a thin wall is in the way")]
    ThinWall,
    /// The robot would walk or pull onto a box.
    #[error("a box is in the way")]
    BoxInTheWay,
    /// The rules have no pushes.
    #[error("these rules do not allow pushing")]
    NoPushing,
    /// The rules have no pulls.
    #[error("these rules do not allow pulling")]
    NoPulling,
    /// No box is ahead.
    #[error("there is no box to push")]
    NothingToPush,
    /// The row ahead is against a wall or a thin wall.
    #[error("the box cannot move, since a wall is behind it")]
    RowBlocked,
    /// The step would move more boxes than this.
    #[error("that would move more boxes at once than the {0} that the rules allow")]
    TooManyBoxes(u32),
    /// The row behind the robot is shorter than the pull.
    #[error("there are not that many boxes to pull")]
    NothingToPull,
    /// A box to be dragged lacks the direction.
    #[error("the box has no handle for that direction")]
    NoHandle,
    /// Pulling is forced, and the step must drag this many boxes.
    #[error("pulling is forced, and this step must drag {0}")]
    MustDrag(u32),
    /// The rule set allows the step, but with an effect that
    /// [`RuleSet::effect`](crate::RuleSet::effect) forbids.
    #[error("the rules give this step an effect that is not possible")]
    FaultyRules,
    /// A reason of another crate's rule set.
    #[error("{0}")]
    Other(&'static str),
}

impl Illegal {
    pub(super) fn at_missing_link(floor: &Floor, cell: Cell, direction: Direction) -> Self {
        if floor.has_thin_wall(cell, direction) { Self::ThinWall } else { Self::Wall }
    }
}
