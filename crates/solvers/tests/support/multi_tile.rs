//! Checking the multi-tile solver against a plain breadth-first search.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use puzzlekit_grid::Direction::{Down, Left, Right, Up};
use puzzlekit_search::{Budget, Cost, Threads};
use puzzlekit_solvers::tiles::{Metric, TileHeuristic, TileSolver, explore_multi_tile};
use puzzlekit_tiles::{Board, Size};

/// Every shape with so many cells.
pub(crate) fn sizes(cells: RangeInclusive<usize>) -> impl Iterator<Item = Size> {
    cells.flat_map(|cells| {
        let widths = (1..=cells).filter(move |width| cells % width == 0);
        widths.map(move |width| Size::new(width, cells / width).unwrap())
    })
}

/// The boards at each number of multi-tile moves from `goal`, found with single steps alone.
pub(crate) fn layers(goal: &Board) -> Vec<Vec<Board>> {
    let (mut seen, mut layers) = (HashSet::from([goal.clone()]), Vec::new());
    let mut next = vec![goal.clone()];
    while !next.is_empty() {
        let layer = std::mem::take(&mut next);
        for (board, direction) in
            layer.iter().flat_map(|board| [Up, Left, Right, Down].map(|way| (board, way)))
        {
            let mut board = board.clone();
            while board.slide(direction).is_some() {
                next.extend(seen.insert(board.clone()).then(|| board.clone()));
            }
        }
        layers.push(layer);
    }
    layers
}

pub(crate) fn solver(goal: &Board) -> TileSolver {
    TileSolver::new(goal).with_metric(Metric::MultiTile).with_threads(Threads::ONE)
}

/// Solves every board that can reach `goal`, with the tables that `auto` comes to.
pub(crate) fn check_every_board(goal: &Board) {
    let (layers, budget) = (layers(goal), Budget::unlimited());
    let counts: Vec<_> = layers.iter().map(|layer| layer.len() as u64).collect();
    assert_eq!(explore_multi_tile(goal, &budget).depths, counts, "{goal}");
    let strongest = TileHeuristic::quick_to_build_under(Metric::MultiTile, goal.size()).pop();
    let solver = solver(goal).with_heuristic(strongest.unwrap());
    for (moves, layer) in (0..).map(Cost::new).zip(&layers) {
        for board in layer {
            let solution = solver.solve(board, &budget).unwrap().into_solution().unwrap();
            assert_eq!([solution.cost, solution.lower_bound], [moves; 2], "{board} to {goal}");
        }
    }
}
