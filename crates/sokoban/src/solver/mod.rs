//! The stock solver: a composition of the public parts.

mod any;
mod extensions;
mod fess_runs;
mod fewest_pushes;
mod greedy_runs;
mod interface;
mod lower_bound;
mod meetings;
mod run;
mod slot;
mod strategies;
mod vicinity;

pub use extensions::Snapshot;
pub use interface::Solver;
pub use lower_bound::Bound;
#[cfg(test)]
pub(crate) use {
    any::{AnySolution, Opening},
    extensions::Extensions,
    fewest_pushes::{FewestPushes, Method, Proof},
    meetings::{Entered, Meetings},
    strategies::{FessStrategy, GreedyStrategy, Series},
};
