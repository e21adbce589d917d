//! Gadgets that are joined at their ports.

mod flatten;
mod group;
mod guards;
mod ids;
mod interior;
mod space;

pub use ids::{Junction, Part, Passage};
pub use interior::{NetworkAction, NetworkState};
pub use space::NetworkSpace;
