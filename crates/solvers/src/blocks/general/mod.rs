//! The solver for any rules: a space, a bound and an algorithm, picked for the cost asked for.

mod bound;
mod estimate;
mod phases;
mod single_box;
#[cfg(test)]
mod single_box_tests;

use puzzlekit_blocks::{
    Level, Metric, Optimize, Plan, PushSpace, Puzzle, RuleSet, Step, StepSpace, WalkPushSpace,
};
use puzzlekit_search::{Budget, Meter, Report, Solution, Verdict};

pub(super) use bound::{Bound, Counting};
use estimate::Purpose;
use phases::{Answer, Phases};

/// With more floor, the flood fill of one node in a [`WalkPushSpace`] would overrun a time limit.
const MOST_CELLS_FLOODED: usize = 1 << 21;
/// On a larger board, dead cells are left to the bound, which spares a long pass at the start.
const MOST_CELLS_PRUNED: usize = 1 << 16;

pub(super) fn solve(
    level: &Level,
    rules: impl RuleSet,
    optimize: Optimize,
    budget: &Budget,
) -> Report<Step> {
    let mut meter = budget.start();
    let metric = optimize.metric();
    let is_ours = rules.named().is_some();
    let answer = search(level, rules, optimize, &mut meter);
    let solution = |plan: Plan| {
        let cost = metric.first_count(metric.cost_of(&plan));
        debug_assert!(!is_ours || meter.lower_bound() <= cost, "a bound is too high");
        Solution::new(plan.into_steps(), cost, meter.lower_bound())
    };
    meter.report(answer.map(|verdict| verdict.map(solution).into()))
}

/// The lower bound of `meter` is in the count that comes first.
fn search(level: &Level, rules: impl RuleSet, optimize: Optimize, meter: &mut Meter) -> Answer {
    if level.stranded().is_some() {
        return Ok(Verdict::Unsolvable);
    }
    meter.claim_memory(Puzzle::table_bytes(level.layout()))?;
    meter.check()?;
    let puzzle = Puzzle::with_rules(level, rules);
    let is_small = level.shape().cell_count() <= MOST_CELLS_PRUNED;
    let puzzle = &if is_small { puzzle.without_dead_cells() } else { puzzle };
    meter.check()?;
    let (metric, start) = (optimize.metric(), puzzle.start());
    let purpose = Purpose::Cheapest(metric);
    if metric != Metric::Pushes {
        if level.interior().len() <= MOST_CELLS_FLOODED
            && let Ok(space) = WalkPushSpace::new(puzzle, metric)
        {
            return Phases { level, puzzle, space, start, purpose, optimize, meter }.run();
        }
    } else if let Ok(space) = PushSpace::new_within(puzzle, meter)? {
        let (start, purpose) = (space.start(), Purpose::Pushes);
        return Phases { level, puzzle, space, start, purpose, optimize, meter }.run();
    }
    let space = StepSpace::new(puzzle, metric);
    Phases { level, puzzle, space, start, purpose, optimize, meter }.run()
}
