//! Satisfiability to push-pull.
//!
//! Each occurrence of a literal is a Set-Verify. A variable is two hallways side by side, each
//! through the S tunnels of one literal, and a clause is its V tunnels side by side. The way to the
//! exit leads through all variables and then all clauses. The robot can get back to the start of a
//! variable only by unsetting the hallway that it took, so no two opposite literals are ever set.

mod matrix;
mod roles;

use puzzlekit_blocks::{Plan, Rules};
use puzzlekit_gadgets::{Design, Network, Visit};
use puzzlekit_search::{Budget, Meter};

use crate::reduction::Steps;
use crate::route::{Planarized, Routing, check_gadget_count, checked_gadget, floorplans};
use crate::{Assignment, Board, Cnf, Dimensions, Reduction, ReductionError, Variable};
use matrix::Matrix;
use roles::Roles;

/// With more literals, one test of planarity would hold up a time limit.
const MOST_SEARCHED_LITERALS: usize = 5_000;

const SET: Visit = Visit::between(0, 1);
const VERIFY: Visit = Visit::between(2, 3);

/// A push-pull level that can be solved exactly when a formula can be satisfied. In two dimensions
/// it has thin walls and crossovers; in three it has neither.
///
/// ```
/// use puzzlekit_blocks::Rules;
/// use puzzlekit_reductions::{Dimensions, Reduction, SatReduction};
/// use puzzlekit_search::Budget;
///
/// let (formula, budget) = ("1 0  -1 0".parse()?, Budget::unlimited());
/// let reduction = SatReduction::new(&formula, Dimensions::Three, Rules::PUKOBAN, &budget)?;
/// assert_eq!(reduction.board().level().shape().layers(), 3);
/// assert_eq!(reduction.solve(&budget)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SatReduction {
    formula: Cnf,
    roles: Roles,
    crossed: Option<Planarized>,
    board: Board,
}

impl SatReduction {
    /// Compiles `formula` for `rules`, which must be `push-K-pull-L`.
    ///
    /// # Errors
    /// The rules are others, the level would be too large, or the budget ran out.
    pub fn new(
        formula: &Cnf,
        dimensions: Dimensions,
        rules: Rules,
        budget: &Budget,
    ) -> Result<Self, ReductionError> {
        let meter = &mut budget.start();
        let literals = literal_count(formula)?;
        if dimensions == Dimensions::Two && literals > MOST_SEARCHED_LITERALS {
            return Self::matrix_within(formula, rules, meter);
        }
        match Self::routed(formula, dimensions, rules, meter) {
            Err(ReductionError::TooLarge { .. }) if dimensions == Dimensions::Two => {
                meter.hold_memory(0)?;
                Self::matrix_within(formula, rules, meter)
            }
            routed => routed,
        }
    }

    /// Compiles `formula` in two dimensions as a matrix, with a row for each literal and a column for each clause. It has more
    /// crossovers than a search would place, but a size that is known beforehand. [`new`](Self::new) falls back on it.
    ///
    /// ```
    /// use puzzlekit_blocks::Rules;
    /// use puzzlekit_reductions::{Reduction, SatReduction};
    /// use puzzlekit_search::Budget;
    ///
    /// let reduction = SatReduction::as_matrix(&"1 2 0  -1 0".parse()?, Rules::PUKOBAN, &Budget::unlimited())?;
    /// assert!(reduction.solve(&Budget::unlimited())?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for `new`.
    pub fn as_matrix(formula: &Cnf, rules: Rules, budget: &Budget) -> Result<Self, ReductionError> {
        literal_count(formula)?;
        Self::matrix_within(formula, rules, &mut budget.start())
    }

    fn routed(
        formula: &Cnf,
        dimensions: Dimensions,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Self, ReductionError> {
        let is_flat = dimensions == Dimensions::Two;
        let design = if is_flat { Design::SetVerify } else { Design::SetVerify3d };
        let mut network = Network::new();
        let (roles, ends) =
            Roles::add_to(&mut network, formula, &checked_gadget(design, rules, meter)?);
        let mut crossed = None;
        if is_flat {
            let crossover = checked_gadget(Design::TwoUseCrossover, rules, meter)?;
            let (planar, leads) = Planarized::new(&network, ends, &crossover, meter)?;
            (network, crossed) = (planar, Some(leads));
        }
        let board = Board::new_within(network, ends, Routing::of(dimensions), rules, meter)?;
        Ok(Self { formula: formula.clone(), roles, crossed, board })
    }

    fn matrix_within(
        formula: &Cnf,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Self, ReductionError> {
        let (set_verify, crossover) = (
            checked_gadget(Design::SetVerify, rules, meter)?,
            checked_gadget(Design::TwoUseCrossover, rules, meter)?,
        );
        let mut uncrossed = Network::new();
        let (roles, _) = Roles::add_to(&mut uncrossed, formula, &set_verify);
        let Matrix { network, placement, ends, roles, crossed } =
            Matrix::new(roles, uncrossed.parts().len(), &set_verify, &crossover)?;
        let floorplans = [(&crossover, &floorplans::CROSSOVER)];
        let board = Board::new_within(
            network,
            ends,
            Routing::Placed(&placement, &floorplans),
            rules,
            meter,
        )?;
        Ok(Self { formula: formula.clone(), roles, crossed: Some(crossed), board })
    }
}

/// An empty clause counts as one. Fails if they are too many.
fn literal_count(formula: &Cnf) -> Result<usize, ReductionError> {
    let literals = formula.clauses().map(|clause| clause.len().max(1)).sum();
    check_gadget_count(literals).map(|()| literals)
}

impl Steps<Assignment> for SatReduction {
    fn answer_within(&self, meter: &mut Meter) -> Result<Option<Assignment>, ReductionError> {
        self.formula.solve_within(meter)
    }

    fn witness_within(
        &self,
        assignment: &Assignment,
        meter: &mut Meter,
    ) -> Result<Plan, ReductionError> {
        let mut passages = Vec::new();
        for (variable, hallways) in &self.roles.hallways {
            let hallway = &hallways[usize::from(assignment.holds(variable.literal(true)))];
            passages.extend(hallway.iter().map(|part| part.passage(SET)));
        }
        for clause in &self.roles.clauses {
            let true_literal = clause.iter().find(|&&(literal, _)| assignment.holds(literal));
            passages.push(true_literal.ok_or(ReductionError::NotAnAnswer)?.1.passage(VERIFY));
        }
        if let Some(crossed) = &self.crossed {
            passages = crossed.passages(&passages);
        }
        self.board.plan_within(&passages, meter)
    }
}

impl Reduction for SatReduction {
    type Answer = Assignment;

    fn board(&self) -> &Board {
        &self.board
    }

    /// The satisfying assignment that any `solution` of the level ends with. A variable that does
    /// not occur is false.
    fn decode(&self, solution: &Plan, budget: &Budget) -> Result<Assignment, ReductionError> {
        let mut is_set = vec![false; self.board.network().parts().len()];
        for passage in self.board.passages(solution, budget)? {
            if passage.visit == SET || passage.visit == SET.reversed() {
                is_set[passage.part.index()] = passage.visit == SET;
            }
        }
        let value = |index| {
            let hallways = self.roles.hallways.get(&Variable::new(index));
            hallways.is_some_and(|[_, positive]| is_set[positive[0].index()])
        };
        let assignment = (0..self.formula.variable_count() as u32).map(value).collect();
        Some(assignment)
            .filter(|it| self.formula.is_satisfied_by(it))
            .ok_or(ReductionError::NotAnAnswer)
    }
}
