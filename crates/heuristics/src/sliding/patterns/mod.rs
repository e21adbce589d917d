//! Pattern databases for sliding tiles, at one bit an entry where all moves cost the same.

mod build;
mod excess;
mod heuristic;
mod layout;
mod order;
pub(super) mod partition;
mod pattern;
mod plan;
mod transpose;
mod view;
mod weighted;

pub use heuristic::{TilePatterns, TilePatternsMemo};
pub use partition::{Partition, PartitionError};
pub use plan::TilePatternsPlan;
pub use weighted::{WeightedPatterns, WeightedPatternsMemo};
