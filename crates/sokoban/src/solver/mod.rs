//! The stock solver: a composition of the public parts.

mod any;
mod best;
mod both_ways;
mod extensions;
mod fess_runs;
mod fewest_moves;
mod fewest_pushes;
mod greedy_runs;
mod guided_runs;
mod improver;
mod interface;
mod lower_bound;
mod meetings;
mod paths;
mod quick;
mod run;
mod shares;
mod slot;
mod standing;
mod strategies;
mod windows;

pub use extensions::Snapshot;
pub use interface::Solver;
pub use lower_bound::Bound;
#[cfg(test)]
pub(crate) use {
    any::{AnySolution, Opening},
    best::Portfolio,
    extensions::Extensions,
    meetings::{Entered, Meetings},
    shares::{Method, Shares},
    standing::{End, Standing, Track},
    strategies::{FessStrategy, GreedyStrategy, Series},
};
