//! Heuristics for sliding tiles. They see the puzzle through [`Placement`] alone, and their
//! promises hold where each action slides one tile into the one blank beside it, at no less than
//! the cost that their goal has for that tile. Those of `multi_tile` allow several tiles to a move.
//!
//! [`Placement`]: puzzlekit_search::Placement

mod axis;
mod explanation;
mod gaschnig;
mod goal;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod movement;
mod multi_tile;
mod n_tuple;
mod patterns;
mod subsequence;
mod walking;

pub use axis::Axis;
pub use explanation::{Explain, Explanation, Line, Reason, Term};
pub use gaschnig::Gaschnig;
pub use goal::{GoalError, TileGoal};
pub use linear_conflict::LinearConflict;
pub use manhattan::Manhattan;
pub use misplaced::Misplaced;
pub use multi_tile::{Crossings, CrossingsMemo, TileClasses, TileClassesMemo, TileClassesPlan};
pub use n_tuple::{NTupleFitter, NTupleMemo, NTupleNetwork, NTupleWeights, WeightsError};
pub use patterns::{
    Partition, PartitionError, TilePatterns, TilePatternsMemo, TilePatternsPlan, WeightedPatterns,
    WeightedPatternsMemo,
};
pub use walking::{WalkingDistance, WalkingMemo};
