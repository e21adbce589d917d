//! Why a level is not valid.

use std::fmt;

use puzzlekit_grid::{Point, Shape};

use crate::Level;

/// Why a [`LevelBuilder`](crate::LevelBuilder) makes no level.
///
/// ```
/// use puzzlekit_blocks::{LevelBuilder, LevelErrorKind};
/// use puzzlekit_grid::{Point, Shape};
///
/// let mut builder = LevelBuilder::new(Shape::square(4, 3).unwrap());
/// let error = builder.robot(Point::new(1, 1)).robot(Point::new(2, 1)).build().unwrap_err();
/// assert_eq!(error.kind, LevelErrorKind::SecondRobot);
/// assert!(error.to_string().starts_with("cell 2,1: a second robot"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelError {
    /// The cell at fault, if it is one cell.
    pub point: Option<Point>,
    /// What the fault is.
    pub kind: LevelErrorKind,
}

impl LevelError {
    pub(crate) fn new(kind: LevelErrorKind) -> Self {
        Self { point: None, kind }
    }

    pub(crate) fn at(kind: LevelErrorKind, point: Point) -> Self {
        Self { point: Some(point), kind }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point {
            Some(point) => write!(f, "cell {point}: {}", self.kind),
            None => self.kind.fmt(f),
        }
    }
}

impl std::error::Error for LevelError {}

/// The faults that a level can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelErrorKind {
    /// There is no robot.
    #[error("the board has no robot (@, or + on a target)")]
    NoRobot,
    /// There is more than one robot.
    #[error("a second robot; a level has one, and Multiban is not supported")]
    SecondRobot,
    /// The robot shares its cell with a box.
    #[error("the robot and a box are on the same cell")]
    RobotOnBox,
    /// There is nothing to achieve.
    #[error("the level has no goal: no boxes, no targets and no exit")]
    NoGoal,
    /// Boxes and targets differ in number.
    #[error("the level has {}, and needs as many boxes as targets", counts(*boxes, *targets))]
    #[non_exhaustive]
    UnequalCounts {
        /// The number of boxes.
        boxes: usize,
        /// The number of targets.
        targets: usize,
    },
    /// Boxes and targets differ in number, but only where the robot can never go.
    #[error(
        "the level has {}, only because of boxes or targets that are unreachable for the robot",
        counts(*boxes, *targets)
    )]
    #[non_exhaustive]
    UnreachableSurplus {
        /// The number of boxes.
        boxes: usize,
        /// The number of targets.
        targets: usize,
    },
    /// The robot's floor reaches the edge of the board.
    #[error("the floor is not closed in by walls: the robot could leave the board here")]
    NotClosed,
    /// A cell is not on the board, which has this shape.
    #[error("{0} is outside the board, whose last cell is {last}", last = last_point(*.1))]
    OutsideBoard(Point, Shape),
    /// The exit or a port is on a wall.
    #[error("{0} is a wall, where floor is needed")]
    NotFloor(Point),
    /// Handles are given for a cell without a box.
    #[error("there is no box on {0} to have handles")]
    HandlesWithoutBox(Point),
    /// The board has more than [`Level::MAX_CELLS`] cells.
    #[error("the board is larger than the limit of {} cells", Level::MAX_CELLS)]
    TooLarge,
    /// The lattice is neither square nor cubic.
    #[error("levels are square or cubic, and this lattice is neither")]
    Lattice,
}

fn counts(boxes: usize, targets: usize) -> String {
    let (es, s) = (if boxes == 1 { "" } else { "es" }, if targets == 1 { "" } else { "s" });
    format!("{boxes} box{es} but {targets} target{s}")
}

fn last_point(shape: Shape) -> Point {
    Point::new(shape.width() - 1, shape.height() - 1).on_layer(shape.layers() - 1)
}
