//! The tile solver against published answers, in the folder that `PUZZLEKIT_DATA` names.

#![cfg(feature = "tiles")]

use puzzlekit_search::Budget;
use puzzlekit_solvers::tiles::{Optimize, Pruning, TileHeuristic, TileSolver, explore};
use puzzlekit_tiles::{Board, NamedGoal};

fn text(name: &str) -> String {
    let folder = std::env::var("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA names the corpus");
    std::fs::read_to_string(format!("{folder}/tiles/{name}")).unwrap()
}

fn rows(name: &str) -> Vec<Vec<String>> {
    text(name).lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

fn solver(size: &str, goal: NamedGoal) -> TileSolver {
    TileSolver::new(&goal.board(size.parse().unwrap()))
}

fn assert_optimal(solver: &TileSolver, board: &str, moves: &str) {
    let report = solver.solve(&board.parse().unwrap(), &Budget::unlimited()).unwrap();
    assert!(
        report
            .solution()
            .is_some_and(|found| found.is_optimal() && found.cost.to_string() == moves),
        "{board}"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn korfs_hundred() {
    let (rows, auto) = (rows("korf100.tsv"), solver("4x4", NamedGoal::First));
    assert_eq!(rows.len(), 100);
    rows.iter().for_each(|row| assert_optimal(&auto, &row[1], &row[2]));

    let plain = auto.with_heuristic(TileHeuristic::Manhattan).with_pruning(Pruning::Parent);
    for board in text("easy20.txt").lines() {
        let row = rows.iter().find(|row| row[1] == board).unwrap();
        let board: Board = board.parse().unwrap();
        assert_eq!(plain.estimate(&board, &Budget::unlimited()).unwrap().to_string(), row[3]);
        assert_eq!(
            plain.solve(&board, &Budget::unlimited()).unwrap().stats.generated.to_string(),
            row[4]
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn long_the_hardest_15_puzzles() {
    let solver = solver("4x4", NamedGoal::Last).with_heuristic("pdb:7-8".parse().unwrap());
    rows("fifteen-80.tsv").iter().for_each(|row| assert_optimal(&solver, &row[2], &row[3]));
}

#[test]
#[ignore = "needs the corpus"]
fn long_the_two_easiest_24_puzzles() {
    let (rows, solver) = (rows("korf-felner50.tsv"), solver("5x5", NamedGoal::First));
    [38, 40].into_iter().for_each(|id| assert_optimal(&solver, &rows[id - 1][1], &rows[id - 1][2]));
}

#[test]
#[ignore = "needs the corpus"]
fn depth_distributions() {
    assert_depths(&["2x3", "2x4", "3x3", "2x5"]);
}

#[test]
#[ignore = "needs the corpus"]
fn long_depth_distribution_of_3x4() {
    assert_depths(&["3x4"]);
}

fn assert_depths(sizes: &[&str]) {
    for &size in sizes {
        let expected: Vec<u64> = rows("depth-distributions.tsv")
            .iter()
            .filter(|row| row[0] == size)
            .map(|row| row[2].parse().unwrap())
            .collect();
        assert_eq!(
            explore(&NamedGoal::Last.board(size.parse().unwrap()), &Budget::unlimited()).depths,
            expected,
            "{size}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn short_solutions_are_near_deepcubeas_and_their_bounds_hold() {
    for (name, size) in
        [("deepcubea24.tsv", "5x5"), ("deepcubea35.tsv", "6x6"), ("deepcubea48.tsv", "7x7")]
    {
        let (solver, mut totals) =
            (solver(size, NamedGoal::Last).with_optimize(Optimize::Short), [0, 0]);
        for row in &rows(name)[..6] {
            let report = solver.solve(&row[0].parse().unwrap(), &Budget::unlimited()).unwrap();
            let (solution, theirs) =
                (report.into_solution().unwrap(), row[1].parse::<u64>().unwrap());
            assert!(solution.lower_bound.get() <= theirs, "{}", row[0]);
            totals = [totals[0] + solution.cost.get(), totals[1] + theirs];
        }
        assert!(100 * totals[0] <= 106 * totals[1], "{name}: {totals:?}");
    }
}
