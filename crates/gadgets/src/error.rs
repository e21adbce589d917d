//! Why a gadget could not be made, analysed or played.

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
    /// The layout is faulty: a box can reach a port.
    #[error("a box can reach port {}", .0.port_name)]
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

/// A way to bring a box onto a port, in as few visits as possible.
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
    /// The port that the box reaches.
    pub port: Port,
    pub(crate) port_name: String,
}
