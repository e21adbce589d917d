//! Heuristics for the multi-tile metric, in which a slide of several tiles of a line is one move.
//!
//! The moves of a shortest solution go along rows and columns in turn. So each heuristic has one
//! estimate for either axis that the next move may take, and gives the lesser where both are open.

mod arrangements;
mod build;
mod classes;
mod crossings;
mod partitions;
mod pattern;
mod plan;
mod turns;

pub use classes::{TileClasses, TileClassesMemo};
pub use crossings::{Crossings, CrossingsMemo};
pub use plan::TileClassesPlan;
