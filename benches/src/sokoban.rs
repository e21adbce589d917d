//! The figures of the Sokoban engine.

use std::time::Duration;

use puzzlekit::blocks::{Collection, Level, Plan, ReadOptions};
use puzzlekit::search::{Budget, Outcome, Threads};
use puzzlekit::sokoban::{Deadlocks, Solver, Technique};
use puzzlekit::solvers::blocks::{BlockSolver, Optimize};

use crate::Group;
use crate::bench::{Bench, Result, ensure, timed};

pub(crate) const GROUPS: &[Group] = &[
    ("sokoban-small", small),
    ("sokoban-any", any_solution),
    ("sokoban-suite", large_test_suite),
    ("sokoban-hard", hard_sample),
    ("sokoban-hard-threads", hard_sample_on_two_threads),
    ("sokoban-optimal", optimal),
    ("sokoban-more", more_collections),
    ("sokoban-techniques", techniques),
    ("sokoban-deadlocks", deadlocks),
];

const FEWEST_PUSHES: Optimize = Optimize::Pushes;
/// The levels of Microban I on which YASS proves no optimum within 1 Y.
const BEYOND_YASS: [usize; 4] = [93, 144, 145, 153];

/// Levels, each with the pushes of a known solution, if there is one.
struct Set(Vec<(Level, Option<u64>)>);

impl Set {
    fn read(bench: &Bench, file: &str, table: Option<(&str, &str)>) -> Result<Self> {
        let collection = Collection::from_bytes(&bench.read(&format!("sokoban/{file}"))?)?;
        let column = |(name, heading)| bench.column(&format!("sokoban/{name}"), heading);
        let known = table.map(column).transpose()?.unwrap_or_default();
        let level = |(index, entry): (usize, &puzzlekit::blocks::Entry)| {
            let level = entry.level_with(ReadOptions::new().without_unreachable())?;
            Ok((level, known.get(index).and_then(|pushes| pushes.parse().ok())))
        };
        collection.entries().iter().enumerate().map(level).collect::<Result<_>>().map(Self)
    }

    fn xsokoban(bench: &Bench) -> Result<Self> {
        Self::read(bench, "xsokoban90.xsb", Some(("xsokoban90.tsv", "pushes_at_most")))
    }

    fn microban(bench: &Bench) -> Result<Self> {
        Self::read(bench, "microban1.txt", Some(("microban1.tsv", "fewest_pushes")))
    }

    /// For each level, whether it was solved as asked, and the time that took.
    fn solve(
        &self,
        aim: Optimize,
        off: Option<Technique>,
        budget: Budget,
    ) -> Result<Vec<(bool, Duration)>> {
        self.solve_on(Threads::ONE, aim, off, budget)
    }

    fn solve_on(
        &self,
        threads: Threads,
        aim: Optimize,
        off: Option<Technique>,
        budget: Budget,
    ) -> Result<Vec<(bool, Duration)>> {
        let budget = budget.with_memory(2 << 30);
        let solve = |(level, known): &(Level, Option<u64>)| {
            let (report, time) = timed(|| match off {
                Some(off) => {
                    Solver::new(level).map(|all| all.without(off).with_optimize(aim).solve(&budget))
                }
                None => Ok(BlockSolver::new(level)
                    .with_optimize(aim)
                    .with_threads(threads)
                    .solve(&budget)),
            });
            let report = report?;
            ensure(report.outcome != Outcome::Unsolvable, format_args!("unsolvable:\n{level}"))?;
            let bound = report.lower_bound().get();
            ensure(
                known.is_none_or(|known| bound <= known),
                format_args!("bound {bound}:\n{level}"),
            )?;
            let Some(solution) = report.solution() else { return Ok((false, time)) };
            let plan = level.verify(&Plan::from(solution))?;
            ensure(plan.pushes() as u64 == solution.cost.get(), "the count of pushes")?;
            Ok((aim == Optimize::Any || solution.is_optimal(), time))
        };
        self.0.iter().map(solve).collect()
    }
}

fn within(bench: &Bench, y: f64) -> Budget {
    Budget::unlimited().with_time(bench.y(y))
}

fn print(bench: &Bench, work: &str, results: &[(bool, Duration)]) {
    let missed = (1..).zip(results).filter(|(_, (is_solved, _))| !is_solved);
    let missed: Vec<usize> = missed.map(|(number, _)| number).collect();
    let (time, count) = (results.iter().map(|(_, time)| time).sum(), results.len());
    let which =
        if (1..=12).contains(&missed.len()) { format!(", not {missed:?}") } else { "".into() };
    bench.print(work, time, format_args!("{} of {count}{which}", count - missed.len()));
}

fn small(bench: &Bench) -> Result<()> {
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

fn any_solution(bench: &Bench) -> Result<()> {
    let sasquatch = Set::read(bench, "sasquatch1.txt", None)?;
    for (name, set) in [("XSokoban", Set::xsokoban(bench)?), ("Sasquatch I", sasquatch)] {
        let results = set.solve(Optimize::Any, None, within(bench, 2.0))?;
        print(bench, &format!("{name}, any solution, 2 Y a level"), &results);
    }
    Ok(())
}

fn large_test_suite(bench: &Bench) -> Result<()> {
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

fn hard_sample(bench: &Bench) -> Result<()> {
    let results =
        Set::read(bench, "hard100.xsb", None)?.solve(Optimize::Any, None, within(bench, 2.0))?;
    print(bench, "hard100, any solution, 2 Y a level", &results);
    Ok(())
}

fn hard_sample_on_two_threads(bench: &Bench) -> Result<()> {
    let set = Set::read(bench, "hard100.xsb", None)?;
    let results = set.solve_on(Threads::at_most(2), Optimize::Any, None, within(bench, 12.0))?;
    print(bench, "hard100, any solution, 12 Y a level, two threads", &results);
    Ok(())
}

fn optimal(bench: &Bench) -> Result<()> {
    let results = Set::xsokoban(bench)?.solve(FEWEST_PUSHES, None, within(bench, 2.0))?;
    print(bench, "XSokoban, fewest pushes, 2 Y a level", &results);
    Ok(())
}

fn more_collections(bench: &Bench) -> Result<()> {
    for (name, file) in [("Microban III", "microban3.txt"), ("Microban IV", "microban4.txt")] {
        let set = Set::read(bench, file, None)?;
        for (work, aim) in [("any solution", Optimize::Any), ("fewest pushes", FEWEST_PUSHES)] {
            let results = set.solve(aim, None, within(bench, 1.0))?;
            print(bench, &format!("{name}, {work}, 1 Y a level"), &results);
        }
    }
    Ok(())
}

/// What is solved with each technique switched off. Limits are in nodes, so the counts repeat.
fn techniques(bench: &Bench) -> Result<()> {
    let (xsokoban, microban) = (Set::xsokoban(bench)?, Set::microban(bench)?);
    let hard = Set::read(bench, "hard100.xsb", None)?;
    let runs = [
        ("hard100, any", &hard, Optimize::Any, 100_000),
        ("XSokoban, any", &xsokoban, Optimize::Any, 5_000),
        ("XSokoban, fewest", &xsokoban, FEWEST_PUSHES, 10_000),
        ("Microban I, fewest", &microban, FEWEST_PUSHES, 10_000),
    ];
    for off in std::iter::once(None).chain(Technique::ALL.iter().copied().map(Some)) {
        for (work, set, aim, nodes) in runs {
            let name = off.map_or("all on".to_owned(), |off| format!("no {off}"));
            let results = set.solve(aim, off, Budget::unlimited().with_nodes(nodes))?;
            print(bench, &format!("{work}, {nodes} nodes, {name}"), &results);
        }
    }
    Ok(())
}

/// A query after every push that can be made along a solution of each level, as a player might.
fn deadlocks(bench: &Bench) -> Result<()> {
    let (mut times, mut dead) = (Vec::new(), 0);
    for (level, _) in &Set::xsokoban(bench)?.0 {
        let report = Solver::new(level)?
            .with_optimize(Optimize::Any)
            .solve(&Budget::unlimited().with_nodes(1_000));
        let (mut tests, mut game) = (Deadlocks::new(level)?, puzzlekit::blocks::Game::new(level));
        for &step in report.solution().iter().flat_map(|solution| &solution.actions) {
            for push in Vec::from_iter(game.legal_steps().filter(|step| step.moves_boxes())) {
                game.play(push)?;
                let (found, time) = timed(|| tests.check_game(&game));
                let is_dead = found?.is_some();
                ensure(!is_dead || push != step, "a deadlock on the way to a solution")?;
                dead += usize::from(is_dead);
                times.push(time);
                game.undo();
            }
            game.play(step)?;
        }
    }
    times.sort();
    let (count, median, longest) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    let remark =
        format!("{count} queries, {dead} dead; median {median:.1?}, longest {longest:.1?}");
    bench.print("XSokoban, deadlock queries", times.iter().sum(), remark);
    Ok(())
}
