//! Ways to share a budget between several searches, where no one method suits every instance.
//!
//! | To | Use |
//! |---|---|
//! | Run one search after another, each with a share of the nodes | [`Meter::run_phase`](crate::Meter::run_phase) |
//! | Let searches that can be [paused](crate::BestFirst) take turns, on one thread or on several | [`take_turns`], [`share_turns`] |
//! | Run searches side by side | [`race`] |
//! | Start a search again and again | [`luby`] |

mod luby;
mod phase;
mod race;
mod shared_turns;
mod turns;

pub use luby::luby;
pub use phase::Phase;
pub use race::race;
pub use shared_turns::share_turns;
pub use turns::{Strategy, take_turns};

pub use crate::best_first::{Fess, LazyAStar};
pub use crate::outcome::Turn;
