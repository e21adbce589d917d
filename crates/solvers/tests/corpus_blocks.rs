//! The block solvers against the known answers in the folder that `PUZZLEKIT_DATA` names.
#![cfg(feature = "blocks")]

use std::path::PathBuf;

use puzzlekit_blocks::{
    Collection, Effect, Illegal, Level, Mobility, Plan, RuleSet, Rules, Scene, Step, Walking,
};
use puzzlekit_grid::Cell;
use puzzlekit_search::{Budget, Outcome};
use puzzlekit_solvers::blocks::{BlockSolver, Optimize};

/// A row of a table, with its level; a dash is `None`.
type Row = (Level, Vec<Option<usize>>);

fn rows(levels: &str, table: &str) -> Vec<Row> {
    let folder = PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is set"));
    let collection = Collection::from_bytes(&std::fs::read(folder.join(levels)).unwrap()).unwrap();
    let table = std::fs::read_to_string(folder.join(table)).unwrap();
    let row = |line: &str| {
        let values: Vec<Option<usize>> = line.split('\t').map(|value| value.parse().ok()).collect();
        (collection.entries()[values[0].unwrap() - 1].level().unwrap(), values)
    };
    table.lines().skip(1).map(row).collect()
}

/// The pushes and moves of the solution, or `None` if there is none.
fn solve(solver: BlockSolver, optimize: Optimize) -> Option<(usize, usize)> {
    match solver.with_optimize(optimize).solve(&Budget::unlimited().with_nodes(3_000_000)).outcome {
        Outcome::Solved(solution) => {
            assert!(solution.is_optimal() || optimize == Optimize::Any);
            let plan = Plan::from(solution.actions);
            Some((plan.pushes(), plan.moves()))
        }
        Outcome::Unsolvable => None,
        Outcome::Stopped(stopped) => panic!("{stopped}"),
    }
}

/// `optima` are the fewest pushes, then moves, and the fewest moves, then pushes.
fn check_all_costs(level: &Level, optima: &[Option<usize>]) {
    let solve = |optimize| solve(BlockSolver::new(level), optimize);
    assert_eq!(solve(Optimize::PushesThenMoves), optima[0].zip(optima[1]), "{level}");
    assert_eq!(solve(Optimize::MovesThenPushes), optima[3].zip(optima[2]), "{level}");
    assert_eq!(solve(Optimize::Pushes).map(|found| found.0), optima[0], "{level}");
    assert_eq!(solve(Optimize::Moves).map(|found| found.1), optima[2], "{level}");
    assert_eq!(solve(Optimize::Any).is_some(), optima[0].is_some(), "{level}");
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn sixteen_rule_sets_give_their_positions_and_optima() {
    let rows = rows("rules.xsb", "rules.tsv");
    assert_eq!(rows.len(), 480);
    for (level, values) in rows {
        let count = BlockSolver::new(&level).count_positions(&Budget::unlimited());
        assert_eq!(Some(count.positions as usize), values[2], "{level}");
        check_all_costs(&level, &values[3..]);
    }
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn the_pukoban_levels_give_their_published_optima() {
    let rows = rows("sokoban/pukoban.xsb", "sokoban/pukoban.tsv");
    assert_eq!(rows.len(), 10);
    for (level, values) in rows {
        check_all_costs(&level.with_rules(Rules::PUKOBAN), &values[1..]);
    }
}

/// Without its name, Sokoban goes to the general solver.
struct Unnamed;

impl RuleSet for Unnamed {
    fn effect(&self, scene: &impl Scene, robot: Cell, step: Step) -> Result<Effect, Illegal> {
        Rules::SOKOBAN.effect(scene, robot, step)
    }

    fn walking(&self) -> Walking {
        Walking::Free
    }

    fn mobility(&self) -> Option<Mobility> {
        Rules::SOKOBAN.mobility()
    }
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn the_general_solver_agrees_on_microban() {
    for (level, values) in &rows("sokoban/microban1.txt", "sokoban/microban1.tsv")[..90] {
        for (optimize, expected) in [(Optimize::Pushes, values[1]), (Optimize::Moves, values[2])] {
            let solver = BlockSolver::new(level).with_rules(Unnamed).with_optimize(optimize);
            let report = solver.solve(&Budget::unlimited().with_nodes(1_000_000));
            let cost = report.solution().unwrap().cost.get() as usize;
            assert!(expected.is_none_or(|expected| expected == cost), "{optimize}\n{level}");
        }
    }
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn xsokoban_with_pulls_gives_the_published_optima() {
    let rows = rows("sokoban/xsokoban90.xsb", "sokoban/xsokoban90_pukoban.tsv");
    assert_eq!(rows.len(), 20);
    for (level, values) in rows {
        let found = solve(BlockSolver::new(&level).with_rules(Rules::PUKOBAN), Optimize::Pushes);
        assert_eq!(found.map(|(pushes, _)| pushes), values[1], "{level}");
    }
}
