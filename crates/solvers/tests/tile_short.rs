//! Short solutions of tile boards.

#![cfg(feature = "tiles")]

use std::sync::{Arc, Mutex};

use puzzlekit_grid::Direction;
use puzzlekit_search::{Budget, Rng, Solution, Threads};
use puzzlekit_solvers::tiles::{Algorithm, Metric, Optimize, TileSolver};
use puzzlekit_tiles::{Board, NamedGoal};

/// A board, and a solver for its goal, whose blank may be anywhere.
fn random(size: &str, metric: Metric) -> (Board, TileSolver) {
    let mut rng = Rng::new(size, 0);
    let goal = Board::scramble(&NamedGoal::Last.board(size.parse().unwrap()), &mut rng);
    let solver = TileSolver::new(&goal).with_metric(metric).with_optimize(Optimize::Short);
    (Board::scramble(&goal, &mut rng), solver.with_effort(500))
}

/// The solver has replayed it.
fn solve(solver: &TileSolver, board: &Board, budget: &Budget) -> Solution<Direction> {
    solver.solve(board, budget).unwrap().into_solution().unwrap()
}

#[test]
fn small_boards_get_the_optimum_of_breadth_first_search() {
    for metric in [Metric::SingleTile, Metric::MultiTile, Metric::Heavy] {
        for size in ["1x1", "7x1", "2x2", "2x3", "4x2"] {
            let (board, solver) = random(size, metric);
            let bfs = solver.clone().with_optimize(Optimize::Moves).with_algorithm(Algorithm::Bfs);
            let best = solve(&bfs, &board, &Budget::unlimited()).cost;
            let short = solve(&solver.with_effort(20_000), &board, &Budget::unlimited());
            assert_eq!((short.cost, short.lower_bound), (best, best), "{metric} {board}");
        }
    }
}

#[test]
fn every_shape_is_far_shorter_than_by_construction() {
    for (size, metric, percent) in [
        ("6x6", Metric::SingleTile, 55),
        ("5x8", Metric::MultiTile, 55),
        ("5x5", Metric::Heavy, 75),
        ("13x11", Metric::SingleTile, 70),
        ("3x16", Metric::SingleTile, 85),
        ("14x2", Metric::SingleTile, 100),
    ] {
        let (board, solver) = random(size, metric);
        let constructed = solve(
            &solver.clone().with_optimize(Optimize::Any).with_effort(0),
            &board,
            &Budget::unlimited(),
        );
        let short = solve(&solver, &board, &Budget::unlimited());
        assert!(
            100 * short.cost.get() <= percent * constructed.cost.get(),
            "{size}: {} of {}",
            short.cost,
            constructed.cost
        );
        assert!(short.lower_bound < short.cost);
    }
}

#[test]
fn it_repeats_on_any_threads_and_tells_of_each_better_solution() {
    let ((board, solver), costs) =
        (random("6x5", Metric::SingleTile), Arc::new(Mutex::new(Vec::new())));
    let (told, solver) = (Arc::clone(&costs), solver.with_effort(20_000));
    let telling =
        solver.clone().with_improvements(move |found| told.lock().unwrap().push(found.cost));
    let alone = solve(&telling.with_threads(Threads::ONE), &board, &Budget::unlimited());
    assert_eq!(alone, solve(&solver.with_threads(Threads::ALL), &board, &Budget::unlimited()));
    let costs = costs.lock().unwrap();
    assert!(
        costs.len() >= 3 && costs.is_sorted_by(|a, b| a > b) && costs.last() == Some(&alone.cost),
        "{costs:?}"
    );
}

#[test]
fn a_limit_is_used_and_kept_and_leaves_a_solution() {
    for size in ["7x7", "13x11"] {
        let (board, solver) = random(size, Metric::SingleTile);
        let costs = [0, 300, 40_000].map(|nodes| {
            let report = solver.solve(&board, &Budget::unlimited().with_nodes(nodes)).unwrap();
            assert!(
                (nodes / 2..=nodes).contains(&report.stats.expanded),
                "{size}: {:?}",
                report.stats
            );
            report.into_solution().unwrap().cost
        });
        assert!(costs[2] < costs[1] && costs[1] <= costs[0], "{costs:?}");
        let report = solver.solve(&board, &Budget::unlimited().with_memory(50_000)).unwrap();
        assert!(report.solution().is_some() && report.stats.peak_memory <= 50_000);
    }
}

#[test]
fn a_large_board_near_its_goal_is_proved() {
    let goal = NamedGoal::Snail.board("20x15".parse().unwrap());
    let board = Board::walk(&goal, 25, &mut Rng::new("near", 0));
    let short =
        solve(&TileSolver::new(&goal).with_optimize(Optimize::Short), &board, &Budget::unlimited());
    assert!(short.is_optimal() && short.actions.len() <= 25);
}

#[test]
fn multi_tile_moves_beyond_16_cells_are_short_by_default() {
    let (board, solver) = random("5x5", Metric::MultiTile);
    let short = solve(&solver, &board, &Budget::unlimited());
    assert_eq!(solve(&solver.with_optimize(Optimize::Moves), &board, &Budget::unlimited()), short);
}
