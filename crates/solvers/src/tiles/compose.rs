//! Where a packing of states, a heuristic and an algorithm meet. The combinations that must be
//! fastest are compiled into search loops of their own; the others share one, to keep builds short.

use puzzlekit_grid::Direction;
use puzzlekit_heuristics::{Explain, Explanation, GoalError, Manhattan, TileGoal};
use puzzlekit_search::{AStar, BaeStar, Bfs, Budget, Cost, Heuristic, Report};
use puzzlekit_tiles::{AnySize, Board, SlidingTiles, Storage, UpTo16, UpTo30, WeightedTiles};

use super::any_heuristic::AnyHeuristic;
use super::method::Method;
use super::task::Task;
use super::{Metric, TileError};

/// The puzzle under a metric that moves one tile at a time.
pub(super) struct Puzzle {
    metric: Metric,
    packed: Packed,
}

/// The puzzle, with its states packed as tightly as its size allows.
enum Packed {
    Small(WeightedTiles<UpTo16>),
    Medium(WeightedTiles<UpTo30>),
    Large(WeightedTiles<AnySize>),
}

macro_rules! with_puzzle {
    ($any:expr, $puzzle:ident => $body:expr) => {
        match &$any.packed {
            Packed::Small($puzzle) => $body,
            Packed::Medium($puzzle) => $body,
            Packed::Large($puzzle) => $body,
        }
    };
}

/// `board` as the aim of a heuristic.
pub(super) fn tile_goal(board: &Board, metric: Metric) -> Result<TileGoal, GoalError> {
    let shape = board.size().shape();
    let tiles = shape.cells().filter_map(|cell| Some((board.tile(cell)?, cell)));
    Ok(TileGoal::new(shape, tiles)?.with_costs(|tile| metric.of_tile(tile)))
}

impl Puzzle {
    pub(super) fn new(goal: &Board, metric: Metric) -> Self {
        let cost = |tile| metric.of_tile(tile);
        let packed = if let Ok(tiles) = SlidingTiles::packed(goal) {
            Packed::Small(WeightedTiles::new(tiles, cost))
        } else if let Ok(tiles) = SlidingTiles::packed(goal) {
            Packed::Medium(WeightedTiles::new(tiles, cost))
        } else {
            Packed::Large(WeightedTiles::new(SlidingTiles::new(goal), cost))
        };
        Self { metric, packed }
    }

    pub(super) fn estimate(&self, any: &AnyHeuristic, board: &Board) -> Result<Cost, TileError> {
        with_puzzle!(self, puzzle => Ok(any.estimate(puzzle, &puzzle.unweighted().state(board)?)))
    }

    pub(super) fn explain(
        &self,
        any: &AnyHeuristic,
        board: &Board,
    ) -> Result<Explanation, TileError> {
        with_puzzle!(self, puzzle => Ok(any.explain(puzzle, &puzzle.unweighted().state(board)?)))
    }

    pub(super) fn search(
        &self,
        any: &AnyHeuristic,
        method: &Method<'_>,
        board: &Board,
        budget: &Budget,
    ) -> Result<Report<Direction>, TileError> {
        use {
            AnyHeuristic as Any,
            Metric::{Heavy, SingleTile},
            Packed::{Medium, Small},
        };

        Ok(match (method, self.metric, &self.packed, any) {
            (Method::DepthFirst(ida), SingleTile, Small(puzzle), Any::Manhattan(heuristic)) => {
                unweighted(puzzle, board, budget)?.deepen(ida, heuristic, ida.automaton)
            }
            (Method::DepthFirst(ida), SingleTile, Small(puzzle), Any::Additive(heuristic)) => {
                unweighted(puzzle, board, budget)?.deepen(ida, heuristic, ida.automaton)
            }
            (Method::DepthFirst(ida), SingleTile, Medium(puzzle), Any::Additive(heuristic)) => {
                unweighted(puzzle, board, budget)?.deepen(ida, heuristic, ida.automaton)
            }
            (Method::DepthFirst(ida), Heavy, Small(puzzle), Any::Weighted(heuristic)) => {
                weighted(puzzle, board, budget)?.deepen(ida, heuristic, ida.automaton)
            }
            (&Method::AStar(weight), _, Small(puzzle), Any::Manhattan(heuristic)) => {
                weighted(puzzle, board, budget)?
                    .solve(&AStar::new(puzzle, heuristic).with_weight(weight))
            }
            (Method::BaeStar, _, Small(puzzle), Any::Manhattan(heuristic)) => {
                let to_start = Manhattan::new(&tile_goal(board, self.metric)?);
                let search = BaeStar::new(puzzle, heuristic, |_| &to_start).with_fixed_parity();
                weighted(puzzle, board, budget)?.solve(&search)
            }
            _ => {
                with_puzzle!(self, puzzle => self.search_in_shared_loop(puzzle, any, method, board, budget)?)
            }
        })
    }

    fn search_in_shared_loop<S: Storage>(
        &self,
        puzzle: &WeightedTiles<S>,
        any: &AnyHeuristic,
        method: &Method<'_>,
        board: &Board,
        budget: &Budget,
    ) -> Result<Report<Direction>, TileError> {
        let task = weighted(puzzle, board, budget)?;
        let bfs = || {
            if self.metric == Metric::SingleTile {
                return Ok(unweighted(puzzle, board, budget)?.solve(&Bfs::new(puzzle.unweighted())));
            }
            // A* that estimates nothing is uniform-cost search, and is compiled already.
            let weightless = TileGoal::from_puzzle(puzzle)?.with_costs(|_| Cost::ZERO);
            let nothing = AnyHeuristic::Manhattan(Manhattan::new(&weightless));
            Ok(task.solve(&AStar::new(puzzle, &nothing)))
        };
        let bae_star = || {
            // Each tile makes an even or an odd number of moves in all solutions alike.
            let to_start = any.aimed_at(&tile_goal(board, self.metric)?);
            Ok(task.solve(&BaeStar::new(puzzle, any, |_| &to_start).with_fixed_parity()))
        };
        task.run(method, any, |automaton| automaton, bfs, bae_star)
    }
}

fn weighted<'a, S: Storage>(
    puzzle: &'a WeightedTiles<S>,
    board: &Board,
    budget: &'a Budget,
) -> Result<Task<'a, WeightedTiles<S>>, TileError> {
    Ok(Task { domain: puzzle, start: puzzle.unweighted().state(board)?, budget })
}

fn unweighted<'a, S: Storage>(
    puzzle: &'a WeightedTiles<S>,
    board: &Board,
    budget: &'a Budget,
) -> Result<Task<'a, SlidingTiles<S>>, TileError> {
    Ok(Task { domain: puzzle.unweighted(), start: puzzle.unweighted().state(board)?, budget })
}
