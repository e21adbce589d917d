//! Checking the rules at one state, a trait at a time.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use puzzlekit_search::{Cost, Domain, Movement, Placement, Ranked, Reversible, Shift};

use super::fault::{Checked, Fault, require};

/// The goal states that are looked at. A puzzle may have more than could ever be listed.
const MOST_GOALS: usize = 1000;

fn hash(state: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
}

/// Where each of `actions` leads, and at what cost.
fn outcomes<D: Domain>(
    domain: &D,
    state: &D::State,
    actions: impl Iterator<Item = D::Action>,
) -> Vec<(D::State, Cost)> {
    actions.map(|action| (domain.successor(state, action), domain.cost(state, action))).collect()
}

pub(super) fn check_domain<D: Domain<State: Eq + Hash>>(
    domain: &D,
    state: &D::State,
) -> Checked<D> {
    let is_copy = |copy: &D::State| copy == state && hash(copy) == hash(state);
    require(is_copy(&state.clone()), || Fault::Copying)?;
    let all = |state| outcomes(domain, state, domain.actions(state));
    require(all(state) == all(state), || Fault::Unrepeatable)?;
    for action in domain.actions(state) {
        let mut child = domain.successor(state, action);
        let legal = outcomes(domain, &child, domain.actions(&child));
        let kept = outcomes(domain, &child, domain.actions_after(&child, action));
        let is_complete = legal.iter().all(|outcome| outcome.0 == *state || kept.contains(outcome));
        require(is_complete && kept.iter().all(|outcome| legal.contains(outcome)), || {
            Fault::ActionsAfter(action)
        })?;
        child.clone_from(state);
        require(is_copy(&child), || Fault::Copying)?;
    }
    Ok(())
}

pub(super) fn check_reversal<D: Reversible<State: Eq>>(domain: &D, state: &D::State) -> Checked<D> {
    let reverted = |after: &D::State, action| {
        let mut before = after.clone();
        domain.revert(&mut before, action);
        before
    };
    for action in domain.actions(state) {
        let (child, cost) = (domain.successor(state, action), domain.cost(state, action));
        if child != *state {
            require(reverted(&child, action) == *state, || Fault::Revert(action))?;
            let is_way_back =
                |way| reverted(&child, way) == *state && domain.cost(state, way) == cost;
            require(domain.actions_into(&child).any(is_way_back), || {
                Fault::MissingActionInto(action)
            })?;
        }
    }
    for action in domain.actions_into(state) {
        let parent = reverted(state, action);
        // Only an action that is legal may be played, so its like is looked for first.
        let is_legal = outcomes(domain, &parent, domain.actions(&parent))
            .contains(&(state.clone(), domain.cost(&parent, action)));
        require(is_legal && domain.successor(&parent, action) == *state, || {
            Fault::FalseActionInto(action)
        })?;
    }
    // Any of the goals would show a fault of theirs, so only a goal need look at them all.
    let looked_at = if domain.is_goal(state) { MOST_GOALS } else { 2 };
    let goals: Vec<_> = domain.goal_states().take(looked_at).collect();
    if let Some(goal) = goals.iter().find(|goal| !domain.is_goal(goal)) {
        return Err(Fault::GoalStates(goal.clone()));
    }
    let is_unlisted = domain.is_goal(state) && goals.len() < MOST_GOALS && !goals.contains(state);
    require(!is_unlisted, || Fault::GoalStates(state.clone()))
}

pub(super) fn check_ranks<D: Ranked<State: Eq + Hash>>(domain: &D, state: &D::State) -> Checked<D> {
    let Some(count) = domain.rank_count() else { return Ok(()) };
    let rank = domain.rank(state);
    require(rank < count && domain.unrank(rank) == *state, || Fault::Rank(rank))?;
    // These reach ranks of states that no play does.
    for other in [0, count - 1, hash(state) % count] {
        require(domain.rank(&domain.unrank(other)) == other, || Fault::Unrank(other))?;
    }
    Ok(())
}

pub(super) fn check_placement<D: Placement>(domain: &D, state: &D::State) -> Checked<D> {
    let pieces: Vec<_> = domain.pieces(state).collect();
    let is_empty = |cell| pieces.iter().all(|&(_, at)| at != cell);
    let is_told = |cell| {
        domain.piece_at(state, cell).map_or(is_empty(cell), |piece| pieces.contains(&(piece, cell)))
    };
    let mover = domain.mover(state);
    let is_true = pieces.iter().all(|&(_, cell)| is_told(cell))
        && mover.is_none_or(|cell| is_empty(cell) && is_told(cell));
    require(is_true, || Fault::PieceAt)?;

    for action in domain.actions(state) {
        let shifts: Vec<_> = domain.shifts(state, action).collect();
        let mut left = pieces.clone();
        let is_lifted = shifts.iter().all(|shift| remove(&mut left, &(shift.piece, shift.from)));
        left.extend(shifts.iter().map(|shift| (shift.piece, shift.to)));
        let is_placed =
            domain.pieces(&domain.successor(state, action)).all(|piece| remove(&mut left, &piece));
        require(is_lifted && is_placed && left.is_empty(), || Fault::Shifts(action))?;
        require(shifts.iter().all(|shift| is_told(shift.to)), || Fault::PieceAt)?;

        let cost = domain.cost(state, action);
        let is_slide = matches!(shifts[..], [Shift { to, .. }] if is_empty(to) && mover.is_none_or(|blank| blank == to));
        let is_vacated = |cell| shifts.iter().any(|shift| shift.from == cell);
        let mut ends = shifts.iter().map(|shift| shift.to).filter(|&cell| !is_vacated(cell));
        let is_chain = ends.next().is_some_and(is_empty) && ends.next().is_none();
        let is_kept = match D::MOVEMENT {
            Movement::SingleSlide => is_slide && cost >= Cost::ONE,
            Movement::WeightedSlide => is_slide,
            Movement::LineSlide | Movement::AlternatingLineSlide => is_chain && cost >= Cost::ONE,
            _ => true,
        };
        let is_paid = shifts
            .iter()
            .all(|shift| domain.least_cost(shift.piece).is_none_or(|least| least <= cost));
        require(is_kept && is_paid, || Fault::Movement(action))?;
    }
    Ok(())
}

/// Takes one `item` out of `list`, if it is there.
fn remove<T: Eq>(list: &mut Vec<T>, item: &T) -> bool {
    list.iter().position(|other| other == item).map(|place| list.swap_remove(place)).is_some()
}
