//! Searches that can be paused, and ways to share a budget between several.
//!
//! Where no one method suits every instance, [`take_turns`] runs several [`Strategy`]s on one thread,
//! and [`race`] on several. [`LazyAStar`] finds a cheapest solution in turns, and [`Fess`] any.
//!
//! Feature-space search (FESS), by Yaron Shoham and Jonathan Schaeffer, finds some solution where no single estimate
//! leads to one. A few *features* of a state, each a kind of progress, name its *cell*. The search
//! visits the cells in turn, so that every kind of progress gets its share of the work, and in each
//! plays the move that strays least often from the puzzle's advice.
//!
//! ```
//! use puzzlekit_search::Budget;
//! use puzzlekit_search::portfolio::{Appraisal, Candidate, FeatureSpace, Fess, Turn};
//!
//! /// Count up to 100 in steps of 1 and 7.
//! struct Count;
//!
//! impl FeatureSpace for Count {
//!     type State = u64;
//!     type Action = u64;
//!     type Features = u64;
//!
//!     fn appraise(&mut self, &n: &u64) -> Appraisal<u64> {
//!         match n {
//!             100 => Appraisal::Goal,
//!             101.. => Appraisal::Dead,
//!             _ => Appraisal::Live((100 - n) / 10),
//!         }
//!     }
//!     fn list_actions(&mut self, _: &u64, moves: &mut Vec<Candidate<u64>>) {
//!         moves.extend([Candidate::new(1, 0), Candidate::new(7, 0).advised()]);
//!     }
//!     fn play(&mut self, n: &u64, step: u64) -> u64 {
//!         n + step
//!     }
//! }
//!
//! let mut search = Fess::new([0]);
//! let turn = search.advance(&mut Count, 1_000, &mut Budget::unlimited().start())?;
//! assert_eq!(turn, Turn::Found(100));
//! assert_eq!(search.path_to(&100).unwrap().iter().map(|(_, step)| step).sum::<u64>(), 100);
//! # Ok::<(), puzzlekit_search::StopReason>(())
//! ```

mod cells;
mod fess;
mod lazy;
mod race;
mod space;
mod turns;

use std::hash::Hash;

pub use fess::Fess;
pub use lazy::{Child, Finding, LazyAStar, LazySpace};
pub use race::{Lane, race};
pub use space::{Appraisal, Candidate, FeatureSpace};
pub use turns::{Strategy, Turn, take_turns};

use crate::store::{StateId, StateStore};

/// Follows `origin` from `state` back to a start, and returns the moves in playing order.
fn path_to<S: Clone + Eq + Hash, A>(
    store: &StateStore<S>,
    state: &S,
    origin: impl Fn(StateId) -> Option<(StateId, A)>,
) -> Option<Vec<(S, A)>> {
    let steps = std::iter::successors(origin(store.find(state)?), |&(parent, _)| origin(parent));
    let mut path: Vec<_> = steps.map(|(parent, chosen)| (store[parent].clone(), chosen)).collect();
    path.reverse();
    Some(path)
}
