//! What the reductions to block puzzles have in common.

use puzzlekit_blocks::Plan;
use puzzlekit_search::{Budget, Meter};

use crate::{Board, ReductionError};

/// An instance of a problem, compiled into a level that can be solved exactly when the instance is
/// a yes. Answers and solutions can be turned into each other. Only this crate can implement it.
///
/// ```
/// use puzzlekit_reductions::{ColoringReduction, Graph, Reduction};
/// use puzzlekit_search::Budget;
///
/// let (edge, budget) = ("e 1 2".parse::<Graph>()?, Budget::unlimited());
/// let reduction = ColoringReduction::new(&edge, "pull-1".parse()?, &budget)?;
/// let (coloring, solution) = reduction.solve(&budget)?.expect("three colours are enough");
/// assert_eq!(reduction.decode(&solution, &budget)?, coloring);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Reduction: Steps<<Self as Reduction>::Answer> {
    /// What shows an instance to be a yes: an assignment, a strategy or a colouring.
    type Answer;

    /// The level and its network.
    fn board(&self) -> &Board;

    /// An answer that is found without the level, or `None` if the instance is a no.
    ///
    /// # Errors
    /// The instance is too large, or the budget ran out.
    fn answer(&self, budget: &Budget) -> Result<Option<Self::Answer>, ReductionError> {
        self.answer_within(&mut budget.start())
    }

    /// The solution that stands for `answer`. It has been replayed on the level.
    ///
    /// # Errors
    /// The answer is wrong, the solution would have more than [`Plan::MAX_STEPS`] steps, or the
    /// budget ran out.
    fn witness(&self, answer: &Self::Answer, budget: &Budget) -> Result<Plan, ReductionError> {
        self.witness_within(answer, &mut budget.start())
    }

    /// The answer that any `solution` of the level stands for. It has been checked.
    ///
    /// # Errors
    /// The plan does not solve the level, or the budget ran out.
    fn decode(&self, solution: &Plan, budget: &Budget) -> Result<Self::Answer, ReductionError>;

    /// An [`answer`](Self::answer) and its [`witness`](Self::witness), if the instance is a yes.
    ///
    /// # Errors
    /// As for those two.
    fn solve(&self, budget: &Budget) -> Result<Option<(Self::Answer, Plan)>, ReductionError> {
        let meter = &mut budget.start();
        let Some(answer) = self.answer_within(meter)? else { return Ok(None) };
        let solution = self.witness_within(&answer, meter)?;
        Ok(Some((answer, solution)))
    }
}

/// The steps of [`Reduction::solve`], which share one budget. It is not exported.
pub trait Steps<A> {
    fn answer_within(&self, meter: &mut Meter) -> Result<Option<A>, ReductionError>;

    fn witness_within(&self, answer: &A, meter: &mut Meter) -> Result<Plan, ReductionError>;
}
