//! Any solution.

use puzzlekit::search::Threads;
use puzzlekit::solvers::blocks::Optimize;

use super::set::{Set, print, within};
use crate::bench::{Bench, Result};

pub(super) fn any_solution(bench: &Bench) -> Result<()> {
    let sasquatch = Set::read(bench, "sasquatch1.txt", None)?;
    for (name, set) in [("XSokoban", Set::xsokoban(bench)?), ("Sasquatch I", sasquatch)] {
        let results = set.solve(Optimize::Any, None, within(bench, 2.0))?;
        print(bench, &format!("{name}, any solution, 2 Y a level"), &results);
    }
    Ok(())
}

pub(super) fn large_test_suite(bench: &Bench) -> Result<()> {
    let mut all = Vec::new();
    for name in bench.files("sokoban/large-test-suite")? {
        let Some(title) = name.strip_suffix(".xsb") else { continue };
        let set = Set::read(bench, &format!("large-test-suite/{name}"), None)?;
        let results = set.solve(Optimize::Any, None, within(bench, 0.2))?;
        print(bench, &format!("  {title}"), &results);
        all.extend(results);
    }
    print(bench, "Large Test Suite, any solution, 0.2 Y a level", &all);
    Ok(())
}

pub(super) fn hard_sample(bench: &Bench) -> Result<()> {
    let results =
        Set::read(bench, "hard100.xsb", None)?.solve(Optimize::Any, None, within(bench, 2.0))?;
    print(bench, "hard100, any solution, 2 Y a level", &results);
    Ok(())
}

pub(super) fn hard_sample_on_two_threads(bench: &Bench) -> Result<()> {
    let set = Set::read(bench, "hard100.xsb", None)?;
    let results = set.solve_on(Threads::at_most(2), Optimize::Any, None, within(bench, 12.0))?;
    print(bench, "hard100, any solution, 12 Y a level, two threads", &results);
    Ok(())
}
