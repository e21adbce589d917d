//! The parts of the greedy searches, and the table in which searches meet.

use puzzlekit_grid::Direction::{Left, Up};
use puzzlekit_grid::bitboard::{BitFloor, Bitboard};
use puzzlekit_search::{BestFirst, Budget, Cost, Domain, Outcome, Search, Turn};

use super::case::{Case, Tally};
use crate::bound::BoxMatching;
use crate::deadlock::Probes;
use crate::domain::{BoxDomain, MacroMoves, Mode, Position};
use crate::greedy::{GreedyOpenList, NarrowMatching};
use crate::knowledge::Effort;
use crate::solver::{AnySolution, Entered, Extensions, GreedyStrategy, Meetings, Opening, Series};

/// Squares, less pairs of neighbours, plus blocks of four.
fn euler_number<const W: usize>(grid: &BitFloor<W>, free: Bitboard<W>) -> i32 {
    let (across, down) = (free & grid.shift(free, Left), free & grid.shift(free, Up));
    (free.len() + (across & grid.shift(across, Up)).len()) as i32
        - (across.len() + down.len()) as i32
}

/// No deep probe calls a live position dead.
pub(super) fn check_probes<const W: usize>(
    case: &Case<W>,
    mode: Mode,
    positions: &[(Position<W>, Cost)],
    tally: &mut Tally,
) {
    let knowledge = case.knowledge();
    for (turn, (position, cost)) in positions.iter().enumerate() {
        let effort = Effort::doubled(turn as u32 % 8);
        let (is_dead, _) = Probes::probe_deeply(knowledge.tables(mode), position, effort, turn);
        assert!(!is_dead || !cost.is_finite());
        tally.count("deep probe", is_dead);
    }
}

/// What is updated from move to move, against the same computed afresh, along a walk from `start`.
pub(super) fn check_measures<const W: usize>(case: &Case<W>, mode: Mode, start: &Position<W>) {
    let knowledge = &case.knowledge();
    let (domain, tables) = (MacroMoves::new(knowledge, mode), knowledge.tables(mode));
    let (board, distances, mut position) = (&tables.board, &tables.open_floor, *start);
    let afresh = |position: &_| {
        Some(BoxMatching::default().follow(distances, position))
            .filter(|cost| cost.is_finite())
            .map(|cost| cost.get() as i32)
    };
    let mut matching = NarrowMatching::new(board.goals.len());
    assert_eq!(matching.solve(distances, start).map(|()| matching.cost()), afresh(start));
    for turn in (0..4).filter(|_| afresh(start).is_some()) {
        let mut live = Vec::new();
        for action in domain.actions(&position) {
            let child = domain.successor(&position, action);
            let goal = matching.goal_of(distances, action.from, position.robot()).unwrap();
            let cost = matching.cost_after(distances, goal, action);
            assert_eq!(cost, afresh(&child));
            match matching.at_least_after(distances, goal, action) {
                Some((bound, true)) => assert_eq!(cost, Some(bound)),
                Some((bound, false)) => assert!(cost.is_none_or(|cost| bound <= cost)),
                None => assert_eq!(cost, None),
            }
            live.extend(cost.map(|cost| (action, goal, cost)));

            let [before, after] = [position, child].map(|at| board.grid.squares() - at.boxes);
            let share = |square| board.euler_share(square, &(before | after).with(action.from));
            let change = euler_number(&board.grid, after) - euler_number(&board.grid, before);
            assert_eq!(share(action.from) - share(action.to), change);
        }
        let Some(&(action, goal, cost)) = live.get((case.seed as usize + turn) % live.len().max(1))
        else {
            break;
        };
        assert_eq!(matching.play(distances, goal, action).map(|()| matching.cost()), Some(cost));
        domain.apply(&mut position, action);
    }
}

/// A greedy slot by itself solves what can be solved, and never says that a level cannot be.
pub(super) fn check_slot<const W: usize>(case: &Case<W>, pushes: Cost) {
    let (knowledge, slot) = (&case.knowledge(), case.seed as usize % 256);
    let openings = vec![Opening::Greedy(slot, Series::SLOTS[slot % Series::SLOTS.len()], None)];
    let (extensions, meetings) = (&Extensions::default(), &Meetings::new(1 << 20));
    let budget = Budget::unlimited().with_nodes(if pushes.is_finite() { 1_000_000 } else { 30 });
    let search = AnySolution { knowledge, extensions, meetings, openings };
    match search.solve(&knowledge.start(), &budget).outcome {
        Outcome::Solved(solution) => assert!(knowledge.plan(&solution.actions).is_some()),
        other => assert!(matches!(other, Outcome::Stopped(_)) && !pushes.is_finite()),
    }
}

/// Two searches take turns of one node, with a table that may be far too small.
pub(super) fn check_meetings<const W: usize>(case: &Case<W>, pushes: Cost, tally: &mut Tally) {
    let (knowledge, meter) = (&case.knowledge(), &mut Budget::unlimited().start());
    let has_room = case.seed.is_multiple_of(2);
    let meetings = Meetings::new(if has_room { 1 << 20 } else { 1 });
    let config = GreedyStrategy::drawn(Series::Free, 0, case.seed as u32).config;
    let mut ends = [Mode::Pull, Mode::Push].map(|mode| {
        let domain = MacroMoves::new(knowledge, mode);
        let search = BestFirst::new(GreedyOpenList::new(knowledge, mode, config), domain.starts());
        (domain, search, Entered::default())
    });
    for turn in 0.. {
        let (domain, search, entered) = &mut ends[turn % 2];
        let end = search.advance(domain, &mut Probes::default(), 1, meter).unwrap();
        if let Some(met) = meetings.enter(knowledge, domain.mode(), search.tree(), entered) {
            assert!(knowledge.plan(&met).is_some());
            return tally.count(&format!("meeting in a {:?}", domain.mode()), end == Turn::Paused);
        }
        match end {
            Turn::Found(_) => {
                return assert!(!has_room || turn == 0, "it met no start of the other end");
            }
            Turn::Exhausted => return assert!(!pushes.is_finite()),
            Turn::Paused => {}
        }
    }
}
