//! Circuits of bounded two-player constraint logic.

use super::Cnf;
use crate::ReductionError;

/// The most inputs of all a circuit's gates together.
pub(crate) const MOST_WIRES: usize = 2000;
/// What of a formula becomes the inputs of gates.
pub(crate) const FORMULA_PARTS: &str = "literals and clauses together";

/// The number of a signal. Each is defined by earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signal(pub(crate) usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Variable,
    And(Vec<Signal>),
    Or(Vec<Signal>),
    /// A CHOICE as a whole, which only its outputs may use.
    Choice(Signal),
    /// One output of a choice.
    Branch(Signal),
}

/// Variables, gates over them, and a goal.
///
/// In its text, each line defines names from earlier ones, and `#` starts a comment. A name may be
/// used any number of times. A positive formula in DIMACS form is read as its circuit.
///
/// | Line | Meaning |
/// |---|---|
/// | `variables a b c` | On if Blue claims them |
/// | `x = and a b c` | On if all inputs are |
/// | `x = or a b c` | On if any input is |
/// | `x y = choice a` | If the input is on, one output of Blue's choosing is |
/// | `x y = split a` | If the input is on, all outputs are |
/// | `goal x` | What Blue needs |
///
/// ```
/// use puzzlekit_reductions::Circuit;
///
/// let formula = Circuit::from_bytes(b"p cnf 3 2\n1 2 0\n2 3 0\n")?;
/// let text = "variables a b c\n x = or a b\n y = or b c\n z = and x y\n goal z";
/// assert_eq!(formula, text.parse()?);
/// # Ok::<(), puzzlekit_reductions::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Circuit {
    pub(crate) sources: Vec<Source>,
    pub(crate) goal: Signal,
}

impl Circuit {
    /// The circuit of a positive formula, in whose game Blue needs a variable of every clause.
    ///
    /// # Errors
    /// If a literal is negative, or there are more than 2,000 literals and clauses together.
    pub fn from_cnf(cnf: &Cnf) -> Result<Self, ReductionError> {
        if let Some(&literal) = cnf.clauses().flatten().find(|literal| !literal.is_positive()) {
            return Err(ReductionError::NotPositive(literal));
        }
        let parts = cnf.clauses().map(|clause| clause.len() + 1).sum();
        ReductionError::at_most(MOST_WIRES, parts, FORMULA_PARTS)?;
        // There are no constants, but Blue gets one given variable, and never two.
        if cnf.clauses().any(<[_]>::is_empty) {
            let both = Source::And(vec![Signal(0), Signal(1)]);
            let sources = vec![Source::Variable, Source::Variable, both];
            return Ok(Self { sources, goal: Signal(2) });
        } else if parts == 0 {
            return Ok(Self { sources: vec![Source::Variable], goal: Signal(0) });
        }
        let mut used: Vec<_> = cnf.clauses().flatten().map(|l| l.variable().index()).collect();
        used.sort_unstable();
        used.dedup();
        let mut sources = vec![Source::Variable; used.len()];
        for clause in cnf.clauses() {
            let place = |index| Signal(used.partition_point(|&other| other < index));
            let inputs = clause.iter().map(|literal| place(literal.variable().index()));
            sources.push(Source::Or(inputs.collect()));
        }
        sources.push(Source::And((used.len()..sources.len()).map(Signal).collect()));
        Ok(Self { goal: Signal(sources.len() - 1), sources })
    }
}

impl Source {
    pub(crate) fn inputs(&self) -> &[Signal] {
        match self {
            Self::Variable => &[],
            Self::And(inputs) | Self::Or(inputs) => inputs,
            Self::Choice(input) | Self::Branch(input) => std::slice::from_ref(input),
        }
    }
}
