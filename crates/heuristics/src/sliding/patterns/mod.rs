//! Pattern databases for sliding tiles, at one bit an entry where all moves cost the same.

mod batch;
mod build;
mod excess;
mod heuristic;
mod layout;
mod memo;
mod order;
pub(super) mod partition;
mod pattern;
mod plan;
mod transpose;
mod view;
mod weighted;

pub use heuristic::TilePatterns;
pub use memo::TilePatternsMemo;
pub use partition::{Partition, PartitionError};
pub use plan::TilePatternsPlan;
pub use weighted::{WeightedPatterns, WeightedPatternsMemo};
