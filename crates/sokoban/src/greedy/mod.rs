//! Greedy searches with cheap nodes, for the levels that no packing plan explains: dense ones, and those that
//! start with most boxes on targets.
//!
//! A [`GreedyOpenList`] makes a [`BestFirst`](puzzlekit_search::BestFirst) search one of them, forwards or backwards.
//! No one [`GreedyConfig`] suits every level, so the stock solver lets many take turns.

mod config;
mod matching;
mod nodes;
mod novelty;
mod open_list;
mod queues;

pub use config::{GreedyConfig, Novelty, Order, Weights};
#[cfg(test)]
pub(crate) use matching::NarrowMatching;
pub use open_list::GreedyOpenList;
