//! Why a gadget could not be made, analysed or played.

use std::fmt;

use puzzlekit_blocks::{LevelError, Plan, ReadError, ReplayError};
use puzzlekit_grid::Point;
use puzzlekit_search::StopReason;

use crate::{Drawing, Port, Visit};

/// Why a gadget could not be made, analysed or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GadgetError {
    /// The text is not a layout.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// What was built is not a layout or a level.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// There is no port.
    #[error("a gadget needs ports: add a line such as `Ports: A 1,3; B 1,1`")]
    NoPorts,
    /// There are more than [`Drawing::MAX_PORTS`] ports.
    #[error("a layout can have at most {} ports", Drawing::MAX_PORTS)]
    TooManyPorts,
    /// Two ports have this name.
    #[error("two ports are named {0:?}")]
    RepeatedPort(String),
    /// The port with this name is on a wall or a box.
    #[error("port {0:?} is not on free floor")]
    PortNotFree(String),
    /// Walls cannot be boxes in this layout.
    #[error(
        "walls can only be boxes under pull-1, on one layer, and with no thin walls or handles"
    )]
    NeedsFixedWalls,
    /// In a layout with boxes for walls, no corridor can lead away from the port with this name.
    #[error("port {0:?} needs a straight corridor out of the piece, which touches no other floor")]
    NoCorridor(String),
    /// This is not the name of a port of a layout with boxes for walls.
    #[error("{0:?} cannot be guarded: it must be a port of a piece with boxes for walls")]
    CannotGuard(String),
    /// In a network, the robot might come from outside to the guarded port with this name.
    #[error("the guarded port {0:?} can be reached from outside; it must lead only into a one-way")]
    Unguarded(String),
    /// A layout with boxes for walls is too large to check.
    #[error(
        "a piece with boxes for walls can be up to 62 cells wide and, with one more column, have up to 1,024 cells"
    )]
    PieceTooLarge,
    /// The layout is faulty: a box can get where it must not.
    #[error("{0}")]
    Escape(Box<Escape>),
    /// Two gadgets cannot be compared.
    #[error("the gadget has the ports {}, but the specification has {}", .gadget.join(" "), .spec.join(" "))]
    #[non_exhaustive]
    OtherPorts {
        /// The ports of the gadget.
        gadget: Vec<String>,
        /// The ports of the specification.
        spec: Vec<String>,
    },
    /// The visits that were asked for cannot be made in that order.
    #[error("the gadget does not allow these visits")]
    NotAllowed,
    /// A level does not fall into gadgets and corridors at the given cuts.
    #[error("the level cannot be cut into gadgets at {point}: {cause}")]
    #[non_exhaustive]
    BadCut {
        /// Where it does not.
        point: Point,
        /// Why not, in words that may change.
        cause: &'static str,
    },
    /// A plan would have more than [`Plan::MAX_STEPS`] steps.
    #[error("the solution would have more than {} steps", Plan::MAX_STEPS)]
    TooManySteps,
    /// A plan cannot be played.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] StopReason),
}

/// What a layout must not let a box do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// Reach a port, where walls are fixed.
    BoxOnPort,
    /// Leave this place, where it stands for a wall.
    WallMoves(Point),
    /// Be pulled in from a port, where walls are boxes, and still let the robot get to a port.
    PlugIsPassed,
}

/// A way to cause a [`Fault`], in as few visits as possible.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escape {
    /// The layout that it happens in, which may be one part of a network.
    pub drawing: Drawing,
    /// The visits that prepare it.
    pub visits: Vec<Visit>,
    /// Where the robot then enters for the last time.
    pub entry: Port,
    /// The moves of each of the visits, and then those from the last entry on.
    pub moves: Vec<Plan>,
    /// What goes wrong.
    pub fault: Fault,
    /// The port that the box reaches; where walls are boxes, one that the robot does.
    pub port: Port,
}

impl fmt::Display for Escape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let port = self.port.name(self.drawing.ports());
        match self.fault {
            Fault::BoxOnPort => write!(f, "a box can reach port {port}"),
            Fault::WallMoves(point) => {
                write!(f, "the box on {point} stands for a wall, but can be pulled")
            }
            Fault::PlugIsPassed => {
                write!(f, "the robot can pull a box in from a port, and then reach port {port}")
            }
        }
    }
}
