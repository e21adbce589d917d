//! Solving a collection, and checking the answers.

use std::time::Duration;

use puzzlekit::blocks::{Collection, Level, Metric, Plan, ReadOptions};
use puzzlekit::search::{Budget, Outcome, Threads};
use puzzlekit::sokoban::{Solver, Technique};
use puzzlekit::solvers::blocks::{BlockSolver, Optimize};

use crate::bench::{Bench, Result, ensure, timed};

/// Levels, each with the pushes of a known solution, if there is one.
pub(super) struct Set(pub(super) Vec<(Level, Option<u64>)>);

impl Set {
    pub(super) fn read(bench: &Bench, file: &str, table: Option<(&str, &str)>) -> Result<Self> {
        let collection = Collection::from_bytes(&bench.read(&format!("sokoban/{file}"))?)?;
        let column = |(name, heading)| bench.column(&format!("sokoban/{name}"), heading);
        let known = table.map(column).transpose()?.unwrap_or_default();
        let level = |(index, entry): (usize, &puzzlekit::blocks::Entry)| {
            let level = entry.level_with(ReadOptions::new().without_unreachable())?;
            Ok((level, known.get(index).and_then(|pushes| pushes.parse().ok())))
        };
        collection.entries().iter().enumerate().map(level).collect::<Result<_>>().map(Self)
    }

    pub(super) fn xsokoban(bench: &Bench) -> Result<Self> {
        Self::read(bench, "xsokoban90.xsb", Some(("xsokoban90.tsv", "pushes_at_most")))
    }

    pub(super) fn microban(bench: &Bench) -> Result<Self> {
        Self::read(bench, "microban1.txt", Some(("microban1.tsv", "fewest_pushes")))
    }

    /// For each level, whether it was solved as asked, and the time that took.
    pub(super) fn solve(
        &self,
        aim: Optimize,
        off: Option<Technique>,
        budget: Budget,
    ) -> Result<Vec<(bool, Duration)>> {
        self.solve_on(Threads::ONE, aim, off, budget)
    }

    pub(super) fn solve_on(
        &self,
        threads: Threads,
        aim: Optimize,
        off: Option<Technique>,
        budget: Budget,
    ) -> Result<Vec<(bool, Duration)>> {
        let budget = budget.with_memory(if aim == Optimize::Any { 2 << 30 } else { 4 << 30 });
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
            let (bound, metric) = (report.lower_bound().get(), aim.metric());
            let known =
                known.filter(|_| matches!(metric, Metric::Pushes | Metric::PushesThenMoves));
            ensure(
                known.is_none_or(|known| bound <= known),
                format_args!("bound {bound}:\n{level}"),
            )?;
            let Some(solution) = report.solution() else { return Ok((false, time)) };
            let plan = level.verify(&Plan::from(solution))?;
            ensure(metric.first_count(metric.cost_of(&plan)) == solution.cost, "the cost")?;
            Ok((aim == Optimize::Any || solution.is_optimal(), time))
        };
        self.0.iter().map(solve).collect()
    }
}

pub(super) fn within(bench: &Bench, y: f64) -> Budget {
    Budget::unlimited().with_time(bench.y(y))
}

pub(super) fn print(bench: &Bench, work: &str, results: &[(bool, Duration)]) {
    let missed = (1..).zip(results).filter(|(_, (is_solved, _))| !is_solved);
    let missed: Vec<usize> = missed.map(|(number, _)| number).collect();
    let (time, count) = (results.iter().map(|(_, time)| time).sum(), results.len());
    let which =
        if (1..=20).contains(&missed.len()) { format!(", not {missed:?}") } else { "".into() };
    bench.print(work, time, format_args!("{} of {count}{which}", count - missed.len()));
}
