//! What a search can add to the replay of an answer.

use puzzlekit_blocks::{Attempt, Metric, Optimize};
use puzzlekit_search::Budget;

use super::solver::BlockSolver;

/// The nodes of a quick grade, which take about as long as reading the answer.
const QUICK_NODES: u64 = 32;
/// A quick grade leaves larger levels alone: setting a search up would take longer than the replay.
const MOST_CELLS: usize = 2_500;

/// Whether an [`Attempt`] ends in a lost position, and how far it is from the optimum. What is not proved is `None`.
///
/// ```
/// use puzzlekit_blocks::AnswerReader;
/// use puzzlekit_search::Budget;
/// use puzzlekit_solvers::blocks::Grade;
///
/// let level = "#######\n#@$ . #\n#######".parse()?;
/// let grade = |answer| AnswerReader::new().play(&level, answer).map(|played| Grade::with_optimum(&played, &Budget::unlimited()));
/// assert_eq!(grade("RRR")?.lost, Some(true));
/// assert_eq!(grade("RlrR")?.excess_moves, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Grade {
    /// Whether the position at the end can no longer be solved.
    pub lost: Option<bool>,
    /// The fewest moves that solve the level.
    pub fewest_moves: Option<u64>,
    /// The fewest pushes that solve it.
    pub fewest_pushes: Option<u64>,
    /// The legal steps beyond the fewest, if the answer is a solution.
    pub excess_moves: Option<u64>,
    /// The same for its pushes.
    pub excess_pushes: Option<u64>,
}

impl Grade {
    /// Only whether it is lost, and only where a glance tells: dead cells, frozen boxes and a search of 32 nodes.
    pub fn quick(attempt: &Attempt, budget: &Budget) -> Self {
        if attempt.ends_solved() || attempt.level().interior().len() <= MOST_CELLS {
            return Self::with_search(attempt, budget.start().phase(QUICK_NODES).budget());
        }
        Self::default()
    }

    /// Only whether it is lost, by a search with all of `budget`.
    pub fn with_search(attempt: &Attempt, budget: &Budget) -> Self {
        let is_solvable = || BlockSolver::new(&attempt.end()).is_solvable(budget).ok();
        let is_solvable = attempt.ends_solved().then_some(true).or_else(is_solvable);
        Self { lost: is_solvable.map(|is_solvable| !is_solvable), ..Self::default() }
    }

    /// All of it. The three searches share `budget`.
    pub fn with_optimum(attempt: &Attempt, budget: &Budget) -> Self {
        let (lost, solution) =
            (Self::with_search(attempt, &budget.clone().share(3)).lost, attempt.solution().ok());
        let [(fewest_moves, excess_moves), (fewest_pushes, excess_pushes)] =
            [Metric::Moves, Metric::Pushes].map(|metric| {
                let solver =
                    BlockSolver::new(attempt.level()).with_optimize(Optimize::from(metric));
                let report = solver.solve(&budget.clone().share(3));
                let fewest =
                    report.solution().filter(|best| best.is_optimal()).map(|best| best.cost.get());
                (
                    fewest,
                    solution
                        .as_ref()
                        .zip(fewest)
                        .map(|(plan, fewest)| metric.cost_of(plan).get() - fewest),
                )
            });
        Self { lost, fewest_moves, fewest_pushes, excess_moves, excess_pushes }
    }
}
