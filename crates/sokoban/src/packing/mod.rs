//! The order in which to fill the targets.

mod parking;
mod plan;
mod planner;
mod rank;

pub(crate) use parking::{ParkingPlan, Remainder};
pub(crate) use plan::Outlook;
pub use plan::{Foresight, PackingPlan};
pub use planner::Exits;
pub(crate) use rank::rank;
