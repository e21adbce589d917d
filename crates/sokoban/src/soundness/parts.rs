//! Each part, on every position of a level.

use std::collections::HashMap;

use puzzlekit_search::{
    Budget, Cost, Domain, Evaluation, Evaluator, Heuristic, Node, Pruned, Reversible,
};

use super::case::{Case, Tally};
use crate::Deadlocks;
use crate::board::MacroGenerator;
use crate::bound::{ConflictBound, MatchingBound, NearestBound};
use crate::deadlock::{DeadlockTest, DeadlockTests, Tangles};
use crate::domain::{MacroMove, MacroMoves, Mode, Position, SingleMoves};
use crate::pruning::{PiCorrals, Tunnels};

pub(super) fn check_public_deadlocks<const W: usize>(
    case: &Case<W>,
    positions: &[(Position<W>, Cost)],
    tally: &mut Tally,
) {
    let mut deadlocks = Deadlocks::in_frame(&case.model.level, case.frame).unwrap();
    for (position, cost) in positions {
        let boxes: Vec<_> = position.boxes.into_iter().map(|at| case.frame.cell(at)).collect();
        if let Some(found) =
            deadlocks.check(case.frame.cell(position.robot()), boxes.clone()).unwrap()
        {
            assert!(!cost.is_finite(), "{found:?}");
            assert!(!found.boxes.is_empty() && found.boxes.iter().all(|cell| boxes.contains(cell)));
            tally.count(&format!("{:?}", found.kind), true);
        }
    }
}

/// No live position is called dead, no bound is too high, and a best move is never pruned.
pub(super) fn check_positions<const W: usize>(
    case: &Case<W>,
    mode: Mode,
    positions: &[(Position<W>, Cost)],
    tally: &mut Tally,
) {
    // Tangles get knowledge of their own, since the other would have learnt most of them as corrals.
    let (knowledge, for_tangles) = (&case.knowledge(), &case.knowledge());
    let (domain, tables) = (SingleMoves::new(knowledge, mode), knowledge.tables(mode));
    let (board, costs) = (&tables.board, positions.iter().copied().collect::<HashMap<_, _>>());
    assert_eq!(tables.live_squares(board.goals, board.grid.squares()), board.live);
    let (tests, mut matching, meter) =
        (DeadlockTests::default(), MatchingBound::new(), &mut Budget::unlimited().start());

    for (position, cost) in positions.iter().filter(|(_, cost)| cost.is_finite()) {
        for action in domain.actions(position) {
            let child = domain.successor(position, action);
            assert_eq!(child, board.flooded(&action.moved(position.boxes)));
            assert!(domain.actions_into(&child).any(|into| into == action));
            let mut parent = child;
            domain.revert(&mut parent, action);
            assert_eq!(parent, *position);

            let is_live = costs.get(&child).is_some_and(|cost| cost.is_finite());
            let is_dead = tests.rules_out(tables, position.boxes, action)
                || tests.find(tables, &child, Some(action.to)).is_some();
            let is_tangled =
                Tangles.find(for_tangles.tables(mode), &child, Some(action.to)).is_some();
            assert!(!is_live || !(is_dead || is_tangled));
            tally.count(&format!("dead child of a {mode:?}"), is_dead);
            tally.count(&format!("tangle after a {mode:?}"), is_tangled);
        }
        assert_eq!(tests.estimate(&domain, position), Cost::ZERO);

        let (mut node, bound) = (Node::new(position), matching.estimate(&domain, position));
        assert_eq!(matching.evaluate(&domain, node, meter), Ok(Evaluation::Live(bound)));
        assert!(
            NearestBound.estimate(&domain, position) <= bound
                && bound <= *cost
                && bound.get() % 2 == cost.get() % 2
        );
        for estimate in [bound, *cost] {
            node.estimate = estimate;
            let [conflicts, with_goal_room] =
                [ConflictBound::new(), ConflictBound::with_goal_room()].map(|bound| {
                    let Ok(Evaluation::Live(value)) =
                        bound.with_seed(case.seed % 3).evaluate(&domain, node, meter)
                    else {
                        panic!()
                    };
                    value
                });
            assert!(conflicts.max(with_goal_room) <= *cost);
            tally.count("conflict", conflicts > bound);
        }

        let pruned: Vec<_> = Pruned::new(domain, (PiCorrals, Tunnels)).actions(position).collect();
        let distances = tables.distances(position).unwrap();
        for &action in &pruned {
            let exact = crate::bound::BoxMatching::default()
                .follow(&distances, &domain.successor(position, action));
            let (low, high) =
                (matching.matching.at_least_after(action), matching.matching.at_most_after(action));
            assert!((low..=high).contains(&exact) && bound <= exact + action.pushes().into());
        }
        let is_best = |&action: &MacroMove| {
            costs
                .get(&domain.successor(position, action))
                .is_some_and(|&rest| rest + action.pushes().into() == *cost)
        };
        assert!(*cost == Cost::ZERO || pruned.iter().any(is_best));
        tally.count(
            "PI-corral",
            Pruned::new(domain, PiCorrals).actions(position).count()
                < domain.actions(position).count(),
        );
        tally.count("tunnel", pruned.iter().any(|action| action.pushes() > 1));
    }
}

/// The macro moves and their connectivity, against single steps and flood fills.
pub(super) fn check_macro_moves<const W: usize>(
    case: &Case<W>,
    mode: Mode,
    position: &Position<W>,
) {
    let knowledge = &case.knowledge();
    let (single, macros) = (SingleMoves::new(knowledge, mode), MacroMoves::new(knowledge, mode));
    let board = &knowledge.tables(mode).board;
    let (mut generator, mut other, mut total) =
        (MacroGenerator::new(board), MacroGenerator::new(board), 0);
    generator.survey(position);
    for from in position.boxes {
        let (others, mut reached) = (position.boxes.without(from), vec![(*position, 0)]);
        for done in 0.. {
            let Some(&(position, pushes)) = reached.get(done) else { break };
            for action in single.actions(&position).filter(|action| !others.contains(action.from)) {
                let next = single.successor(&position, action);
                if reached.iter().all(|(known, _)| *known != next) {
                    reached.push((next, pushes + 1));
                }
            }
        }
        let destinations = generator.moves(position, from, board.live).0;
        assert_eq!(destinations.len(), reached.len() - 1);
        total += destinations.len();
        for destination in destinations {
            let next = macros.successor(position, destination.action);
            assert!(reached.contains(&(next, destination.action.pushes())));
            assert_eq!(destination.connectivity, other.survey(&next));
        }
    }
    assert_eq!(macros.actions(position).count(), total);
}
