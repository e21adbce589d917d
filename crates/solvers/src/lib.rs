//! Ready-made solvers. Each picks a search space, a heuristic and an algorithm from the other
//! puzzlekit crates, composes them, and replays a solution before it returns one.
//!
//! | For | Use |
//! |---|---|
//! | Sliding tiles | [`tiles::TileSolver`] |
//! | Sokoban and its relatives | [`blocks`] |
//! | Keeping tables between runs | [`TableCache`] |

#[cfg(feature = "blocks")]
pub mod blocks;
mod cache;
#[cfg(feature = "tiles")]
pub mod tiles;

pub use cache::{CacheWarning, CachedTable, Saving, TableCache};
