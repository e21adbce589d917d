//! A heuristic that is ready for use, with the puzzle of its metric.

use puzzlekit_grid::Direction;
use puzzlekit_heuristics::Explanation;
use puzzlekit_search::{Budget, Cost, Report};
use puzzlekit_tiles::Board;

use super::TileError;
use super::any_heuristic::{AnyHeuristic, MultiTileHeuristic};
use super::compose::Puzzle;
use super::method::Method;
use super::multi_tile::MultiTilePuzzle;

pub(super) struct LoadedHeuristic {
    pub(super) guided: GuidedPuzzle,
    pub(super) table_size: usize,
}

/// The heuristics of one kind prove nothing of the other's puzzle, so they are only ever kept in pairs.
pub(super) enum GuidedPuzzle {
    OneTile(Puzzle, AnyHeuristic),
    MultiTile(MultiTilePuzzle, MultiTileHeuristic),
}

impl LoadedHeuristic {
    pub(super) fn estimate(&self, board: &Board) -> Result<Cost, TileError> {
        match &self.guided {
            GuidedPuzzle::OneTile(puzzle, any) => puzzle.estimate(any, board),
            GuidedPuzzle::MultiTile(puzzle, any) => puzzle.estimate(any, board),
        }
    }

    pub(super) fn explain(&self, board: &Board) -> Result<Explanation, TileError> {
        match &self.guided {
            GuidedPuzzle::OneTile(puzzle, any) => puzzle.explain(any, board),
            GuidedPuzzle::MultiTile(puzzle, any) => puzzle.explain(any, board),
        }
    }

    pub(super) fn search(
        &self,
        method: &Method<'_>,
        board: &Board,
        budget: &Budget,
    ) -> Result<Report<Direction>, TileError> {
        match &self.guided {
            GuidedPuzzle::OneTile(puzzle, any) => puzzle.search(any, method, board, budget),
            GuidedPuzzle::MultiTile(puzzle, any) => puzzle.search(any, method, board, budget),
        }
    }
}
