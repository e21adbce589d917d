//! What is known and learnt about a level, for all its searches and threads.

mod cache;
mod directed;
mod distances;
mod hotspots;
mod level;
mod patterns;
mod reduced_costs;
mod wastes;

pub(crate) use directed::{Directed, Effort, Focus, SubsetVerdict};
pub(crate) use distances::{Distances, LANES, Lanes};
pub(crate) use hotspots::Hotspots;
pub use level::Knowledge;
pub(crate) use reduced_costs::{ENDLESS, Potentials, ReducedCosts};
pub(crate) use wastes::{Conflict, GoalRoom, KnownWaste, WasteTable};
