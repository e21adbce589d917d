//! Lower bounds on the pushes that remain, for any [`BoxDomain`](crate::domain::BoxDomain). Distances
//! allow for the side of a box that the robot is on.
//!
//! | Bound | Counts | Is |
//! |---|---|---|
//! | [`NearestBound`] | Each box's pushes to its nearest target | A heuristic |
//! | [`MatchingBound`] | The least total with a target of its own for each box | A heuristic, and an evaluator |
//! | [`ConflictBound`] | Also the pushes that boxes waste on getting out of each other's way | Both |
//! | [`ConflictBound::with_goal_room`] | Also those that they waste on parking, until others are on their targets | Both |
//!
//! [`MatchingFromStart`] serves a search from both ends. [`WalkBound`] and [`ReturnTripBound`] serve one that counts moves.
//!
//! ```
//! use puzzlekit_search::{Budget, IdaStar, LazyAStar, Search};
//! use puzzlekit_sokoban::Knowledge;
//! use puzzlekit_sokoban::bound::{ConflictBound, MatchingBound};
//! use puzzlekit_sokoban::domain::SingleMoves;
//!
//! let knowledge = Knowledge::<1>::new(&"########\n#      #\n# $$ ..#\n#      #\n#@     #\n########".parse()?)?;
//! let (pushes, start, budget) = (SingleMoves::pushes(&knowledge), knowledge.start(), Budget::unlimited());
//! assert_eq!(IdaStar::new(&pushes, &ConflictBound::new()).solve(&start, &budget).lower_bound().get(), 8);
//! assert_eq!(LazyAStar::new(&pushes, MatchingBound::new()).solve(&start, &budget).lower_bound().get(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conflicts;
mod explanation;
mod goal_room;
mod matching;
mod nearest;
mod return_trips;
mod walks;
mod waste;

pub use conflicts::ConflictBound;
pub(crate) use goal_room::goal_room;
pub use matching::{BoxMatching, MatchingBound, MatchingFromStart};
pub use nearest::NearestBound;
pub use return_trips::ReturnTripBound;
pub use walks::WalkBound;
pub(crate) use waste::{Interruption, MOST_WASTE, WasteSearch};
