//! IDA* and its relatives: depth-first searches under a rising bound.

mod batched;
mod checkpoint;
mod deepening;
mod ibex;
mod inflated;
mod iteration;
mod plain;
mod problem;
mod pruner;
mod recursive;
mod resumable;
mod split;
mod weighted;
mod work_queue;

pub use checkpoint::Checkpoint;
pub use ibex::Ibex;
pub use plain::{IdaStar, ParallelIdaStar};
pub use problem::Repeats;
pub use pruner::{NeverDearer, NoPruning, Pruner};
pub use weighted::WeightedIdaStar;
