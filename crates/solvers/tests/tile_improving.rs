//! Shortening a given solution of a tile board.

use puzzlekit_grid::Direction::{self, Down, Left, Right, Up};
use puzzlekit_search::{Budget, Rng};
use puzzlekit_solvers::tiles::{Algorithm, Metric, Optimize, TileError, TileSolver};
use puzzlekit_tiles::{Board, NamedGoal};

/// A board, and the way back along the random walk that made it.
fn walked(goal: &Board, tries: usize, seed: u64) -> (Board, Vec<Direction>) {
    let (mut board, mut rng) = (goal.clone(), Rng::new("improve", seed));
    let tried = (0..tries).map(|_| [Up, Left, Right, Down][rng.below(4)]);
    let walk: Vec<_> = tried.filter(|&way| board.slide(way).is_some()).collect();
    (board, walk.into_iter().rev().map(Direction::opposite).collect())
}

#[test]
fn small_boards_get_the_optimum_of_breadth_first_search() {
    for (size, seed) in ["2x2", "3x2", "2x4", "3x3", "5x1"].into_iter().zip(0..) {
        for named in NamedGoal::ALL {
            let goal = named.board(size.parse().unwrap());
            let ((board, moves), solver) = (walked(&goal, 500, seed), TileSolver::new(&goal));
            let short = solver.improve(&board, &moves, &Budget::unlimited()).unwrap();
            let best = solver.with_algorithm(Algorithm::Bfs).solve(&board, &Budget::unlimited());
            let (short, best) =
                (short.into_solution().unwrap(), best.unwrap().into_solution().unwrap());
            assert_eq!((short.cost, short.lower_bound), (best.cost, best.cost), "{board}");
        }
    }
}

#[test]
fn no_limit_loses_the_solution_or_makes_it_longer_or_dearer() {
    let budgets = [
        Budget::unlimited(),
        Budget::unlimited().with_nodes(0),
        Budget::unlimited().with_nodes(700),
        Budget::unlimited().with_memory(100),
        Budget::unlimited().with_time(std::time::Duration::ZERO),
    ];
    for (size, seed) in ["3x3", "5x4", "9x7"].into_iter().zip(0..) {
        let goal = NamedGoal::Snail.board(size.parse().unwrap());
        let (board, moves) = walked(&goal, 600, seed);
        for metric in [Metric::SingleTile, Metric::Heavy] {
            let solver = TileSolver::new(&goal).with_metric(metric).with_effort(500);
            for budget in &budgets {
                let short =
                    solver.improve(&board, &moves, budget).unwrap().into_solution().unwrap();
                let mut end = board.clone();
                end.play(&short.actions).unwrap();
                assert_eq!(end, goal);
                assert!(short.actions.len() <= moves.len() && short.lower_bound <= short.cost);
                assert!(Some(short.cost) <= metric.cost(&board, &moves));
            }
        }
    }
}

#[test]
fn a_constructed_solution_is_shortened_and_a_wrong_one_refused() {
    let goal = NamedGoal::Last.board("8x8".parse().unwrap());
    let board = Board::scramble(&goal, &mut Rng::new("windows", 0));
    let solver = TileSolver::new(&goal).with_optimize(Optimize::Any).with_effort(4000);
    let built = solver.solve(&board, &Budget::unlimited()).unwrap().into_solution().unwrap();
    let report = solver.improve(&board, &built.actions, &Budget::unlimited()).unwrap();
    assert!(report.into_solution().unwrap().cost < built.cost);
    let refusal = solver.improve(&board, &built.actions[1..], &Budget::unlimited());
    assert!(matches!(refusal, Err(TileError::NotASolution)));
}

#[test]
fn windows_shorten_a_solution_that_is_better_than_a_new_one() {
    let goal = NamedGoal::Last.board("30x30".parse().unwrap());
    // Three times round a square changes nothing.
    let moves =
        [[Up; 20], [Left; 20]].concat().into_iter().chain([Up, Left, Down, Right].repeat(3));
    let walk: Vec<_> = moves.chain([Down, Right].repeat(9)).chain([Left; 12]).collect();
    let mut board = goal.clone();
    board.play(&walk).unwrap();
    let back: Vec<_> = walk.iter().rev().map(|way| way.opposite()).collect();
    let (solver, budget) = (TileSolver::new(&goal).with_effort(40), Budget::unlimited());
    let short = solver.improve(&board, &back, &budget).unwrap().into_solution().unwrap();
    assert!(short.actions.len() < back.len());
}
