//! Counting the boards at each distance from a goal.

use std::hash::Hash;

use puzzlekit_search::{Bfs, Budget, Exploration, Ranked, RankedBfs, Reversible};
use puzzlekit_tiles::{Board, MultiTile, Size, SlidingTiles, UpTo16, UpTo30};

/// The most that the tables may take when the budget does not say.
const DEFAULT_MEMORY: usize = 1 << 30;

/// Counts the boards at each distance from `goal`: over ranks if their bit tables fit the memory
/// limit, and otherwise by hashing, as far as the budget goes.
///
/// ```
/// use puzzlekit_search::Budget;
///
/// let exploration = puzzlekit_solvers::tiles::explore(&"12/30".parse()?, &Budget::unlimited());
/// assert_eq!(exploration.depths, [1, 2, 2, 2, 2, 2, 1]);
/// # Ok::<(), puzzlekit_tiles::ReadError>(())
/// ```
pub fn explore(goal: &Board, budget: &Budget) -> Exploration {
    if let Ok(tiles) = SlidingTiles::<UpTo16>::packed(goal) {
        count(&tiles, goal.size(), budget)
    } else if let Ok(tiles) = SlidingTiles::<UpTo30>::packed(goal) {
        count(&tiles, goal.size(), budget)
    } else {
        count(&SlidingTiles::new(goal), goal.size(), budget)
    }
}

/// As [`explore`], with distances in [multi-tile](super::Metric::MultiTile) moves.
///
/// ```
/// use puzzlekit_search::Budget;
/// use puzzlekit_solvers::tiles::explore_multi_tile;
///
/// assert_eq!(explore_multi_tile(&"123/450".parse()?, &Budget::unlimited()).depths[..3], [1, 3, 4]);
/// # Ok::<(), puzzlekit_tiles::ReadError>(())
/// ```
pub fn explore_multi_tile(goal: &Board, budget: &Budget) -> Exploration {
    match SlidingTiles::<UpTo16>::packed(goal) {
        Ok(tiles) => count(&MultiTile::new(tiles), goal.size(), budget),
        Err(_) => count(&MultiTile::new(SlidingTiles::new(goal)), goal.size(), budget),
    }
}

fn count<D>(puzzle: &D, size: Size, budget: &Budget) -> Exploration
where
    D: Reversible<State: Eq + Hash + Send + Sync> + Ranked + Sync,
{
    // On a line the tiles keep their order, so nearly all ranks would go unused.
    let is_line = size.width().min(size.height()) == 1;
    let starts: Vec<_> = puzzle.goal_states().collect();
    let fits = |ranks: u64| ranks / 2 <= budget.memory().unwrap_or(DEFAULT_MEMORY) as u64;
    if !is_line && puzzle.rank_count().is_some_and(fits) {
        RankedBfs::new(puzzle).explore(&starts, budget)
    } else {
        Bfs::new(puzzle).explore(&starts, budget)
    }
}
