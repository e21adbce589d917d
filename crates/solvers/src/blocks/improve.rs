//! Shortening a solution under any rules, where there are no searches near it.

use puzzlekit_blocks::{Level, Metric, Optimize, Plan, RuleSet, Step};
use puzzlekit_search::{Budget, Outcome, Report, Solution};

use super::general;

/// The most nodes that are spent on a solution from nothing. More would prove more optima, and delay
/// the improving of the given solution where they do not.
const ATTEMPT_NODES: u64 = 1_000_000;

/// The better of `plan`, which is a solution, and what a short search for the best one finds.
pub(super) fn by_solving(
    level: &Level,
    rules: &impl RuleSet,
    plan: Plan,
    metric: Metric,
    budget: &Budget,
) -> Report<Step> {
    better(level, rules, plan, metric.into(), budget.start().phase(ATTEMPT_NODES).budget())
}

/// The better of `plan`, which is a solution, and what a search with all of `budget` finds.
pub(super) fn better(
    level: &Level,
    rules: &impl RuleSet,
    plan: Plan,
    optimize: Optimize,
    budget: &Budget,
) -> Report<Step> {
    let (metric, report) = (optimize.metric(), general::solve(level, rules, optimize, budget));
    let is_better = |found: &Solution<Step>| {
        found.is_optimal() || metric.cost_of(&found.into()) < metric.cost_of(&plan)
    };
    if report.solution().is_some_and(is_better) {
        return report;
    }
    let solution = metric.bounded_solution(level, rules, plan, report.lower_bound());
    Report::new(Outcome::Solved(solution), report.stats)
}
