//! Seeded instances, their answers by brute force, and the comparison of a reduction with those.

use std::fmt::{Debug, Display};

use puzzlekit_blocks::{Level, Plan, Rules};
use puzzlekit_gadgets::{NetworkSpace, Passage};
use puzzlekit_reductions::{
    Assignment, Cnf, Color, Coloring, ColoringReduction, Dimensions, Graph, Qbf, QbfReduction,
    Quantifier, Reduction, ReductionError, SatReduction, Variable, Vertex,
};
use puzzlekit_search::{Bfs, Budget, Outcome, Rng, Search};

pub(crate) fn random_cnf(rng: &mut Rng, variables: usize, clauses: usize) -> Cnf {
    let clause = |_| {
        let length = [1, 1, 2, 2, 3][rng.below(5)];
        let literal = |_| Variable::new(rng.below(variables) as u32).literal(rng.below(2) == 0);
        (0..length).map(literal).collect()
    };
    Cnf::new(variables, (0..clauses).map(clause).collect())
}

pub(crate) fn satisfying(formula: &Cnf) -> Option<Assignment> {
    let count = formula.variable_count();
    let mut all = (0..1 << count).map(|bits| (0..count).map(|bit| bits >> bit & 1 == 1).collect());
    all.find(|assignment| formula.is_satisfied_by(assignment))
}

fn is_true(matrix: &Cnf, prefix: &[(Quantifier, Variable)], values: &mut [bool]) -> bool {
    let Some((&(quantifier, variable), rest)) = prefix.split_first() else {
        return matrix.is_satisfied_by(&values.iter().copied().collect());
    };
    let [low, high] = [false, true].map(|value| {
        values[variable.index()] = value;
        is_true(matrix, rest, values)
    });
    if quantifier == Quantifier::Exists { low || high } else { low && high }
}

pub(crate) fn proper_coloring(graph: &Graph) -> Option<Coloring> {
    let count = graph.vertex_count() as u32;
    let coloring = |code| (0..count).map(|at| Color::ALL[code / 3_usize.pow(at) % 3]).collect();
    (0..3_usize.pow(count)).map(coloring).find(|coloring| graph.is_colored_by(coloring))
}

/// A way through `space`, or `None` if it is proved that there is none.
pub(crate) fn way_through(space: &NetworkSpace<'_>) -> Option<Vec<Passage>> {
    let report = Bfs::new(space).solve(&space.start(), &Budget::unlimited());
    assert!(report.solution().is_some() || report.outcome == Outcome::Unsolvable);
    report.solution().map(|solution| space.route(&solution.actions).unwrap())
}

/// Asserts that the network is solvable exactly when there is an `answer`; that the answer's
/// witness solves the level as it is printed; and that solutions decode to right answers.
pub(crate) fn assert_faithful<R: Reduction<Answer: Debug + PartialEq>>(
    instance: &impl Display,
    reduction: &R,
    answer: Option<R::Answer>,
    is_right: impl Fn(&R::Answer) -> bool,
) -> bool {
    let (board, budget) = (reduction.board(), Budget::unlimited());
    let way = way_through(&board.space(&budget).unwrap());
    assert_eq!(way.is_some(), answer.is_some(), "{instance}");
    let found = reduction.answer(&budget).unwrap();
    assert_eq!(found.as_ref().map(&is_right), answer.as_ref().map(|_| true), "{instance}");
    let (Some(way), Some(answer)) = (way, answer) else { return false };

    let printed: Level = board.level().to_string().parse().unwrap();
    for solution in [reduction.witness(&answer, &budget), board.plan(&way, &budget)] {
        let solution: Plan = solution.unwrap();
        assert!(printed.verify(&solution).is_ok(), "{instance}");
        assert!(is_right(&reduction.decode(&solution, &budget).unwrap()), "{instance}");
    }
    true
}

pub(crate) fn check_sat(formula: &Cnf, dimensions: Dimensions, rules: Rules) -> bool {
    let reduction = SatReduction::new(formula, dimensions, rules, &Budget::unlimited());
    let reduction = reduction.unwrap_or_else(|error| panic!("{error}\n{formula}"));
    let level = reduction.board().level();
    match dimensions {
        Dimensions::Two => assert_eq!(level.shape().layers(), 1),
        Dimensions::Three => assert_eq!(level.floor().thin_walls().count(), 0),
    }
    assert_faithful(formula, &reduction, satisfying(formula), |it| formula.is_satisfied_by(it))
}

pub(crate) fn check_qbf(formula: &Qbf, rules: Rules) -> bool {
    let (matrix, budget) = (formula.matrix(), Budget::unlimited());
    let reduction = QbfReduction::new(formula, rules, &budget);
    let reduction = reduction.unwrap_or_else(|error| panic!("{error}\n{formula}"));
    let holds = is_true(matrix, formula.prefix(), &mut vec![false; matrix.variable_count()]);
    let strategy = holds.then(|| formula.solve(&budget).unwrap().unwrap());
    assert_faithful(formula, &reduction, strategy, |it| formula.is_won_by(it))
}

/// `None` if the graph is refused as not planar.
pub(crate) fn check_graph(graph: &Graph, rules: Rules) -> Option<bool> {
    let reduction = match ColoringReduction::new(graph, rules, &Budget::unlimited()) {
        Err(ReductionError::NotPlanar) => return None,
        other => other.unwrap_or_else(|error| panic!("{error}\n{graph}")),
    };
    let level = reduction.board().level();
    assert_eq!((level.shape().layers(), level.floor().thin_walls().count()), (1, 0));
    Some(assert_faithful(graph, &reduction, proper_coloring(graph), |it| graph.is_colored_by(it)))
}

/// Checks `count` seeded instances, of which a quarter at least must have either answer.
fn check_seeded(
    name: &str,
    count: usize,
    rules: &[&str],
    mut check: impl FnMut(&mut Rng, Rules) -> Option<bool>,
) {
    let answers = (0..).filter_map(|seed| {
        check(&mut Rng::new(name, seed as u64), rules[seed % rules.len()].parse().unwrap())
    });
    let yes = answers.take(count).filter(|&answer| answer).count();
    println!("{name}: {yes} yes, {} no", count - yes);
    assert!(yes.min(count - yes) >= count / 4, "{name}: {yes} of {count} are a yes");
}

const PUSH_PULL: &[&str] = &["push-pull", "push-2-pull-1", "push-pull", "push-*-pull-*"];

pub(crate) fn seeded_sat_in_two_dimensions(count: usize) {
    check_seeded("sat 2d", count, PUSH_PULL, |rng, rules| {
        let (variables, clauses) = (2 + rng.below(2), 3 + rng.below(4));
        Some(check_sat(&random_cnf(rng, variables, clauses), Dimensions::Two, rules))
    });
}

pub(crate) fn seeded_sat_in_three_dimensions(count: usize) {
    check_seeded("sat 3d", count, PUSH_PULL, |rng, rules| {
        let (variables, clauses) = (2 + rng.below(3), 4 + rng.below(5));
        Some(check_sat(&random_cnf(rng, variables, clauses), Dimensions::Three, rules))
    });
}

pub(crate) fn seeded_qbf(count: usize) {
    check_seeded("qbf", count, &["push-pull", "push-pull", "push-2-pull-2"], |rng, rules| {
        let (variables, clauses) = (2 + rng.below(3), 1 + rng.below(3));
        let mut prefix = Vec::from_iter((0..variables as u32).map(|index| {
            ([Quantifier::Exists, Quantifier::ForAll][rng.below(2)], Variable::new(index))
        }));
        rng.shuffle(&mut prefix);
        // With longer clauses, the order of the quantifiers decides more often.
        let clause = |_| {
            let skipped = rng.below(variables);
            let chosen =
                (0..variables).cycle().skip(skipped).take(2 + rng.below(variables - 1) / 2);
            chosen.map(|index| Variable::new(index as u32).literal(rng.below(2) == 0)).collect()
        };
        let matrix = Cnf::new(variables, (0..=clauses).map(clause).collect());
        Some(check_qbf(&Qbf::new(&prefix, matrix), rules))
    });
}

pub(crate) fn seeded_graphs(name: &str, count: usize) {
    let rules = ["1", "2", "*"].map(|strength| format!("{name}-{strength}"));
    let mut is_planted = [true, false, false, false].into_iter().cycle();
    check_seeded(name, count, &rules.each_ref().map(String::as_str), |rng, rules| {
        let (vertices, percent) = [(4, 70), (4, 85), (5, 50), (5, 65), (6, 25)][rng.below(5)];
        // Few small graphs need a fourth colour, so some get four vertices that are all joined.
        let joined = if is_planted.next()? { 4 } else { 0 };
        let mut names = Vec::from_iter((0..vertices as u32).map(Vertex::new));
        rng.shuffle(&mut names);
        let pairs = (0..vertices).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges = pairs.filter(|&(a, _)| a < joined || rng.below(100) < percent);
        check_graph(&Graph::new(0, edges.map(|(a, b)| (names[a], names[b]))), rules)
    });
}
