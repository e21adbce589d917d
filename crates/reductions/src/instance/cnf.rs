//! Formulas in conjunctive normal form.

use std::fmt;
use std::ops::Not;

/// A Boolean variable. It prints as in DIMACS, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(u32);

impl Variable {
    /// The variable with this index, from 0.
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// The index, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that holds when the variable has `value`.
    pub const fn literal(self, value: bool) -> Literal {
        Literal { variable: self, positive: value }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (u64::from(self.0) + 1).fmt(f)
    }
}

/// A variable or its negation. It prints as in DIMACS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    variable: Variable,
    positive: bool,
}

impl Literal {
    /// The variable.
    pub const fn variable(self) -> Variable {
        self.variable
    }

    /// Whether the literal holds when its variable is true.
    pub const fn is_positive(self) -> bool {
        self.positive
    }

    /// The literal that DIMACS writes as `number`; `None` for 0, and beyond ±2<sup>32</sup>.
    ///
    /// ```
    /// use puzzlekit_reductions::{Literal, Variable};
    ///
    /// assert_eq!(Literal::from_dimacs(-3), Some(Variable::new(2).literal(false)));
    /// assert_eq!(Literal::from_dimacs(-3).map(Literal::to_dimacs), Some(-3));
    /// assert_eq!(Literal::from_dimacs(0), None);
    /// ```
    pub fn from_dimacs(number: i64) -> Option<Self> {
        let index = u32::try_from(number.unsigned_abs().checked_sub(1)?).ok()?;
        Some(Variable(index).literal(number > 0))
    }

    /// The number that DIMACS writes for it.
    pub fn to_dimacs(self) -> i64 {
        let number = i64::from(self.variable.0) + 1;
        if self.positive { number } else { -number }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        self.variable.literal(!self.positive)
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}

/// A value for each variable. It prints as a list of literals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assignment(Vec<bool>);

impl Assignment {
    /// The values, by the index of their variable.
    pub fn values(&self) -> &[bool] {
        &self.0
    }

    /// Whether `literal` holds. A variable beyond the last is false.
    pub fn holds(&self, literal: Literal) -> bool {
        self.0.get(literal.variable.index()).is_some_and(|&value| value) == literal.positive
    }

    /// The literal that holds, for each variable.
    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        (0..).zip(&self.0).map(|(index, &value)| Variable(index).literal(value))
    }
}

impl FromIterator<bool> for Assignment {
    fn from_iter<I: IntoIterator<Item = bool>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.literals().map(|literal| literal.to_string())).join(" "))
    }
}

/// A conjunction of clauses, each a disjunction of any number of literals. It reads and prints
/// as DIMACS CNF.
///
/// ```
/// use puzzlekit_reductions::Cnf;
///
/// let formula: Cnf = "p cnf 2 2\n1 2 0\n-1 0".parse()?;
/// assert_eq!((formula.variable_count(), formula.clauses().len()), (2, 2));
/// assert!(formula.is_satisfied_by(&[false, true].into_iter().collect()));
/// # Ok::<(), puzzlekit_reductions::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cnf {
    variable_count: usize,
    clauses: Vec<Vec<Literal>>,
}

impl Cnf {
    /// The formula with these clauses, over `variable_count` variables or as many as they name.
    pub fn new(variable_count: usize, clauses: Vec<Vec<Literal>>) -> Self {
        let named = clauses.iter().flatten().map(|literal| literal.variable.index() + 1);
        Self { variable_count: named.fold(variable_count, usize::max), clauses }
    }

    /// The number of variables, unused ones included.
    pub fn variable_count(&self) -> usize {
        self.variable_count
    }

    /// The clauses, as they were given.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Literal]> + Clone {
        self.clauses.iter().map(Vec::as_slice)
    }

    /// Whether every clause has a literal that holds.
    pub fn is_satisfied_by(&self, assignment: &Assignment) -> bool {
        self.clauses().all(|clause| clause.iter().any(|&literal| assignment.holds(literal)))
    }

    /// Prints the header, then `prefix`, then the clauses.
    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, prefix: &str) -> fmt::Result {
        write!(f, "p cnf {} {}\n{prefix}", self.variable_count, self.clauses.len())?;
        self.clauses().try_for_each(|clause| {
            clause.iter().try_for_each(|literal| write!(f, "{literal} "))?;
            writeln!(f, "0")
        })
    }
}

impl fmt::Display for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, "")
    }
}
