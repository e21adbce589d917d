//! Solutions of the Large Test Suite in the folder `PUZZLEKIT_DATA`, replayed against every deadlock test.

use std::path::PathBuf;

use puzzlekit_blocks::{Collection, Level, ReadOptions};
use puzzlekit_search::{Budget, Outcome, Search};

use crate::board::{Frame, Mode, with_width};
use crate::deadlock::{Corrals, DeadlockTest, DeadlockTests, Probes, Tangles};
use crate::knowledge::{Effort, Knowledge};
use crate::solver::{AnySolution, Extensions, Meetings, Opening};

/// Enough for every search to have a turn.
const NODES: u64 = 30_000;

/// Whether `level` was solved. The tests know all that its searches have learnt, and see each position from both ends.
fn check<const W: usize>(level: &Level) -> bool {
    let knowledge = &Knowledge::<W>::new(level).unwrap();
    let (extensions, meetings) = (&Extensions::default(), &Meetings::new(64 << 20));
    let search = AnySolution { knowledge, extensions, meetings, openings: Opening::all() };
    let report = search.solve(&knowledge.start(), &Budget::unlimited().with_nodes(NODES));
    assert_ne!(report.outcome, Outcome::Unsolvable, "\n{level}");
    let Some(solution) = report.solution() else { return false };

    let [forward, backward] = [Mode::Push, Mode::Pull].map(|mode| knowledge.tables(mode));
    let (tests, mut before) = (DeadlockTests(Corrals::Everywhere), knowledge.start());
    for (turn, step) in forward.board.pushes_of(&solution.actions).unwrap().into_iter().enumerate()
    {
        let push = forward.board.macro_move(step);
        let after = forward.board.after(&before, push);
        for (tables, from, action, to) in
            [(forward, before, push, after), (backward, after, push.undone(&before), before)]
        {
            let is_dead = !tables.board.live.contains(action.to)
                || tests.rules_out(tables, from.boxes, action)
                || tests.find(tables, &to, Some(action.to)).is_some()
                || Tangles.find(tables, &to, Some(action.to)).is_some()
                || (turn % 16 == 0
                    && Probes::probe_deeply(tables, &to, Effort::doubled(3), turn).0);
            assert!(!is_dead, "push {turn} in {:?}:\n{level}", tables.board.mode);
        }
        before = after;
    }
    true
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn corpus_solutions_pass_every_deadlock_test() {
    let data = PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is set"));
    let mut solved = 0;
    for file in data.join("sokoban/large-test-suite").read_dir().unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "xsb") {
            continue;
        }
        for entry in Collection::from_bytes(&std::fs::read(path).unwrap()).unwrap().entries() {
            let level = entry.level_with(ReadOptions::new().without_unreachable()).unwrap();
            let Ok(frame) = Frame::new(&level) else { continue };
            solved += usize::from(with_width!(frame, W => check::<W>(&level)));
        }
    }
    assert!(solved >= 2_400, "only {solved} solutions were replayed");
}
