//! Whole searches of a level.

use puzzlekit_blocks::{Metric, Optimize};
use puzzlekit_search::{
    AStar, BaeStar, BidirectionalBfs, Budget, Cost, Outcome, Pruned, Search, Threads, Zero,
};

use super::case::Case;
use crate::bound::{ConflictBound, MatchingBound, NearestBound};
use crate::domain::{BoxDomain, MacroMove, SingleMoves};
use crate::knowledge::Knowledge;
use crate::pruning::{PiCorrals, Tunnels};
use crate::solver::{
    AnySolution, End, Extensions, FessStrategy, Meetings, Method, Opening, Portfolio, Shares,
    Standing, Track,
};
use crate::{Bound, Solver, Technique};

pub(super) const METRICS: [Metric; 4] =
    [Metric::Pushes, Metric::Moves, Metric::PushesThenMoves, Metric::MovesThenPushes];

fn pushes_of<const W: usize>(knowledge: &Knowledge<W>, moves: &[MacroMove]) -> Cost {
    Metric::Pushes.cost_of(&knowledge.plan(moves).unwrap())
}

/// The cost that `methods` prove best; infinite if they prove that there is no solution.
fn settle<const W: usize>(case: &Case<W>, metric: Metric, methods: &[Method]) -> Cost {
    let (knowledge, extensions, meter) =
        (&case.knowledge(), &Extensions::default(), &mut Budget::unlimited().start());
    let (standing, mut portfolio) =
        (Standing::new(knowledge, extensions, metric), Portfolio::proving(methods));
    if methods != [Method::Informed] || case.seed.is_multiple_of(5) {
        portfolio.shares = Shares::SingleNodes;
    }
    let threads = if case.seed % 16 == 3 { Threads::at_most(2) } else { Threads::ONE };
    let (end, cost) =
        (portfolio.run(&standing, threads, meter).unwrap(), standing.upper_bound(Track::Best));
    assert!(end == if cost.is_finite() { End::Proved } else { End::Unsolvable });
    assert!(standing.lower_bound(Track::Best) <= cost);
    assert!(
        standing
            .solution(Track::Best)
            .is_none_or(|best| metric.cost_of(&best.plan().unwrap()) == cost)
    );
    cost
}

/// Each search by itself, since together the first would decide every small level.
pub(super) fn check_each_search<const W: usize>(case: &Case<W>, pushes: Cost) {
    let extensions = &Extensions::default();
    for method in [Method::Informed, Method::BothWays, Method::Forward, Method::Backward] {
        assert_eq!(settle(case, Metric::Pushes, &[method]), pushes, "{method:?}");
    }
    let metric = METRICS[1 + case.seed as usize % 3];
    let method =
        if case.seed.is_multiple_of(4) { Method::Walking } else { Method::WalkingBothWays };
    assert_eq!(
        settle(case, metric, &[method]),
        case.model.costs_to_go(metric)[0],
        "{method:?} {metric:?}"
    );
    if (case.seed as usize + W.ilog2() as usize).is_multiple_of(4) {
        assert_eq!(
            settle(case, metric, Method::all(metric)),
            case.model.costs_to_go(metric)[0],
            "{metric:?}"
        );
        assert_eq!(settle(case, Metric::Pushes, Method::all(Metric::Pushes)), pushes);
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
    if let Some(&technique) = Technique::ALL.get(case.seed as usize % 30) {
        solver = solver.without(technique).without(Technique::Backward);
    }
    let fewest_pushes = case.model.costs_to_go(Metric::Pushes)[0];
    assert!(solver.lower_bound(Bound::Conflicts, &Budget::unlimited()) <= fewest_pushes);

    let metric = METRICS[case.seed as usize / 30 % 4];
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
