//! Proved optima.

use puzzlekit::search::{Budget, Threads};
use puzzlekit::solvers::blocks::Optimize;

use super::set::{Set, print, within};
use crate::bench::{Bench, Result};

const FEWEST_PUSHES: Optimize = Optimize::Pushes;
/// The levels of Microban I on which YASS proves no optimum within 1 Y.
const BEYOND_YASS: [usize; 4] = [93, 144, 145, 153];

pub(super) fn small(bench: &Bench) -> Result<()> {
    let microban = Set::microban(bench)?;
    print(
        bench,
        "Microban I, any solution",
        &microban.solve(Optimize::Any, None, within(bench, 1.0))?,
    );
    let results = microban.solve(FEWEST_PUSHES, None, within(bench, 1.0))?;
    print(bench, "Microban I, fewest pushes, 1 Y a level", &results);
    let of_yass = (1..).zip(results).filter(|(number, _)| !BEYOND_YASS.contains(number));
    print(
        bench,
        "  of those, the levels that YASS solves",
        &Vec::from_iter(of_yass.map(|(_, result)| result)),
    );
    let boxoban =
        Set::read(bench, "boxoban_hard_000.txt", Some(("boxoban_hard_000.tsv", "fewest_pushes")))?;
    print(
        bench,
        "Boxoban hard, fewest pushes",
        &boxoban.solve(FEWEST_PUSHES, None, Budget::unlimited())?,
    );
    Ok(())
}

pub(super) fn fewest_pushes(bench: &Bench) -> Result<()> {
    let results = Set::xsokoban(bench)?.solve(FEWEST_PUSHES, None, within(bench, 2.0))?;
    print(bench, "XSokoban, fewest pushes, 2 Y a level", &results);
    Ok(())
}

pub(super) fn more_collections(bench: &Bench) -> Result<()> {
    for (name, file) in [("Microban III", "microban3.txt"), ("Microban IV", "microban4.txt")] {
        let set = Set::read(bench, file, None)?;
        for (work, aim) in [("any solution", Optimize::Any), ("fewest pushes", FEWEST_PUSHES)] {
            let results = set.solve(aim, None, within(bench, 1.0))?;
            print(bench, &format!("{name}, {work}, 1 Y a level"), &results);
        }
    }
    Ok(())
}

pub(super) fn fewest_pushes_on_two_threads(bench: &Bench) -> Result<()> {
    let results = Set::xsokoban(bench)?.solve_on(
        Threads::at_most(2),
        FEWEST_PUSHES,
        None,
        within(bench, 12.0),
    )?;
    print(bench, "XSokoban, fewest pushes, 12 Y a level, two threads", &results);
    Ok(())
}

pub(super) fn fewest_moves(bench: &Bench) -> Result<()> {
    let results =
        Set::microban(bench)?.solve(Optimize::MovesThenPushes, None, within(bench, 1.0))?;
    print(bench, "Microban I, moves-pushes, 1 Y a level", &results);
    Ok(())
}
