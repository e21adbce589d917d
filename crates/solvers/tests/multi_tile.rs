//! The tile solver under the multi-tile metric.

#![cfg(feature = "tiles")]

#[path = "support/multi_tile.rs"]
mod support;

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use puzzlekit_grid::Direction;
use puzzlekit_search::*;
use puzzlekit_solvers::TableCache;
use puzzlekit_solvers::tiles::*;
use puzzlekit_tiles::*;
use support::{check_every_board, layers, sizes, solver};

const EXACT: [Algorithm; 8] = [
    Algorithm::Auto,
    Algorithm::IdaStar,
    Algorithm::AStar,
    Algorithm::Bfs,
    Algorithm::BaeStar,
    Algorithm::Ibex,
    Algorithm::AnytimeAStar,
    Algorithm::AnytimeBeam { widest: None },
];

fn solve(solver: &TileSolver, board: &Board) -> Solution<Direction> {
    solver.solve(board, &Budget::unlimited()).unwrap().into_solution().unwrap()
}

/// A solver for each of some goals, with a board and its optimum at each of some distances.
fn cases() -> impl Iterator<Item = (TileSolver, Vec<(Board, Cost)>)> {
    ["0", "1203", "4x1: 0 1 2 3", "123/450", "10/23/45", "1234/5067"].into_iter().map(|goal| {
        let goal: Board = goal.parse().unwrap();
        let layers = layers(&goal).into_iter().zip((0..16).map(Cost::new));
        let boards = layers.map(|(mut layer, moves)| (layer.swap_remove(layer.len() / 2), moves));
        (solver(&goal), boards.step_by(3).collect())
    })
}

#[test]
fn every_board_of_up_to_seven_cells_is_solved_in_the_fewest_moves() {
    for size in sizes(1..=7) {
        NamedGoal::ALL.iter().for_each(|goal| check_every_board(&goal.board(size)));
    }
}

#[test]
fn each_exact_algorithm_proves_the_optimum_with_each_heuristic() {
    for (solver, boards) in cases() {
        let named = TileHeuristic::quick_to_build_under(Metric::MultiTile, solver.goal().size());
        for heuristic in named.into_iter().chain([TileHeuristic::Auto]) {
            assert_eq!(heuristic.to_string().parse().as_ref(), Ok(&heuristic));
            let solver = solver.clone().with_heuristic(heuristic);
            for (board, optimum) in &boards {
                let estimate = solver.estimate(board, &Budget::unlimited()).unwrap();
                assert_eq!(
                    solver.explain(board, &Budget::unlimited()).unwrap().estimate(),
                    estimate
                );
                assert!(estimate <= *optimum);
                for solver in EXACT.map(|algorithm| solver.clone().with_algorithm(algorithm)) {
                    let solution = solve(&solver, board);
                    assert_eq!(
                        [solution.cost, solution.lower_bound],
                        [*optimum; 2],
                        "{solver:?} {board}"
                    );
                }
            }
        }
    }
}

#[test]
fn weights_are_met_and_no_bound_counts_single_steps() {
    let within = |weight| Optimize::Within(Weight::new(weight).unwrap());
    let beam = Algorithm::Beam { width: NonZeroUsize::new(3).unwrap() };
    for (solver, boards) in cases() {
        for (board, optimum) in boards {
            for optimize in [within(1.3), within(4.0), Optimize::Any] {
                for algorithm in EXACT {
                    let solver = solver.clone().with_optimize(optimize).with_algorithm(algorithm);
                    let solution = solve(&solver, &board);
                    assert!(optimize.is_met_by(&solution), "{solver:?} {board}");
                    assert!(solution.lower_bound <= optimum, "{solver:?} {board}");
                    assert_eq!(solution.lower_bound == Cost::ZERO, optimum == Cost::ZERO);
                }
            }
            assert!(solve(&solver.clone().with_algorithm(beam), &board).lower_bound <= optimum);
            let stopped = solver.solve(&board, &Budget::unlimited().with_nodes(3)).unwrap();
            assert!(stopped.lower_bound() <= optimum);
        }
    }
}

#[test]
fn improving_saves_slides_even_at_the_price_of_steps() {
    let goal = "1234/5670".parse().unwrap();
    let (mut longer, budget) = (0, Budget::unlimited());
    let (multi_tile, single_tile) = (solver(&goal), TileSolver::new(&goal));
    for stream in 0..8 {
        let board = Board::scramble(&goal, &mut Rng::new("improve", stream));
        let (given, best) = (solve(&single_tile, &board).actions, solve(&multi_tile, &board));
        let improved =
            multi_tile.improve(&board, &given, &budget).unwrap().into_solution().unwrap();
        assert_eq!([improved.cost, improved.lower_bound], [best.cost; 2]);
        longer += usize::from(improved.actions.len() > given.len());
        let hurried = multi_tile.improve(&board, &best.actions, &budget.clone().with_nodes(300));
        assert_eq!(hurried.unwrap().into_solution().unwrap().cost, best.cost);
    }
    assert!(longer > 0);
}

#[test]
fn larger_boards_are_proved_if_they_are_easy_and_have_a_solution_if_time_is_short() {
    let goal = NamedGoal::Last.board("6x5".parse().unwrap());
    let easy = MoveReader::new().play(&goal, "R5D4L3U2R2D").unwrap().end;
    for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::BaeStar] {
        let solution = solve(&solver(&goal).with_algorithm(algorithm), &easy);
        assert_eq!((solution.cost, solution.is_optimal()), (Cost::new(6), true));
    }
    let hard = Board::scramble(&goal, &mut Rng::new("hard", 0));
    let budget = Budget::unlimited().with_time(Duration::from_millis(100));
    // On a slow machine even the construction may run out of time.
    let timed = solver(&goal).solve(&hard, &budget).unwrap().into_solution().ok();
    let any = solve(&solver(&goal).with_optimize(Optimize::Any).with_effort(500), &hard);
    for solution in timed.into_iter().chain([any]) {
        assert_eq!(solution.cost.get(), LineSlide::count_in(&solution.actions) as u64);
        assert!(Cost::ZERO < solution.lower_bound && !solution.is_optimal());
    }
}

#[test]
fn anytime_searches_report_steps_with_their_multi_tile_cost() {
    let (goal, board): (Board, Board) =
        ("123/456/780".parse().unwrap(), "867/254/301".parse().unwrap());
    let seen = Arc::new(Mutex::new(Vec::new()));
    let keep = Arc::clone(&seen);
    let solver = solver(&goal).with_algorithm(Algorithm::AnytimeAStar);
    solve(&solver.with_improvements(move |found| keep.lock().unwrap().push(found.clone())), &board);
    let seen = seen.lock().unwrap();
    assert!(!seen.is_empty());
    for found in &*seen {
        assert_eq!(Metric::MultiTile.cost(&board, &found.actions), Some(found.cost));
    }
}

#[test]
fn a_heuristic_of_another_metric_is_refused() {
    let (goal, budget): (Board, _) = ("123/450".parse().unwrap(), Budget::unlimited());
    let metrics = [Metric::SingleTile, Metric::MultiTile, Metric::Heavy];
    for (own, metric) in metrics.into_iter().flat_map(|own| metrics.map(|other| (own, other))) {
        for heuristic in TileHeuristic::quick_to_build_under(own, goal.size()) {
            let solver = TileSolver::new(&goal).with_metric(metric).with_heuristic(heuristic);
            let errors = [
                solver.solve(&goal, &budget).err(),
                solver.improve(&goal, &[], &budget).err(),
                solver.estimate(&goal, &budget).err(),
                solver.explain(&goal, &budget).err(),
                solver.prepare(&budget).err(),
            ];
            let is_wrong = (own == Metric::MultiTile) != (metric == Metric::MultiTile);
            let is_refusal = |error| matches!(error, Some(TileError::WrongMetric { .. }));
            assert_eq!(errors.map(is_refusal), [is_wrong; 5], "{solver:?}");
        }
    }
}

#[test]
fn checkpoints_and_stored_tables_stay_with_their_metric() {
    let goal = NamedGoal::Last.board("4x3".parse().unwrap());
    let board = Board::scramble(&goal, &mut Rng::new("resume", 0));
    let folder = tempfile::tempdir().unwrap();
    let cached = || solver(&goal).with_tables(TableCache::new(folder.path()));
    let whole = cached().solve(&board, &Budget::unlimited()).unwrap();
    assert_eq!(TableCache::new(folder.path()).list().unwrap().len(), 4);

    let checkpoints = TileCheckpoints::new();
    for metric in [Metric::SingleTile, Metric::MultiTile] {
        let solver = cached().with_metric(metric).with_checkpoints(checkpoints.clone());
        let report = solver.solve(&board, &Budget::unlimited().with_nodes(1000)).unwrap();
        assert!(report.solution().is_none());
    }
    let saved = checkpoints.to_string();
    assert_eq!((saved.lines().count(), saved.matches("\tmulti-tile\t").count()), (3, 1));
    let resumed = cached().with_checkpoints(saved.parse().unwrap());
    assert_eq!(resumed.solve(&board, &Budget::unlimited()).unwrap().outcome, whole.outcome);
}

#[test]
fn a_beam_that_gets_lost_on_a_large_board_keeps_a_true_bound_and_a_fair_solution() {
    const SLIDES: u64 = 24;
    let goal = NamedGoal::Last.board("5x5".parse().unwrap());
    let puzzle = AlternatingMultiTile::new(MultiTile::new(SlidingTiles::new(&goal)));
    let (solver, mut rng) = (solver(&goal).with_effort(0), Rng::new("lost", 0));
    for round in 0..3 {
        let mut state = puzzle.state(&goal).unwrap();
        for _ in 0..SLIDES {
            let slide = puzzle.actions(&state).nth(rng.below(4)).unwrap();
            puzzle.apply(&mut state, slide);
        }
        // The beam wanders on the first board, and gets lost on the third.
        if round == 1 {
            continue;
        }
        let (board, width) = (puzzle.board(&state), NonZeroUsize::new(12).unwrap());

        let beam = solver.clone().with_algorithm(Algorithm::Beam { width });
        let report = beam.solve(&board, &Budget::unlimited()).unwrap();
        assert!((1..=SLIDES).contains(&report.lower_bound().get()), "{board}");
    }
}
