//! Quantified Boolean formulas to push-pull in three dimensions.
//!
//! The prefix is a quantifier chain. Its exit leads back to its entrance through the clauses, each
//! of which is the locks of its literals side by side. So the robot reaches the chain's overflow
//! only after it has passed the clauses under every setting of the universals.

use std::collections::{BTreeSet, HashMap};

use puzzlekit_blocks::{Plan, Rules};
use puzzlekit_gadgets::{Design, Lock, Network, Passage, Quantifier, QuantifierChain};
use puzzlekit_search::{Budget, Meter};

use crate::reduction::Steps;
use crate::route::{Routing, check_gadget_count, checked_gadget};
use crate::{Assignment, Board, Qbf, Reduction, ReductionError, Strategy};

/// No passage through a toggle is shorter.
const FEWEST_STEPS_A_PASSAGE: usize = 16;

/// A push-pull level in three dimensions that can be solved exactly when a quantified formula is
/// true. Its size is polynomial, but its solutions double with each universal variable.
///
/// ```
/// use puzzlekit_blocks::Rules;
/// use puzzlekit_reductions::{Qbf, QbfReduction, Reduction};
/// use puzzlekit_search::Budget;
///
/// // For all x there is a y that differs from it.
/// let formula: Qbf = "a 1 0\ne 2 0\n1 2 0\n-1 -2 0".parse()?;
/// let budget = Budget::unlimited();
/// let reduction = QbfReduction::new(&formula, Rules::PUKOBAN, &budget)?;
/// let strategy = formula.solve(&budget)?.expect("it is true");
/// assert_eq!(reduction.decode(&reduction.witness(&strategy, &budget)?, &budget)?, strategy);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct QbfReduction {
    formula: Qbf,
    chain: QuantifierChain,
    board: Board,
}

impl QbfReduction {
    /// Compiles `formula` for `rules`, which must be `push-K-pull-K` with K up to
    /// [`Design::MAX_TOGGLE_STRENGTH`]. Only for K = 1 does the level have thin walls.
    ///
    /// # Errors
    /// The rules are others, the level would be too large, or the budget ran out.
    pub fn new(formula: &Qbf, rules: Rules, budget: &Budget) -> Result<Self, ReductionError> {
        let meter = &mut budget.start();
        check_gadget_count(formula.matrix().clauses().map(|clause| clause.len().max(1)).sum())?;
        checked_gadget(Design::FourToggle, rules, meter)?;
        let (quantifiers, variables): (Vec<_>, Vec<_>) = formula.prefix().iter().copied().unzip();
        let places: HashMap<_, _> = variables.into_iter().zip(0..).collect();

        let (mut network, mut locks) = (Network::new(), Vec::new());
        let [exit, overflow] = network.junctions();
        let mut entrance = exit;
        for clause in formula.matrix().clauses() {
            let ends = [entrance, network.junction()];
            locks.extend(
                clause.iter().map(|it| Lock::new(places[&it.variable()], it.is_positive(), ends)),
            );
            entrance = ends[1];
        }
        let chain = QuantifierChain::add_to(
            &mut network,
            rules,
            [entrance, exit, overflow],
            &quantifiers,
            &locks,
        );
        let board =
            Board::new_within(network, [entrance, overflow], Routing::Layered, rules, meter)?;
        Ok(Self { formula: formula.clone(), chain, board })
    }
}

impl Steps<Strategy> for QbfReduction {
    fn answer_within(&self, meter: &mut Meter) -> Result<Option<Strategy>, ReductionError> {
        self.formula.solve_within(meter)
    }

    fn witness_within(
        &self,
        strategy: &Strategy,
        meter: &mut Meter,
    ) -> Result<Plan, ReductionError> {
        if !self.formula.is_won_by(strategy) {
            return Err(ReductionError::NotAnAnswer);
        }
        let (mut passages, mut before) = (Vec::<Passage>::new(), None);
        let held = meter.held_memory();
        for assignment in strategy.assignments() {
            let values =
                self.formula.prefix().iter().map(|it| assignment.holds(it.1.literal(true)));
            let values: Vec<_> = values.collect();
            passages.extend(self.chain.advance(before.as_deref(), Some(&values)));
            let mut first_lock = 0;
            for clause in self.formula.matrix().clauses() {
                let open = clause.iter().position(|&literal| assignment.holds(literal));
                passages.extend(
                    open.and_then(|it| self.chain.pass_lock(first_lock + it)).into_iter().flatten(),
                );
                first_lock += clause.len();
            }
            before = Some(values);
            meter.check()?;
            meter.hold_memory(held + 2 * size_of_val(passages.as_slice()))?;
            if passages.len() > Plan::MAX_STEPS / FEWEST_STEPS_A_PASSAGE {
                return Err(ReductionError::TOO_MANY_STEPS);
            }
        }
        passages.extend(self.chain.advance(before.as_deref(), None));
        self.board.plan_within(&passages, meter)
    }
}

impl Reduction for QbfReduction {
    type Answer = Strategy;

    fn board(&self) -> &Board {
        &self.board
    }

    /// A winning strategy, made of assignments that the robot goes through in `solution`.
    fn decode(&self, solution: &Plan, budget: &Budget) -> Result<Strategy, ReductionError> {
        let passages = self.board.passages(solution, budget)?;
        let seen = self.chain.values_at_locks(&passages).collect();
        self.strategy_among(&seen).ok_or(ReductionError::NotAnAnswer)
    }
}

impl QbfReduction {
    /// From the innermost variable out: of the branches that agree so far, an existential keeps
    /// one and a universal needs both.
    fn strategy_among(&self, seen: &BTreeSet<Vec<bool>>) -> Option<Strategy> {
        let (prefix, matrix) = (self.formula.prefix(), self.formula.matrix());
        let assignment = |values: &[bool]| {
            let mut by_variable = vec![false; matrix.variable_count()];
            prefix.iter().zip(values).for_each(|(it, &value)| by_variable[it.1.index()] = value);
            Assignment::from_iter(by_variable)
        };
        let satisfying = seen.iter().filter(|values| matrix.is_satisfied_by(&assignment(values)));
        let mut branches: Vec<Vec<&[bool]>> =
            satisfying.map(|values| vec![values.as_slice()]).collect();
        for (place, (quantifier, _)) in prefix.iter().enumerate().rev() {
            let siblings = branches.chunk_by(|a, b| a[0][..place] == b[0][..place]);
            let merge = |siblings: &[Vec<_>]| match quantifier {
                Quantifier::Exists => Some(siblings[0].clone()),
                Quantifier::ForAll => (siblings.len() == 2).then(|| siblings.concat()),
            };
            branches = siblings.filter_map(merge).collect();
        }
        Some(branches.first()?.iter().map(|values| assignment(values)).collect())
    }
}
