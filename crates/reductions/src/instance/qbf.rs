//! Quantified Boolean formulas in prenex form.

use std::collections::BTreeSet;
use std::fmt;

use puzzlekit_gadgets::Quantifier;

use super::{Assignment, Cnf, Variable};

/// How the existential variables answer the universal ones: a whole assignment for each setting of
/// the universals. These count up from all false, with the innermost as the lowest bit. It prints
/// as one assignment a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Strategy(Vec<Assignment>);

impl Strategy {
    /// The assignments, in the order of counting.
    pub fn assignments(&self) -> &[Assignment] {
        &self.0
    }
}

impl FromIterator<Assignment> for Strategy {
    fn from_iter<I: IntoIterator<Item = Assignment>>(assignments: I) -> Self {
        Self(assignments.into_iter().collect())
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Assignment::to_string)).join("\n"))
    }
}

/// A formula under a prefix of quantifiers. It reads and prints as QDIMACS.
///
/// ```
/// use puzzlekit_reductions::{Qbf, Quantifier, Variable};
///
/// let formula: Qbf = "p cnf 2 1\na 1 0\n1 2 0".parse()?;
/// assert_eq!(formula.prefix()[0], (Quantifier::Exists, Variable::new(1)));
/// # Ok::<(), puzzlekit_reductions::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qbf {
    prefix: Vec<(Quantifier, Variable)>,
    matrix: Cnf,
}

impl Qbf {
    /// `matrix` under `prefix`, outermost first. As in QDIMACS, a variable that occurs but is not
    /// quantified is existential and outermost. Of two quantifiers for a variable the inner holds,
    /// and those of variables that do not occur are dropped.
    pub fn new(prefix: &[(Quantifier, Variable)], matrix: Cnf) -> Self {
        let mut unbound = BTreeSet::from_iter(matrix.clauses().flatten().map(|it| it.variable()));
        let mut prefix =
            Vec::from_iter(prefix.iter().rev().copied().filter(|q| unbound.remove(&q.1)));
        prefix.extend(unbound.into_iter().rev().map(|variable| (Quantifier::Exists, variable)));
        prefix.reverse();
        Self { prefix, matrix }
    }

    /// The quantifiers, outermost first: exactly one for each variable that occurs.
    pub fn prefix(&self) -> &[(Quantifier, Variable)] {
        &self.prefix
    }

    /// The formula under the quantifiers.
    pub fn matrix(&self) -> &Cnf {
        &self.matrix
    }

    /// Whether `strategy` satisfies the matrix for every setting of the universals, and lets no
    /// existential depend on a universal inside it.
    pub fn is_won_by(&self, strategy: &Strategy) -> bool {
        let rows = strategy.assignments();
        let obeys = |(quantifier, variable, run): (Quantifier, Variable, usize)| {
            let value = |row: usize| rows[row].holds(variable.literal(true));
            (0..rows.len()).all(|row| match quantifier {
                Quantifier::Exists => value(row) == value(row - row % run),
                Quantifier::ForAll => value(row) == (row / run % 2 == 1),
            })
        };
        self.setting_count() == Some(rows.len())
            && self.runs().all(obeys)
            && rows.iter().all(|row| self.matrix.is_satisfied_by(row))
    }

    /// The number of ways to set the universals, unless that overflows.
    pub(crate) fn setting_count(&self) -> Option<usize> {
        let mut universals = self.prefix.iter().filter(|it| it.0 == Quantifier::ForAll);
        universals.try_fold(1_usize, |count, _| count.checked_mul(2))
    }

    /// The prefix, innermost first, with the number of settings in a row for which each variable
    /// keeps its value.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Quantifier, Variable, usize)> {
        self.prefix.iter().rev().scan(1_usize, |run, &(quantifier, variable)| {
            let own = *run;
            *run = run.saturating_mul(if quantifier == Quantifier::ForAll { 2 } else { 1 });
            Some((quantifier, variable, own))
        })
    }
}

impl fmt::Display for Qbf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |block: &[(Quantifier, Variable)]| {
            let letter = if block[0].0 == Quantifier::Exists { 'e' } else { 'a' };
            let variables: String = block.iter().map(|(_, v)| format!(" {v}")).collect();
            format!("{letter}{variables} 0\n")
        };
        self.matrix.write(f, &String::from_iter(self.prefix.chunk_by(|a, b| a.0 == b.0).map(line)))
    }
}
