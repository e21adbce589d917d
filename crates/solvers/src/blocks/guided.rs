//! Search that is guided by a model's estimates.

use puzzlekit_blocks::{Level, Metric, Move, Position, PushSpace, Puzzle, Step, StepSpace};
use puzzlekit_search::{
    BatchAStar, BatchHeuristic, Budget, Domain, Report, Search, Solution, Viewing, Weight,
};

use super::solver::replayed;

/// Solves `level` by [`BatchAStar`], for the fewest pushes or moves, whichever `metric` counts first. `heuristic` estimates that
/// count. It sees no position with a box newly on a dead cell.
///
/// For moves, and under forced pulls, a node is one step. Otherwise it is one push, and the robot is shown on the first cell
/// that it can walk to.
///
/// ```
/// use puzzlekit_blocks::{Game, Level, Metric};
/// use puzzlekit_search::{BatchHeuristic, Budget, StopReason, Weight};
/// use puzzlekit_solvers::blocks::solve_guided;
///
/// struct EmptyTargets;
///
/// impl BatchHeuristic<Level> for EmptyTargets {
///     fn estimate_all(&self, positions: &[Level]) -> Result<Vec<f64>, StopReason> {
///         Ok(positions.iter().map(|position| Game::new(position).empty_targets() as f64).collect())
///     }
/// }
///
/// let report = solve_guided(&"6#|#@$ .#|6#".parse()?, Metric::Moves, &EmptyTargets, Weight::ONE, &Budget::unlimited());
/// assert_eq!(report.into_solution()?.actions.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_guided(
    level: &Level,
    metric: Metric,
    heuristic: &impl BatchHeuristic<Level>,
    weight: Weight,
    budget: &Budget,
) -> Report<Step> {
    let puzzle = &Puzzle::new(level).without_dead_cells();
    let heuristic = &Viewing::new(heuristic, |position: &Position| {
        puzzle.to_level(position).unwrap_or_else(|| level.clone())
    });
    let counts_moves = matches!(metric, Metric::Moves | Metric::MovesThenPushes);
    let report = match PushSpace::new(puzzle) {
        _ if counts_moves => search(
            &StepSpace::new(puzzle, Metric::Moves),
            puzzle.start(),
            heuristic,
            weight,
            budget,
        ),
        Ok(space) => search(&space, space.start(), heuristic, weight, budget),
        Err(_) => search(
            &StepSpace::new(puzzle, Metric::Pushes),
            puzzle.start(),
            heuristic,
            weight,
            budget,
        ),
    };
    let in_steps = |found: Solution<Move>| {
        let plan = puzzle.plan(&puzzle.start(), &found.actions).unwrap_or_default();
        Solution::new(plan.into_steps(), found.cost, found.lower_bound)
    };
    replayed(level, &level.rules(), report.map(in_steps))
}

fn search(
    space: &impl Domain<State = Position, Action = Move>,
    start: Position,
    heuristic: &impl BatchHeuristic<Position>,
    weight: Weight,
    budget: &Budget,
) -> Report<Move> {
    BatchAStar::new(space, heuristic).with_weight(weight).solve(&start, budget)
}
