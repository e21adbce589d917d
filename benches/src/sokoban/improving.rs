//! The improver, on what the search for any solution finds.

use std::time::Duration;

use puzzlekit::blocks::Plan;
use puzzlekit::search::Budget;
use puzzlekit::solvers::blocks::{BlockSolver, Optimize};

use super::set::{Set, within};
use crate::bench::{Bench, Result, timed};

/// Levels of XSokoban, each with the fewest pushes on record, as `tkwa/sokoban-optimization` lists them.
const RECORDS: [(usize, usize); 10] = [
    (13, 238),
    (15, 122),
    (22, 324),
    (31, 250),
    (37, 284),
    (50, 370),
    (52, 421),
    (66, 325),
    (69, 433),
    (74, 212),
];
/// Those on which it is compared with YASO.
const SAMPLE: [usize; 6] = [10, 25, 40, 55, 70, 85];

pub(super) fn improving(bench: &Bench) -> Result<()> {
    let set = Set::xsokoban(bench)?;
    let run = |work: &str, numbers: &[usize], aim: Optimize| -> Result<()> {
        let (mut time, mut pushes, mut moves) = (Duration::ZERO, 0, 0);
        for &number in numbers {
            let solver =
                BlockSolver::new(&set.0.get(number - 1).ok_or("XSokoban has 90 levels")?.0);
            let first = Plan::from(
                &solver
                    .clone()
                    .with_optimize(Optimize::Any)
                    .solve(&Budget::unlimited())
                    .into_solution()?,
            );
            let (report, taken) = timed(|| {
                solver.with_optimize(aim).improve(&first, &within(bench, 1.0).with_memory(4 << 30))
            });
            let plan = Plan::from(&report?.into_solution()?);
            (time, pushes, moves) = (time + taken, pushes + plan.pushes(), moves + plan.moves());
        }
        bench.print(
            &format!("{work}, {aim}, 1 Y a level"),
            time,
            format_args!("{pushes} pushes, {moves} moves"),
        );
        Ok(())
    };
    let record: usize = RECORDS.iter().map(|&(_, pushes)| pushes).sum();
    run(
        &format!("Ten levels whose records add up to {record}"),
        &RECORDS.map(|(number, _)| number),
        Optimize::Pushes,
    )?;
    let aims =
        [Optimize::Pushes, Optimize::PushesThenMoves, Optimize::Moves, Optimize::MovesThenPushes];
    aims.into_iter().try_for_each(|aim| run("Six levels", &SAMPLE, aim))
}
