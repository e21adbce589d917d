//! The parts for the costs that count moves, and the storing of positions.

use std::collections::HashMap;

use puzzlekit_blocks::Metric;
use puzzlekit_search::{Budget, Domain, Heuristic, Packing, StateId, StateList, StateStore};

use super::case::{Case, Tally};
use crate::bound::ReturnTripBound;
use crate::domain::{ExactPosition, Mode, Walks};
use crate::storage::CompactPacking;

/// The bound is never too high and never falls by more than a move costs, either way; and pulls take pushes back.
pub(super) fn check_walks<const W: usize>(case: &Case<W>, tally: &mut Tally) {
    let (knowledge, model) = (&case.knowledge(), &case.model);
    let [forward, backward] =
        [Mode::Push, Mode::Pull].map(|mode| Walks::in_mode(knowledge, mode, Metric::Moves));
    let (bound, pushes) = (ReturnTripBound::new(knowledge), model.costs_to_go(Metric::Pushes));
    let (to_go, from_start) =
        (model.costs_to_go(Metric::Moves), model.costs_from_start(Metric::Moves));
    for number in model.arrivals().filter(|&number| to_go[number].is_finite()) {
        let exact = case.exact(model.states[number]);
        let [ahead, behind] = [&forward, &backward].map(|walks| bound.estimate(walks, &exact));
        assert!(ahead <= to_go[number] && behind <= from_start[number]);
        tally.count("return trip", ahead > pushes[number]);
        for action in forward.actions(&exact) {
            let (child, cost) = (forward.successor(&exact, action), forward.cost(&exact, action));
            assert!(
                ahead <= cost + bound.estimate(&forward, &child)
                    && bound.estimate(&backward, &child) <= cost + behind
            );
            let takes_back = |pull| {
                backward.successor(&child, pull) == exact && backward.cost(&child, pull) == cost
            };
            assert!(backward.actions(&child).any(takes_back));
        }
        for pull in backward.actions(&exact) {
            let parent = backward.successor(&exact, pull);
            assert!(forward.actions(&parent).any(|push| forward.successor(&parent, push) == exact && push.walk == pull.walk));
        }
    }
}

/// Positions come out of a list as they went in, and those that are stored as one cost the same.
pub(super) fn check_storage<const W: usize>(case: &Case<W>, tally: &mut Tally) {
    let (knowledge, model, meter) =
        (&case.knowledge(), &case.model, &mut Budget::unlimited().start());
    let (packing, costs) =
        (CompactPacking::up_to_symmetry(knowledge), model.costs_to_go(Metric::MovesThenPushes));
    let (mut list, mut plain, mut classes) =
        (Packing::<ExactPosition<W>>::list(&packing), StateStore::new(), HashMap::new());
    let usable = knowledge.live_squares(Mode::Push) | knowledge.start().boxes;
    for number in model.arrivals() {
        let exact = case.exact(model.states[number]);
        assert_eq!(list.add(&exact, meter).is_ok(), exact.boxes.is_within(usable));
        if exact.boxes.is_within(usable) {
            let id: StateId = plain.insert(&exact, 0, meter).unwrap().id();
            assert_eq!(*list.state(id), exact);
        }
        let earlier = classes.insert(*packing.pack(&exact), costs[number]);
        assert!(earlier.is_none_or(|cost| cost == costs[number]));
        tally.count("mirror image", earlier.is_some());
    }
}
