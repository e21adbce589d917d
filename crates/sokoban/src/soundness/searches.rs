//! Whole searches of a level.

use puzzlekit_blocks::{Metric, Optimize};
use puzzlekit_search::{
    AStar, BaeStar, BidirectionalBfs, Budget, Cost, Outcome, Pruned, Search, Zero,
};

use super::case::Case;
use crate::bound::{ConflictBound, MatchingBound, NearestBound};
use crate::domain::{BoxDomain, MacroMove, SingleMoves};
use crate::knowledge::Knowledge;
use crate::pruning::{PiCorrals, Tunnels};
use crate::solver::{
    AnySolution, Extensions, FessStrategy, FewestPushes, Meetings, Method, Opening, Proof,
};
use crate::{Bound, Solver, Technique};

const METRICS: [Metric; 4] =
    [Metric::Pushes, Metric::Moves, Metric::PushesThenMoves, Metric::MovesThenPushes];

fn pushes_of<const W: usize>(knowledge: &Knowledge<W>, moves: &[MacroMove]) -> Cost {
    Metric::Pushes.cost_of(&knowledge.plan(moves).unwrap())
}

/// Each search by itself, since together the first would decide every small level.
pub(super) fn check_each_search<const W: usize>(case: &Case<W>, pushes: Cost) {
    let extensions = &Extensions::default();
    for &method in Method::ALL {
        let (knowledge, meter) = (&case.knowledge(), &mut Budget::unlimited().start());
        // Turns of a few nodes make the two ends stop on their bound, not for want of states.
        let shortest_turn =
            if method == Method::BothWays || case.seed.is_multiple_of(5) { 1 } else { 125 };
        let search =
            FewestPushes { knowledge, extensions, in_hand: None, shortest_turn, leader: None };
        let found = match search.prove(&[method], meter).unwrap() {
            Proof::Best(moves) => pushes_of(knowledge, &moves),
            _ => Cost::INFINITE,
        };
        assert!(found == pushes && meter.lower_bound() <= pushes, "{method:?}");
    }
    let (knowledge, meetings) = (&case.knowledge(), &Meetings::new(1 << 20));
    let openings = vec![Opening::Fess(0, Some(FessStrategy::drawn(case.seed)))];
    match (AnySolution { knowledge, extensions, meetings, openings })
        .solve(&knowledge.start(), &Budget::unlimited())
        .outcome
    {
        Outcome::Solved(solution) => {
            assert!((pushes..=solution.cost).contains(&pushes_of(knowledge, &solution.actions)))
        }
        other => assert!(other == Outcome::Unsolvable && !pushes.is_finite()),
    }
}

/// The parts under searches that know nothing of Sokoban.
pub(super) fn check_generic_searches<const W: usize>(case: &Case<W>, pushes: Cost) {
    let (knowledge, budget) = (&case.knowledge(), &Budget::unlimited());
    let (forward, backward) = (SingleMoves::pushes(knowledge), SingleMoves::pulls(knowledge));
    let report = match case.seed % 4 {
        0 => AStar::new(&Pruned::new(forward, (PiCorrals, Tunnels)), &ConflictBound::new())
            .solve(&knowledge.start(), budget),
        1 => AStar::new(&backward, &MatchingBound::new()).solve_from(&backward.starts(), budget),
        2 => BaeStar::new(&forward, &NearestBound, |_| Zero).solve(&knowledge.start(), budget),
        _ => BidirectionalBfs::new(&forward).solve(&knowledge.start(), budget),
    };
    assert_eq!(report.lower_bound(), pushes);
    assert!(report.solution().is_none_or(|solution| solution.is_optimal()));
}

pub(super) fn check_solver<const W: usize>(case: &Case<W>) {
    let mut solver = Solver::new(&case.model.level).unwrap();
    solver.frame = case.frame;
    if let Some(&technique) = Technique::ALL.get(case.seed as usize % 20) {
        solver = solver.without(technique).without(Technique::Backward);
    }
    let fewest_pushes = case.model.costs_to_go(Metric::Pushes)[0];
    assert!(solver.lower_bound(Bound::Conflicts, &Budget::unlimited()) <= fewest_pushes);

    let metric = METRICS[case.seed as usize / 20 % 4];
    let best = case.model.costs_to_go(metric)[0];
    let solver = solver.with_optimize(metric.into());
    let report = solver.solve(&Budget::unlimited());
    let Some(solution) = report.solution() else {
        return assert!(!best.is_finite() && report.outcome == Outcome::Unsolvable);
    };
    let cost =
        |steps: &[_]| metric.cost_of(&case.model.level.verify(&steps.to_vec().into()).unwrap());
    assert!(solution.is_optimal() && cost(&solution.actions) == best, "{metric:?}");
    if !case.seed.is_multiple_of(3) {
        return;
    }
    // Whatever a limit cuts short, no more is claimed than is true.
    let budget = Budget::unlimited().with_nodes(case.seed % 200);
    let any = solver.clone().with_optimize(Optimize::Any).solve(&Budget::unlimited());
    let any = any.solution().unwrap().actions.clone();
    let improved = solver.improve(&any.clone().into(), &budget).unwrap();
    assert!(cost(&improved.solution().unwrap().actions) <= cost(&any));
    for report in [improved, solver.solve(&budget)] {
        assert!(report.lower_bound() <= metric.first_count(best));
        assert!(
            report
                .solution()
                .is_none_or(|found| !found.is_optimal() || cost(&found.actions) == best)
        );
    }
}
