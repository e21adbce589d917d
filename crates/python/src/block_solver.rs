//! Solving, improving and verifying levels.

use std::time::{Duration, Instant};

use puzzlekit::blocks::{AnswerReader, Legend, Level, Metric, Optimize, Plan, ReplayError, Step};
use puzzlekit::search::{Budget, Outcome, Report};
use puzzlekit::solvers::blocks::{BlockSolver, Grade, Unsolvability, solve_guided};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{choose, invalid, parse, parse_optional};
use crate::guide::Guide;
use crate::keys::{self, Keys, set};
use crate::level::{PyLevel, as_text};
use crate::limits::Limits;

/// A search, with what is still to be said once the GIL is back.
struct Answer {
    report: Report<Step>,
    time: Duration,
    reason: Option<String>,
}

impl Answer {
    fn of(level: &Level, budget: &Budget, search: impl FnOnce() -> Report<Step>) -> Self {
        let (start, report) = (Instant::now(), search());
        let time = start.elapsed();
        let reason = (report.outcome == Outcome::Unsolvable)
            .then(|| Unsolvability::explain(level, report.stats, budget).to_string());
        Self { report, time, reason }
    }

    fn keys(self, py: Python<'_>) -> PyResult<Keys<'_>> {
        let keys = keys::of_search(py, &self.report, self.time)?;
        if let Some(plan) = self.report.solution().map(Plan::from) {
            set!(keys, solution = plan.to_string(), moves = plan.moves(), pushes = plan.pushes());
        } else if let Some(reason) = &self.reason {
            set!(keys, message = reason, reason = reason);
        }
        Ok(keys)
    }
}

#[pyfunction]
pub(crate) fn solve_level<'py>(
    py: Python<'py>,
    level: PyLevel,
    optimize: &str,
    limits: &Limits,
) -> PyResult<Keys<'py>> {
    let optimize: Optimize = parse("optimize", optimize)?;
    let solver =
        BlockSolver::new(&level.level).with_optimize(optimize).with_threads(limits.threads());
    let solve = move |budget: &Budget| {
        let saved = level
            .saved()
            .filter(|_| !optimize.takes_any())
            .and_then(|entry| entry.best_solution(&level.level, optimize.metric()));
        let with_saved = || solver.solve_with(&saved?.plan, budget).ok();
        Answer::of(&level.level, budget, || with_saved().unwrap_or_else(|| solver.solve(budget)))
    };
    limits.run(py, solve)?.keys(py)
}

#[pyfunction]
pub(crate) fn solve_level_guided<'py>(
    py: Python<'py>,
    level: &PyLevel,
    optimize: &str,
    guide: &Guide,
    limits: &Limits,
) -> PyResult<Keys<'py>> {
    let metric = choose(
        "with a function as the heuristic, optimize",
        optimize,
        &[("pushes", Metric::Pushes), ("moves", Metric::Moves), ("auto", Metric::Pushes)],
    )?;
    let (level, budget) = (&level.level, &limits.budget);
    let answer = py.detach(|| {
        Answer::of(level, budget, || solve_guided(level, metric, guide, guide.weight, budget))
    });
    guide.check(py)?;
    answer.keys(py)
}

#[pyfunction]
pub(crate) fn improve_level<'py>(
    py: Python<'py>,
    level: PyLevel,
    solution: &str,
    optimize: &str,
    limits: &Limits,
) -> PyResult<Keys<'py>> {
    let not_valid =
        |error: &dyn std::fmt::Display| invalid(format_args!("the solution is not valid: {error}"));
    let plan = level
        .level
        .verify(&solution.parse().map_err(|error| not_valid(&error))?)
        .map_err(|error| not_valid(&error))?;
    let solver = BlockSolver::new(&level.level)
        .with_optimize(parse("optimize", optimize)?)
        .with_threads(limits.threads());
    let (start, moves, pushes) = (Instant::now(), plan.moves(), plan.pushes());
    let report = limits
        .run(py, move |budget| solver.improve(&plan, budget))?
        .map_err(|error| not_valid(&error))?;
    let keys = Answer { report, time: start.elapsed(), reason: None }.keys(py)?;
    set!(keys, moves_before = moves, pushes_before = pushes);
    Ok(keys)
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "those of the Python function")]
pub(crate) fn verify_level<'py>(
    py: Python<'py>,
    level: &PyLevel,
    answer: &Bound<'py, PyAny>,
    lenient: bool,
    legend: Option<&str>,
    settle: bool,
    optimum: bool,
    limits: &Limits,
) -> PyResult<Keys<'py>> {
    let legend: Option<Legend> = parse_optional("legend", legend)?;
    let reader = legend.iter().fold(AnswerReader::new(), AnswerReader::with_actions_of);
    let (reader, answer) = (if lenient { reader.lenient() } else { reader }, as_text(answer)?);
    let attempt = py.detach(|| reader.play(&level.level, &answer)).map_err(invalid)?;
    let keys = PyDict::new(py);
    match attempt.solution() {
        Ok(plan) => set!(keys, valid = true, moves = plan.moves(), pushes = plan.pushes()),
        Err(ReplayError::TargetsEmpty(_) | ReplayError::NotAtExit(_))
            if attempt.first_illegal().is_some() =>
        {
            set!(keys, valid = false, message = "the level is not solved at the end");
        }
        Err(fault) => set!(keys, valid = false, message = fault.to_string()),
    }
    set!(
        keys,
        legal_steps = attempt.legal_steps().len(),
        illegal_step =
            attempt.first_illegal().and_then(ReplayError::illegal_step).map(|index| index + 1),
        boxes_on_targets = attempt.boxes_on_targets(),
        solved = attempt.ends_solved(),
        solved_at = attempt.solved_at(),
    );
    let grade = match (optimum, settle) {
        (true, _) => limits.run(py, move |budget| Grade::with_optimum(&attempt, budget))?,
        (false, true) => limits.run(py, move |budget| Grade::with_search(&attempt, budget))?,
        (false, false) => py.detach(|| Grade::quick(&attempt, &limits.budget)),
    };
    set!(
        keys,
        lost = grade.lost,
        fewest_moves = grade.fewest_moves,
        fewest_pushes = grade.fewest_pushes,
        excess_moves = grade.excess_moves,
        excess_pushes = grade.excess_pushes,
    );
    Ok(keys)
}
