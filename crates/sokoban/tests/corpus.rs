//! The engine against the known answers in the folder `PUZZLEKIT_DATA`.

use std::path::PathBuf;

use puzzlekit_blocks::{Collection, Level, Optimize, Plan, ReadOptions};
use puzzlekit_search::{Budget, Outcome, StopReason};
use puzzlekit_sokoban::{Solver, Technique};

fn read(name: &str) -> Vec<u8> {
    let folder = PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is set"));
    std::fs::read(folder.join("sokoban").join(name)).unwrap()
}

fn levels(name: &str) -> Vec<Level> {
    let entries = Collection::from_bytes(&read(name)).unwrap().into_entries();
    entries
        .iter()
        .map(|entry| entry.level_with(ReadOptions::new().without_unreachable()).unwrap())
        .collect()
}

fn column(name: &str, index: usize) -> Vec<Option<u64>> {
    let text = String::from_utf8(read(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').nth(index)?.parse().ok()).collect()
}

/// How many levels are solved as asked. No bound may be above a `known` cost.
fn solved(levels: &[Level], known: &[Option<u64>], aim: Optimize, nodes: u64) -> usize {
    let is_solved = |(index, level): &(usize, &Level)| {
        let report = Solver::new(level)
            .unwrap()
            .with_optimize(aim)
            .solve(&Budget::unlimited().with_nodes(nodes));
        assert_ne!(report.outcome, Outcome::Unsolvable, "level {}", index + 1);
        let known = known.get(*index).copied().flatten();
        assert!(
            known.is_none_or(|known| report.lower_bound().get() <= known),
            "level {}",
            index + 1
        );
        report.solution().is_some_and(|solution| {
            let plan = level.verify(&Plan::from(solution)).unwrap();
            let count = if aim == Optimize::Moves { plan.moves() } else { plan.pushes() };
            assert_eq!(count as u64, solution.cost.get());
            aim == Optimize::Any || solution.is_optimal()
        })
    };
    levels.iter().enumerate().filter(is_solved).count()
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn boxoban_levels_have_their_known_optima() {
    let (levels, table) = (levels("boxoban_hard_000.txt"), "boxoban_hard_000.tsv");
    assert_eq!(solved(&levels, &column(table, 1), Optimize::Pushes, 40_000), 1_000);
    assert_eq!(solved(&levels[..50], &column(table, 2), Optimize::Moves, 50_000), 50);
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn microban_levels_have_their_known_optima() {
    let (levels, table) = (levels("microban1.txt"), "microban1.tsv");
    assert!(solved(&levels, &column(table, 1), Optimize::Pushes, 10_000) >= 142);
    assert!(solved(&levels, &column(table, 2), Optimize::Moves, 3_000) >= 98);
    assert!(solved(&levels, &column(table, 1), Optimize::Any, 10_000) >= 153);
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn hard_levels_are_solved() {
    let (xsokoban, known) = (levels("xsokoban90.xsb"), column("xsokoban90.tsv", 1));
    assert!(solved(&xsokoban[..30], &known, Optimize::Any, 4_000) >= 23);
    assert!(solved(&xsokoban[..8], &known, Optimize::Pushes, 8_000) >= 7);
    assert!(solved(&levels("sasquatch1.txt")[..20], &[], Optimize::Any, 4_000) >= 15);
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn fewest_pushes_are_proved_where_boxes_must_be_parked() {
    let (levels, budget) = (levels("xsokoban90.xsb"), Budget::unlimited().with_nodes(400_000));
    for (number, pushes) in [(14, 239), (22, 324), (44, 179), (47, 209), (71, 308), (86, 134)] {
        let report = Solver::new(&levels[number - 1])
            .unwrap()
            .with_optimize(Optimize::Pushes)
            .solve(&budget);
        let solution = report.solution().unwrap();
        assert_eq!((solution.cost.get(), solution.is_optimal()), (pushes, true), "level {number}");
    }
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn greedy_searches_solve_levels_that_the_others_miss() {
    let (levels, budget) = (levels("hard100.xsb"), Budget::unlimited().with_nodes(25_000));
    for number in [1, 25, 83, 96] {
        let solver = Solver::new(&levels[number - 1]).unwrap().with_optimize(Optimize::Any);
        assert!(solver.solve(&budget).solution().is_some(), "level {number}");
        let without = solver.without(Technique::Greedy).solve(&budget.clone().with_nodes(10_000));
        assert!(without.solution().is_none(), "level {number}");
    }
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn a_search_goes_on_when_memory_is_full() {
    let budget = Budget::unlimited().with_nodes(400_000).with_memory(64 << 20);
    let solver = Solver::new(&levels("hard100.xsb")[41]).unwrap().with_optimize(Optimize::Any);
    let report = solver.solve(&budget);
    assert!(
        matches!(report.outcome, Outcome::Stopped(stop) if stop.reason == StopReason::NodeLimit)
    );
    assert!((32 << 20..=64 << 20).contains(&report.stats.peak_memory), "{:?}", report.stats);
}
