//! The searches that expand the most promising stored state next. They share one loop,
//! [`BestFirst`], and differ in its open list.

mod anytime;
mod astar;
mod batch_astar;
mod cells;
mod cyclic;
mod distances;
mod driver;
mod eager;
mod feature_space;
mod fess;
mod frontier;
mod greedy;
mod lazy;
mod lazy_astar;
mod open_list;
mod optimal_solutions;
mod queue;
mod reweighting;
mod run;
mod two_level_heap;
mod uniform_cost;

pub use anytime::AnytimeAStar;
pub use astar::AStar;
pub use batch_astar::BatchAStar;
pub use cyclic::CyclicOpenList;
pub use distances::Distances;
pub use driver::BestFirst;
pub use eager::EagerOpenList;
pub use feature_space::FeatureOpenList;
pub use fess::Fess;
pub use greedy::Greedy;
pub use lazy::LazyOpenList;
pub use lazy_astar::LazyAStar;
pub use open_list::{Expansion, OpenList, Selection};
pub use optimal_solutions::{OptimalSolutions, SolutionCount};
pub use uniform_cost::UniformCost;
