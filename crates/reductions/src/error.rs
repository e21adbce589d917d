//! Why there is no level, solution or answer.

use puzzlekit_blocks::{Level, LevelError, Plan, ReplayError, Rules};
use puzzlekit_gadgets::{Design, GadgetError};
use puzzlekit_search::StopReason;

use crate::Literal;

/// Why there is no level, solution or answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReductionError {
    /// The result would be beyond one of the stated limits.
    #[error("too large: it needs more than {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What there would be too many of.
        what: &'static str,
        /// The most that there can be.
        limit: usize,
    },
    /// The level would have more than [`Level::MAX_CELLS`] cells.
    #[error(
        "too large: it needs {width}x{height} cells, and a level has at most {}",
        Level::MAX_CELLS
    )]
    #[non_exhaustive]
    TooManyCells {
        /// The columns that it would need.
        width: u32,
        /// The rows.
        height: u32,
    },
    /// The graph or the network cannot be drawn without crossings.
    #[error("the graph is not planar: it cannot be drawn without edges that cross")]
    NotPlanar,
    /// A formula that must be positive has this literal.
    #[error("the formula must be positive, but has the literal {0}")]
    NotPositive(Literal),
    /// A gadget that is needed fails its specification under these rules.
    #[error("the gadget {design} does not work under {rules}")]
    #[non_exhaustive]
    UnsuitableRules {
        /// The gadget.
        design: Design,
        /// The rules.
        rules: Rules,
    },
    /// A network cannot be drawn, for this reason.
    #[error("the network cannot be drawn: {0}")]
    Unroutable(&'static str),
    /// What was drawn is not the network that it should be, in this respect.
    #[error("the drawn level differs from its network: {0}")]
    Miswired(&'static str),
    /// The assignment, strategy or colouring is not one that the instance asks for.
    #[error("the assignment, strategy or colouring does not solve the instance")]
    NotAnAnswer,
    /// The plan does not solve the level.
    #[error(transparent)]
    NotASolution(#[from] ReplayError),
    /// A gadget is faulty.
    #[error(transparent)]
    Gadget(GadgetError),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] StopReason),
}

impl ReductionError {
    pub(crate) const TOO_MANY_STEPS: Self =
        Self::TooLarge { what: "steps in its solution", limit: Plan::MAX_STEPS };

    /// Fails if `count` of `what` is over `limit`.
    pub(crate) fn at_most(limit: usize, count: usize, what: &'static str) -> Result<(), Self> {
        if count > limit { Err(Self::TooLarge { what, limit }) } else { Ok(()) }
    }
}

impl From<GadgetError> for ReductionError {
    fn from(error: GadgetError) -> Self {
        match error {
            GadgetError::Stopped(reason) => Self::Stopped(reason),
            GadgetError::Replay(error) => Self::NotASolution(error),
            GadgetError::TooManySteps => Self::TOO_MANY_STEPS,
            other => Self::Gadget(other),
        }
    }
}

impl From<LevelError> for ReductionError {
    fn from(error: LevelError) -> Self {
        Self::Gadget(error.into())
    }
}
