//! Generic state-space search, with budgets and with answers that say what they prove.
//!
//! Describe a puzzle as a [`Domain`], estimate the remaining cost with a [`Heuristic`], and hand
//! both to an algorithm:
//!
//! ```
//! use puzzlekit_search::sample::{Gaps, Pancakes};
//! use puzzlekit_search::{Budget, IdaStar, Outcome, Search};
//!
//! let budget = Budget::unlimited().with_nodes(1_000_000);
//! match IdaStar::new(&Pancakes, &Gaps).solve(&[5, 2, 7, 0, 3, 6, 1, 4], &budget).outcome {
//!     Outcome::Solved(solution) => assert!(solution.is_optimal()),
//!     Outcome::Unsolvable => println!("proved impossible"),
//!     Outcome::Stopped(stopped) => println!("{stopped}; at least {}", stopped.lower_bound),
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Find a cheapest solution in little memory | [`IdaStar`], with a [`Pruner`] or [in parallel](IdaStar::with_threads) |
//! | Find a cheapest solution where many paths meet | [`AStar`], or [`UniformCost`] with no heuristic |
//! | The same from both ends, or with costly estimates | [`BaeStar`]; [`LazyAStar`] with an [`Evaluator`] |
//! | The same in little memory, where costs are all different | [`Ibex`] |
//! | Find a solution quickly | [Weighted A*](AStar::with_weight) or [IDA*](IdaStar::with_weight), [`Beam`], [`Greedy`], [`Fess`] |
//! | Be guided by a neural network | [`BatchAStar`] with a [`BatchHeuristic`] |
//! | Find better and better ones | [`AnytimeAStar`], [`AnytimeBeam`], [`IdaStar::with_weights`], [`CyclicOpenList`] |
//! | Leave out needless actions | [`Pruned`] |
//! | Find the fewest actions | [`Bfs`], [`BidirectionalBfs`], [`RankedBfs`] |
//! | Count or list all cheapest solutions | [`AStar::optimal_solutions`] |
//! | Enumerate a space | [`Bfs::explore`], [`RankedBfs::explore`], [`Distances`] |
//! | Pause or step a search | [`BestFirst`], [`Bidirectional`] |
//! | Let several searches take turns, or race | [`portfolio`] |
//! | Limit or cancel a search, or follow its progress | [`Budget`] |
//! | Watch its expansions, or keep its best state | [`Observable`], [`BestState`] |
//! | Write a search loop or a solver of your own | [`Meter`], [`Phase`], [`StateStore`], [`SearchTree`] |
//!
//! Every algorithm is a [`Search`], and `&dyn Search<D>` lets one loop compare several.
//!
//! The default feature `parallel` brings in `rayon`. Without it, everything runs on the calling
//! thread and gives the same answers. The feature `serde` makes reports serializable.

mod allocator;
mod backward;
mod batch;
mod batch_heuristic;
mod beam;
mod best_first;
mod bidirectional;
mod breadth_first;
mod budget;
mod cost;
mod domain;
mod evaluator;
mod heuristic;
mod ida;
mod incumbent;
mod meter;
mod observer;
mod outcome;
mod placement;
pub mod portfolio;
mod pruning;
mod random;
mod ranking;
pub mod sample;
mod search;
mod seed;
mod store;
mod threads;
mod weight;

pub use backward::Backward;
pub use batch::{Batch, BatchChild};
pub use batch_heuristic::{BatchHeuristic, Viewing};
pub use beam::{AnytimeBeam, Beam};
pub use best_first::{
    AStar, AnytimeAStar, BatchAStar, BestFirst, CyclicOpenList, Distances, EagerOpenList,
    Expansion, FeatureOpenList, Fess, Greedy, LazyAStar, LazyOpenList, OpenList, OptimalSolutions,
    Selection, SolutionCount, UniformCost,
};
pub use bidirectional::{
    BaeStar, Bidirectional, BidirectionalBfs, End, EstimateFromStart, HalfSearch, Meeting,
    Rendezvous,
};
pub use breadth_first::{Bfs, Exploration, RankedBfs};
pub use budget::{Budget, CancelToken, Progress};
pub use cost::Cost;
pub use domain::{Domain, Ranked, Reversible};
pub use evaluator::{Candidate, Eager, Evaluation, Evaluator, FnFeatures, Node, Screened, Then};
pub use heuristic::{FnHeuristic, Guarantee, Heuristic, MemoPolicy, Zero};
pub use ida::{
    Checkpoint, Ibex, IdaStar, NeverDearer, NoPruning, ParallelIdaStar, Pruner, Repeats,
    WeightedIdaStar,
};
pub use meter::Meter;
pub use observer::{BestState, Observable, Observer, Path, Visit};
pub use outcome::{Outcome, Report, Solution, Stats, StopReason, Stopped, Turn, Unsolved, Verdict};
pub use placement::{Movement, Piece, Placement, Shift};
pub use portfolio::Phase;
pub use pruning::{ActionPruner, Pruned};
pub use random::Rng;
pub use ranking::{Combinations, Permutations};
pub use search::Search;
pub use seed::Seed;
pub use store::{Arrival, Origin, Packing, SearchTree, StateId, StateList, StateStore, Unpacked};
pub use threads::Threads;
pub use weight::Weight;
