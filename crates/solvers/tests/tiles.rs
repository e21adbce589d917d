//! The tile solver in all its modes, and the cache of tables.

#![cfg(feature = "tiles")]

use std::fs;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use puzzlekit_search::*;
use puzzlekit_solvers::tiles::*;
use puzzlekit_solvers::{Saving, TableCache};
use puzzlekit_tiles::*;

fn scrambles(goal: &Board, count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|stream| Board::scramble(goal, &mut Rng::new("solver", stream)))
}

fn goal(size: &str) -> Board {
    NamedGoal::Snail.board(size.parse().unwrap())
}

fn solve(
    solver: &TileSolver,
    board: &Board,
    budget: &Budget,
) -> Solution<puzzlekit_grid::Direction> {
    let solution = solver.solve(board, budget).unwrap().solution().cloned().expect("a solution");
    let mut played = board.clone();
    played.play(&solution.actions).unwrap();
    assert_eq!((&played, solution.cost.get()), (solver.goal(), solution.actions.len() as u64));
    solution
}

#[test]
fn every_combination_is_optimal_and_ida_always_gives_the_same_moves() {
    let budget = Budget::unlimited();
    for goal in ["1x1", "1x6", "2x2", "2x3", "3x3"].map(goal) {
        let base = TileSolver::new(&goal);
        for board in scrambles(&goal, 4) {
            let by_bfs = solve(&base.clone().with_algorithm(Algorithm::Bfs), &board, &budget);
            for heuristic in
                TileHeuristic::quick_to_build(goal.size()).into_iter().chain([TileHeuristic::Auto])
            {
                assert_eq!(heuristic.to_string().parse(), Ok(heuristic.clone()));
                let solver = base.clone().with_heuristic(heuristic);
                assert_eq!(solve(&solver, &board, &budget), by_bfs);
                assert_eq!(
                    solve(
                        &solver.clone().with_pruning(Pruning::Parent).with_threads(Threads::ONE),
                        &board,
                        &budget
                    ),
                    by_bfs
                );
                let by_astar = solve(&solver.with_algorithm(Algorithm::AStar), &board, &budget);
                assert!(by_astar.is_optimal() && by_astar.cost == by_bfs.cost);
            }
        }
    }
}

#[test]
fn auto_climbs_to_tables_without_changing_the_answer() {
    let goal = goal("4x3");
    let (auto, budget) = (TileSolver::new(&goal), Budget::unlimited());
    let plain = auto.clone().with_heuristic(TileHeuristic::Manhattan);
    let mut generated = [0, 0];
    for board in scrambles(&goal, 10) {
        let reports = [&auto, &plain].map(|solver| solver.solve(&board, &budget).unwrap());
        assert_eq!(reports[0].outcome, reports[1].outcome);
        generated = std::array::from_fn(|index| generated[index] + reports[index].stats.generated);
        // Without room for tables it stays where it is.
        assert_eq!(
            TileSolver::new(&goal)
                .solve(&board, &budget.clone().with_memory(200 << 10))
                .unwrap()
                .outcome,
            reports[1].outcome
        );
    }
    assert!(5 * generated[0] < generated[1], "{generated:?}");
}

#[test]
fn any_solution_is_found_at_every_size_and_goal() {
    let sizes = (1..=7).flat_map(|width| (1..=7).map(move |height| (width, height))).chain([
        (2, 30),
        (30, 3),
        (25, 24),
    ]);
    for size in sizes.map(|(width, height)| Size::new(width, height).unwrap()) {
        for goal in scrambles(&NamedGoal::Last.board(size), 6) {
            let solver = TileSolver::new(&goal).with_optimize(Optimize::Any).with_effort(300);
            scrambles(&goal, 2)
                .for_each(|board| drop(solve(&solver, &board, &Budget::unlimited())));
        }
    }
}

#[test]
fn bounds_are_true_and_shortening_pays() {
    let (goal, budget) = (goal("4x3"), Budget::unlimited());
    let optimal = TileSolver::new(&goal);
    let mut lengths = [0, 0];
    for board in scrambles(&goal, 8) {
        let fewest = solve(&optimal, &board, &budget).cost;
        for (length, effort) in lengths.iter_mut().zip([0, 20_000]) {
            let any = solve(
                &optimal.clone().with_optimize(Optimize::Any).with_effort(effort),
                &board,
                &budget,
            );
            assert!(any.lower_bound <= fewest);
            *length += any.cost.get();
        }
        for factor in [1.0, 1.1, 1.5, 9.0] {
            let solver = optimal
                .clone()
                .with_optimize(Optimize::Within(Weight::new(factor).unwrap()))
                .with_effort(0);
            let bounded = solve(&solver, &board, &budget);
            assert!(
                bounded.lower_bound <= fewest
                    && bounded.cost.get() as f64
                        <= factor * bounded.lower_bound.get() as f64 + 1e-9
            );
        }
    }
    assert!(3 * lengths[1] < 2 * lengths[0], "{lengths:?}");
}

#[test]
fn a_search_that_is_cut_short_says_what_it_has() {
    let goal = goal("9x9");
    let (solver, board) =
        (TileSolver::new(&goal).with_effort(100), scrambles(&goal, 1).next().unwrap());
    let stopped = solver.solve(&board, &Budget::unlimited().with_nodes(1000)).unwrap();
    assert!(
        matches!(stopped.outcome, Outcome::Stopped(stop) if stop.reason == StopReason::NodeLimit && stop.lower_bound > Cost::new(300))
    );

    let small = TileSolver::new(&self::goal("5x5"));
    let late = solve(
        &small,
        &scrambles(small.goal(), 1).next().unwrap(),
        &Budget::unlimited().with_time(Duration::ZERO),
    );
    assert!(!late.is_optimal() && late.lower_bound > Cost::new(50));

    // Cancelling stands in for the end of the time, which a test cannot wait for.
    let token = CancelToken::new();
    let timed = Budget::unlimited()
        .with_time(Duration::from_secs(3600))
        .with_cancel(token.clone())
        .with_progress(move |progress| {
            if progress.stats.expanded > 5000 {
                token.cancel();
            }
        });
    let reserve = solve(&solver, &board, &timed);
    assert!(!reserve.is_optimal() && reserve.lower_bound >= stopped.lower_bound());
}

#[test]
fn unsolvable_and_unsuitable_inputs() {
    let (solver, budget) = (TileSolver::new(&"123/456/780".parse().unwrap()), Budget::unlimited());
    let report = solver.solve(&"213/456/780".parse().unwrap(), &budget).unwrap();
    assert_eq!((report.outcome, report.stats.generated), (Outcome::Unsolvable, 0));
    assert!(matches!(solver.solve(&goal("2x2"), &budget), Err(TileError::Size(_))));
    for (name, cause) in [
        ("pdb:7-8", "has 8"),
        ("pdb:1,2/2,3", "tile 2 is in the partition twice"),
        ("pdb:1,9", "no tile 9"),
    ] {
        let error = solver
            .clone()
            .with_heuristic(name.parse().unwrap())
            .solve(solver.goal(), &budget)
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_search_resumed_from_text_ends_as_an_unbroken_one() {
    let goal = goal("4x3");
    let solver = TileSolver::new(&goal);
    for board in scrambles(&goal, 4) {
        let mut saved = TileCheckpoints::new().to_string();
        let resumed = (1..).find_map(|attempt| {
            let checkpoints: TileCheckpoints = saved.parse().unwrap();
            let solver = solver
                .clone()
                .with_heuristic(TileHeuristic::Manhattan)
                .with_checkpoints(checkpoints.clone());
            let report =
                solver.solve(&board, &Budget::unlimited().with_nodes(4000 * attempt)).unwrap();
            saved = checkpoints.to_string();
            report.solution().cloned()
        });
        assert_eq!(resumed, Some(solve(&solver, &board, &Budget::unlimited())));
        assert_eq!(
            saved.replace("manhattan", "misplaced").parse::<TileCheckpoints>().unwrap_err(),
            CheckpointError::Damaged(2)
        );
    }
    assert_eq!("notes".parse::<TileCheckpoints>().unwrap_err(), CheckpointError::Foreign);
}

#[test]
fn a_checkpoint_of_format_version_1_resumes() {
    let (goal, board) = (
        "1 2 3 4 / 5 6 7 8 / 9 10 11 0".parse().unwrap(),
        "5 6 7 8 / 3 2 1 0 / 4 10 11 9".parse().unwrap(),
    );
    let (solver, budget) =
        (TileSolver::new(&goal).with_heuristic(TileHeuristic::Manhattan), Budget::unlimited());
    let unbroken = solver.solve(&board, &budget).unwrap();
    // Too few nodes to start again with, so this passes only by going on from the file.
    let budget = budget.with_nodes(unbroken.stats.expanded * 9 / 10);
    let resumed = solver
        .with_threads(Threads::ONE)
        .with_checkpoints(include_str!("files/v1.checkpoint").parse().unwrap())
        .solve(&board, &budget)
        .unwrap();
    assert_eq!(
        (resumed.outcome, resumed.stats.generated),
        (unbroken.outcome, unbroken.stats.generated)
    );
}

#[test]
fn the_cache_rebuilds_what_it_cannot_trust_and_does_without_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&warnings);
    let cache = |path| {
        TableCache::new(path).with_warnings({
            let sink = Arc::clone(&sink);
            move |warning| sink.lock().unwrap().push(warning.to_string())
        })
    };
    let estimate = |cache: TableCache| {
        let solver = TileSolver::new(&goal("3x3"))
            .with_heuristic("pdb:5-3".parse().unwrap())
            .with_tables(cache);
        solver.estimate(&scrambles(solver.goal(), 1).next().unwrap(), &Budget::unlimited())
    };
    let kept = cache(folder.path().join("new/cache"));
    let racers: Vec<_> = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| estimate(kept.clone()).unwrap()))
            .map(|racer| racer.join().unwrap())
            .into()
    });
    let paths: Vec<_> = kept.list().unwrap().into_iter().map(|table| table.path).collect();
    assert!(
        paths.len() == 2
            && racers.iter().all(|&found| found == racers[0])
            && warnings.lock().unwrap().is_empty()
    );

    let sound = fs::read(&paths[0]).unwrap();
    let damaged = [&sound[..sound.len() - 1], &[!sound[sound.len() - 1]]].concat();
    for (bytes, cause) in [
        (damaged, "damaged"),
        (sound[..200].to_vec(), "truncated"),
        (fs::read(&paths[1]).unwrap(), "another table"),
    ] {
        fs::write(&paths[0], bytes).unwrap();
        assert_eq!(estimate(kept.clone()).unwrap(), racers[0]);
        assert!(
            warnings.lock().unwrap().pop().unwrap().contains(cause)
                && fs::read(&paths[0]).unwrap() == sound
        );
    }
    let impossible = cache(paths[0].join("below a file"));
    assert_eq!(estimate(impossible.clone()).unwrap(), racers[0]);
    assert!(estimate(impossible.with_saving(Saving::Required)).is_err());
}
