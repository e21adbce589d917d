//! Formulas that are laid out as a matrix.

use puzzlekit_blocks::Rules;
use puzzlekit_reductions::{Cnf, Dimensions, Reduction, SatReduction, Variable};
use puzzlekit_search::{Budget, Rng};

use crate::instances::{assert_faithful, random_cnf, satisfying};

#[test]
fn a_matrix_can_be_solved_exactly_when_its_formula_can_be_satisfied() {
    let edge_cases =
        ["p cnf 0 0", "0", "1 0  0", "1 -1 0", "p cnf 3 1\n2 0"].map(|text| text.parse().unwrap());
    let seeded = (0..40).map(|seed| {
        random_cnf(&mut Rng::new("matrix", seed), 1 + seed as usize % 3, 2 + seed as usize % 5)
    });
    let mut answers = [0; 2];
    for (formula, rules) in edge_cases
        .into_iter()
        .chain(seeded)
        .zip(["push-pull", "push-2-pull-1", "push-*-pull-*"].into_iter().cycle())
    {
        let reduction =
            SatReduction::as_matrix(&formula, rules.parse().unwrap(), &Budget::unlimited());
        let reduction = reduction.unwrap_or_else(|error| panic!("{error}\n{formula}"));
        answers[usize::from(assert_faithful(
            &formula,
            &reduction,
            satisfying(&formula),
            |it| formula.is_satisfied_by(it),
        ))] += 1;
    }
    assert!(answers.iter().all(|&count| count >= 5), "{answers:?}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn slow_twenty_variables_and_91_clauses_fit_even_if_each_spans_all_rows() {
    let clause = |index: u32| {
        [(0, false), (1 + index % 18, index % 5 < 2), (19, true)]
            .map(|(variable, sign)| Variable::new(variable).literal(sign))
            .into()
    };
    let (formula, budget) = (Cnf::new(20, (0..91).map(clause).collect()), &Budget::unlimited());
    let reduction = SatReduction::new(&formula, Dimensions::Two, Rules::PUKOBAN, budget).unwrap();
    let shape = reduction.board().level().shape();
    assert!(shape.width() <= 90 * 91 + 20 && shape.height() <= 60 * 20 + 20, "{shape:?}");
    let (_, solution) = reduction.solve(budget).unwrap().unwrap();
    assert!(formula.is_satisfied_by(&reduction.decode(&solution, budget).unwrap()));
}
