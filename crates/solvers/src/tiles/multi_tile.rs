//! Where a packing of states, a heuristic and an algorithm meet under the multi-tile metric.

use puzzlekit_grid::Direction;
use puzzlekit_heuristics::{Crossings, Explain, Explanation};
use puzzlekit_search::{BaeStar, Bfs, Budget, Cost, Heuristic, NoPruning, Report};
use puzzlekit_tiles::{
    AlternatingMultiTile, AnySize, Board, MultiTile, SlidingTiles, Storage, UpTo16,
};

use super::any_heuristic::MultiTileHeuristic;
use super::compose::tile_goal;
use super::method::Method;
use super::task::Task;
use super::{Metric, TileError};

/// The puzzle in the multi-tile metric. Only small boards can be proved, so only they are packed.
pub(super) enum MultiTilePuzzle {
    Small(AlternatingMultiTile<UpTo16>),
    Large(AlternatingMultiTile<AnySize>),
}

impl MultiTilePuzzle {
    pub(super) fn new(goal: &Board) -> Self {
        match SlidingTiles::packed(goal) {
            Ok(tiles) => Self::Small(AlternatingMultiTile::new(MultiTile::new(tiles))),
            Err(_) => {
                Self::Large(AlternatingMultiTile::new(MultiTile::new(SlidingTiles::new(goal))))
            }
        }
    }

    pub(super) fn estimate(
        &self,
        any: &MultiTileHeuristic,
        board: &Board,
    ) -> Result<Cost, TileError> {
        Ok(match self {
            Self::Small(puzzle) => any.estimate(puzzle, &puzzle.state(board)?),
            Self::Large(puzzle) => any.estimate(puzzle, &puzzle.state(board)?),
        })
    }

    pub(super) fn explain(
        &self,
        any: &MultiTileHeuristic,
        board: &Board,
    ) -> Result<Explanation, TileError> {
        Ok(match self {
            Self::Small(puzzle) => any.explain(puzzle, &puzzle.state(board)?),
            Self::Large(puzzle) => any.explain(puzzle, &puzzle.state(board)?),
        })
    }

    pub(super) fn search(
        &self,
        any: &MultiTileHeuristic,
        method: &Method<'_>,
        board: &Board,
        budget: &Budget,
    ) -> Result<Report<Direction>, TileError> {
        match (self, method, any) {
            (Self::Small(domain), Method::DepthFirst(ida), MultiTileHeuristic::Classes(tables)) => {
                Ok(Task { domain, start: domain.state(board)?, budget }
                    .deepen(ida, tables, &NoPruning))
            }
            (Self::Small(puzzle), ..) => search_in_shared_loop(puzzle, any, method, board, budget),
            (Self::Large(puzzle), ..) => search_in_shared_loop(puzzle, any, method, board, budget),
        }
    }
}

fn search_in_shared_loop<S: Storage>(
    alternating: &AlternatingMultiTile<S>,
    any: &MultiTileHeuristic,
    method: &Method<'_>,
    board: &Board,
    budget: &Budget,
) -> Result<Report<Direction>, TileError> {
    // These two must know a board when they meet it again.
    let domain = alternating.unrestricted();
    let by_boards = Task { domain, start: domain.single_tile().state(board)?, budget };
    let bfs = || Ok(by_boards.solve(&Bfs::new(domain)));
    let bae_star = || {
        // Solutions of both parities exist here, so the proof cannot end early.
        let to_start = Crossings::new(&tile_goal(board, Metric::MultiTile)?);
        Ok(by_boards.solve(&BaeStar::new(domain, any, |_| &to_start)))
    };
    let task = Task { domain: alternating, start: alternating.state(board)?, budget };
    task.run(method, any, |_| &NoPruning, bfs, bae_star)
}
