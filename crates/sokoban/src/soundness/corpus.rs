//! The solutions in the file `PUZZLEKIT_SOLVED`, replayed against every deadlock test and every bound.

use std::sync::atomic::{AtomicUsize, Ordering};

use puzzlekit_blocks::{Collection, Level, Metric, Plan, ReadOptions};
use puzzlekit_search::{
    Budget, Cost, Evaluation, Evaluator, Heuristic, Node, Outcome, Search, Threads,
};

use crate::board::{Frame, Mode, with_width};
use crate::bound::{ConflictBound, MatchingBound, ReturnTripBound};
use crate::deadlock::{Corrals, DeadlockTest, DeadlockTests, Probes, Tangles};
use crate::domain::{SingleMoves, Walks};
use crate::improve::PushSequence;
use crate::knowledge::{Effort, Knowledge};
use crate::solver::{AnySolution, Extensions, Meetings, Opening};

/// The nodes of the searches that learn dead patterns first, times the words of the board.
const LEARNING: u64 = 20_000;
/// The nodes for the conflicts of one position.
const CONFLICT_NODES: u64 = 30;
/// The costly tests see about so many positions of a solution.
const SAMPLES: usize = 8;

/// The deadlock tests see each position from both ends.
fn check_deadlocks<const W: usize>(sequence: &PushSequence<'_, W>) {
    let knowledge = sequence.knowledge;
    let (extensions, meetings) = (&Extensions::default(), &Meetings::new(64 << 20));
    let search = AnySolution { knowledge, extensions, meetings, openings: Opening::all() };
    let report = search.solve(
        &knowledge.start(),
        &Budget::unlimited().with_nodes(LEARNING / (W * W.div_ceil(8)) as u64),
    );
    assert_ne!(report.outcome, Outcome::Unsolvable, "\n{}", knowledge.level());

    let [forward, backward] = [Mode::Push, Mode::Pull].map(|mode| knowledge.tables(mode));
    let (tests, mut before) = (DeadlockTests(Corrals::Everywhere), knowledge.start());
    for (turn, &step) in sequence.pushes.iter().enumerate() {
        let push = forward.board.macro_move(step);
        let (after, is_sample) = (
            forward.board.after(&before, push),
            turn % sequence.pushes.len().div_ceil(SAMPLES) == 0,
        );
        for (tables, from, action, to) in
            [(forward, before, push, after), (backward, after, push.undone(&before), before)]
        {
            let is_dead = !tables.board.live.contains(action.to)
                || tests.rules_out(tables, from.boxes, action)
                || tests.find(tables, &to, Some(action.to)).is_some()
                || Tangles.find(tables, &to, Some(action.to)).is_some()
                || (is_sample && Probes::probe_deeply(tables, &to, Effort::doubled(2), turn).0);
            assert!(!is_dead, "push {turn} in {:?}:\n{}", tables.board.mode, knowledge.level());
        }
        before = after;
    }
}

/// No bound is above what the solution has left. The conflicts are asked to show that one is.
fn check_bounds<const W: usize>(sequence: &PushSequence<'_, W>) {
    let (knowledge, meter) = (sequence.knowledge, &mut Budget::unlimited().start());
    let (pushes, walks, trips) = (
        SingleMoves::pushes(knowledge),
        Walks::new(knowledge, Metric::Moves),
        ReturnTripBound::new(knowledge),
    );
    let (mut matching, mut moves_left) = (MatchingBound::new(), 0);
    for (turn, &walk) in sequence.walks.iter().enumerate().rev() {
        let (exact, pushes_left) =
            (&sequence.positions[turn], Cost::new((sequence.pushes.len() - turn) as u64));
        let position = walks.board.flooded(exact);
        let mut node = Node::new(&position);
        (node.estimate, moves_left) = (pushes_left, moves_left + u64::from(walk) + 1);
        let mut values = vec![matching.evaluate(&pushes, node, meter)];
        if W <= 8 && turn % sequence.pushes.len().div_ceil(SAMPLES) == 0 {
            for mut bound in [ConflictBound::new(), ConflictBound::with_goal_room()] {
                values
                    .push(meter.turn(CONFLICT_NODES, |meter| bound.evaluate(&pushes, node, meter)));
            }
        }
        let is_fair = |value| {
            matches!(value, Ok(Evaluation::Live(cost)) if cost <= pushes_left)
                || value == Ok(Evaluation::Unfinished)
        };
        assert!(
            values.into_iter().all(is_fair) && trips.estimate(&walks, exact).get() <= moves_left,
            "push {turn}:\n{}",
            knowledge.level()
        );
    }
}

fn check<const W: usize>(level: &Level, plan: &Plan) {
    let knowledge = Knowledge::<W>::new(level).unwrap();
    let sequence = PushSequence::new(&knowledge, plan).unwrap();
    check_deadlocks(&sequence);
    check_bounds(&sequence);
}

#[test]
#[ignore = "needs PUZZLEKIT_SOLVED"]
fn known_solutions_pass_every_deadlock_test_and_bound() {
    let file =
        std::fs::read(std::env::var_os("PUZZLEKIT_SOLVED").expect("PUZZLEKIT_SOLVED is set"))
            .unwrap();
    let (collection, replayed) = (Collection::from_bytes(&file).unwrap(), AtomicUsize::new(0));
    Threads::ALL.for_each(collection.entries().iter(), |entry| {
        let level = entry.level_with(ReadOptions::new().without_unreachable()).unwrap();
        if let Some((saved, frame)) =
            entry.best_solution(&level, Metric::Pushes).zip(Frame::new(&level).ok())
        {
            with_width!(frame, W => check::<W>(&level, &saved.plan));
            let count = replayed.fetch_add(1, Ordering::Relaxed) + 1;
            if count.is_multiple_of(100) {
                println!("{count} solutions replayed");
            }
        }
    });
    assert!(replayed.load(Ordering::Relaxed) > 0, "the file has no solution");
    println!("{replayed:?} in all");
}
