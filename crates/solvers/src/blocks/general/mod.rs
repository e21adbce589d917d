//! The solver for any rules: a space, a bound and an algorithm, picked for the cost asked for.

mod bound;
mod guide;
mod phases;
mod single;

use puzzlekit_blocks::{
    Level, Metric, Plan, PushSpace, Puzzle, RuleSet, Step, StepSpace, WalkPushSpace,
};
use puzzlekit_search::{Budget, Meter, Outcome, Report, Solution};

use super::Optimize;
use guide::Aim;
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
    let solved = |plan: Plan, bound| {
        let cost = metric.first_count(metric.cost_of(&plan));
        Outcome::Solved(Solution::new(plan.into_steps(), cost, bound))
    };
    let answer = search(level, rules, optimize, &mut meter);
    meter.report(
        answer
            .map(|plan| plan.map_or(Outcome::Unsolvable, |plan| solved(plan, meter.lower_bound()))),
    )
}

/// The lower bound of `meter` is in the count that comes first.
fn search(level: &Level, rules: impl RuleSet, optimize: Optimize, meter: &mut Meter) -> Answer {
    if level.stranded().is_some() {
        return Ok(None);
    }
    meter.claim_memory(Puzzle::table_bytes(level.layout()))?;
    meter.check()?;
    let puzzle = Puzzle::with_rules(level, rules);
    let is_small = level.shape().cell_count() <= MOST_CELLS_PRUNED;
    let puzzle = &if is_small { puzzle.without_dead_cells() } else { puzzle };
    meter.check()?;
    let (metric, start) = (optimize.metric(), puzzle.start());
    let aim = Aim::Cheapest(metric);
    if metric != Metric::Pushes {
        if level.interior().len() <= MOST_CELLS_FLOODED
            && let Ok(space) = WalkPushSpace::new(puzzle, metric)
        {
            return Phases { level, puzzle, space, start, aim, optimize, meter }.run();
        }
    } else if let Ok(space) = PushSpace::new_within(puzzle, meter)? {
        let (start, aim) = (space.start(), Aim::Pushes);
        return Phases { level, puzzle, space, start, aim, optimize, meter }.run();
    }
    let space = StepSpace::new(puzzle, metric);
    Phases { level, puzzle, space, start, aim, optimize, meter }.run()
}
