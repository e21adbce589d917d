//! The block solvers against the plain rules.
#![cfg(feature = "blocks")]

#[path = "blocks/analysis.rs"]
mod analysis;
#[path = "../../blocks/tests/support/mod.rs"]
mod support;

use puzzlekit_blocks::{Effect, Illegal, Level, LevelBuilder, Plan, RuleSet, Rules, Scene, Step};
use puzzlekit_grid::{Cell, Point, Shape};
use puzzlekit_search::{Budget, CancelToken, Cost, Outcome, Report, StopReason};
use puzzlekit_solvers::blocks::{BlockSolver, Optimize};
use support::{plain, seeded_levels};

const EXACT: [Optimize; 4] =
    [Optimize::Pushes, Optimize::Moves, Optimize::PushesThenMoves, Optimize::MovesThenPushes];

/// Named rules that keep their promises to themselves.
struct Secretive(Rules);

impl RuleSet for Secretive {
    fn effect(&self, scene: &impl Scene, robot: Cell, step: Step) -> Result<Effect, Illegal> {
        self.0.effect(scene, robot, step)
    }
}

fn plain_optimum(level: &Level, optimize: Optimize) -> Option<Cost> {
    let costs =
        plain::costs(level, |step| optimize.metric().cost(step.moves_boxes().into(), 1).get());
    let solved = costs.into_iter().filter(|(position, _)| position.is_solved(level));
    solved.map(|(_, cost)| Cost::new(cost)).min()
}

/// The cost of a decided report, counted on its steps.
fn cost_of(report: &Report<Step>, optimize: Optimize) -> Option<Cost> {
    assert!(!matches!(report.outcome, Outcome::Stopped(_)), "{report:?}");
    let solution = report.solution()?;
    let plan = Plan::from(solution);
    let cost = optimize.metric().cost_of(&plan);
    assert_eq!(solution.cost, optimize.metric().first_count(cost));
    Some(cost)
}

fn solve(level: &Level, optimize: Optimize, budget: &Budget) -> Report<Step> {
    BlockSolver::new(level).with_optimize(optimize).solve(budget)
}

#[test]
fn every_optimum_is_the_plain_one() {
    let budget = Budget::unlimited();
    for (index, level) in seeded_levels("solvers", 720).enumerate() {
        let optimize = EXACT[index / 6 % 4];
        let expected = plain_optimum(&level, optimize);
        let report = solve(&level, optimize, &budget);
        assert_eq!(cost_of(&report, optimize), expected, "{optimize}\n{level}");
        assert!(report.solution().is_none_or(|solution| solution.is_optimal()));
        if optimize == Optimize::Pushes {
            assert_eq!(cost_of(&solve(&level, Optimize::Auto, &budget), optimize), expected);
            let any = solve(&level, Optimize::Any, &budget);
            assert_eq!(cost_of(&any, optimize).is_some(), expected.is_some(), "{level}");
            assert!(any.lower_bound() <= expected.unwrap_or(Cost::INFINITE), "{level}");
        }
        if index % 5 == 0 {
            let solver = BlockSolver::new(&level).with_rules(Secretive(level.rules()));
            assert_eq!(cost_of(&solver.with_optimize(optimize).solve(&budget), optimize), expected);
        }
    }
}

#[test]
fn positions_are_counted_as_by_the_plain_rules() {
    for level in seeded_levels("counts", 60) {
        let count = BlockSolver::new(&level).count_positions(&Budget::unlimited());
        assert_eq!(
            (count.positions, count.stopped),
            (plain::costs(&level, |_| 1).len() as u64, None)
        );
    }
}

#[test]
fn a_stopped_search_keeps_a_true_bound() {
    let mut stopped = 0;
    for (index, level) in seeded_levels("limits", 240).enumerate() {
        let optimize = EXACT[index / 6 % 4];
        let report = solve(&level, optimize, &Budget::unlimited().with_nodes(2));
        assert!(report.stats.expanded <= 2);
        assert!(
            report.lower_bound() <= solve(&level, optimize, &Budget::unlimited()).lower_bound()
        );
        stopped += usize::from(matches!(report.outcome, Outcome::Stopped(_)));
    }
    assert!(stopped > 30);
}

#[test]
fn every_limit_is_heeded() {
    let level: Level = "#######\n#@ $ .#\n#######\nRules: push-2".parse().unwrap();
    let cancel = CancelToken::new();
    cancel.cancel();
    for (budget, reason) in [
        (Budget::unlimited().with_nodes(0), StopReason::NodeLimit),
        (Budget::unlimited().with_memory(100), StopReason::MemoryLimit),
        (Budget::unlimited().with_time(std::time::Duration::ZERO), StopReason::TimeLimit),
        (Budget::unlimited().with_cancel(cancel), StopReason::Cancelled),
    ] {
        for optimize in [Optimize::Auto, Optimize::Any, Optimize::Moves] {
            let outcome = solve(&level, optimize, &budget).outcome;
            assert!(
                matches!(outcome, Outcome::Stopped(stopped) if stopped.reason == reason),
                "{outcome:?}"
            );
        }
        assert_eq!(BlockSolver::new(&level).count_positions(&budget).stopped, Some(reason));
    }
}

/// An open hall with a box on a target on every tenth row and column, and one to be moved.
#[test]
fn a_hall_of_idle_boxes_is_solved_in_few_nodes() {
    let mut builder = LevelBuilder::new(Shape::square(202, 202).unwrap());
    for point in (1..=200).flat_map(|y| (1..=200).map(move |x| Point::new(x, y))) {
        builder.floor(point);
        if point.x % 10 == 0 && point.y % 10 == 0 {
            builder.add_box(point).target(point);
        }
    }
    builder.robot(Point::new(1, 1)).add_box(Point::new(35, 35)).target(Point::new(65, 35));
    let level = builder.rules(Rules::PUKOBAN).build().unwrap();
    for optimize in [Optimize::Pushes, Optimize::Any] {
        let report = solve(&level, optimize, &Budget::unlimited().with_nodes(100));
        assert_eq!(cost_of(&report, optimize), Some(Cost::new(30)));
    }
}
