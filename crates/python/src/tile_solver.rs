//! Solving, improving, verifying and estimating tile boards.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use puzzlekit::grid::Direction;
use puzzlekit::search::{Outcome, Report};
use puzzlekit::solvers::TableCache;
use puzzlekit::solvers::tiles::{Algorithm, Metric, Optimize, TileError, TileSolver, solve_guided};
use puzzlekit::tiles::{Board, MoveReader, Notation, SavedSolution};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::PyBoard;
use crate::error::{choose, invalid, parse, parse_optional, positive};
use crate::guide::{Guide, weight_of};
use crate::keys::{self, Keys, set};
use crate::level::as_text;
use crate::limits::Limits;

const DEFAULT_WIDTH: NonZeroUsize = NonZeroUsize::new(1000).unwrap();

/// The solver of one goal and metric, which keeps its tables.
#[pyclass(name = "TileSolver", module = "puzzlekit_rs._native", frozen)]
pub(crate) struct PyTileSolver(TileSolver);

fn algorithm_of(name: &str, width: Option<i64>) -> PyResult<Algorithm> {
    let width = width.map(|width| positive("width", width)).transpose()?;
    let algorithms = [
        ("auto", Algorithm::Auto),
        ("ida", Algorithm::IdaStar),
        ("astar", Algorithm::AStar),
        ("bfs", Algorithm::Bfs),
        ("bae", Algorithm::BaeStar),
        ("ibex", Algorithm::Ibex),
        ("beam", Algorithm::Beam { width: width.unwrap_or(DEFAULT_WIDTH) }),
        ("anytime-beam", Algorithm::AnytimeBeam { widest: width }),
        ("anytime-astar", Algorithm::AnytimeAStar),
    ];
    if width.is_some() && !name.ends_with("beam") {
        return Err(invalid("width is for the algorithms beam and anytime-beam"));
    }
    choose("algorithm", name, &algorithms)
}

fn reader_of(notation: Option<&str>) -> PyResult<MoveReader> {
    Ok(parse_optional("notation", notation)?
        .into_iter()
        .fold(MoveReader::new(), MoveReader::with_notation))
}

fn failure(error: TileError) -> PyErr {
    match error {
        TileError::Table(_) | TileError::Internal(_) => PyRuntimeError::new_err(error.to_string()),
        _ => invalid(error),
    }
}

fn keys_of<'py>(
    py: Python<'py>,
    board: &Board,
    (report, time): &(Report<Direction>, Duration),
    notation: Option<&str>,
) -> PyResult<Keys<'py>> {
    let keys = keys::of_search(py, report, *time)?;
    let notation: Notation = parse_optional("notation", notation)?.unwrap_or_default();
    if let Some(solution) = report.solution() {
        let text = notation.write(board, &solution.actions).map_err(invalid)?;
        set!(
            keys,
            solution = text,
            notation = notation.to_string(),
            moves = solution.actions.len(),
            cost = solution.cost.get()
        );
    } else if report.outcome == Outcome::Unsolvable {
        set!(keys, message = "no moves turn the board into this goal; goal= names another");
    }
    Ok(keys)
}

#[pymethods]
impl PyTileSolver {
    #[new]
    fn new(goal: &PyBoard, metric: &str) -> PyResult<Self> {
        let metric = choose(
            "metric",
            metric,
            &[
                ("single-tile", Metric::SingleTile),
                ("multi-tile", Metric::MultiTile),
                ("heavy", Metric::Heavy),
            ],
        )?;
        let tables = TableCache::new(TableCache::default_folder());
        Ok(Self(TileSolver::new(&goal.0).with_metric(metric).with_tables(tables)))
    }

    #[expect(clippy::too_many_arguments, reason = "those of the Python function")]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        board: &PyBoard,
        optimize: &str,
        heuristic: &str,
        algorithm: &str,
        weight: Option<f64>,
        width: Option<i64>,
        notation: Option<&str>,
        limits: &Limits,
    ) -> PyResult<Keys<'py>> {
        let aims = [
            ("auto", Optimize::Moves),
            ("moves", Optimize::Moves),
            ("short", Optimize::Short),
            ("any", Optimize::Any),
        ];
        let optimize = match (choose("optimize", optimize, &aims)?, weight) {
            (optimize, None) => optimize,
            (Optimize::Moves, Some(factor)) => Optimize::Within(weight_of(factor)?),
            _ => return Err(invalid("weight is for optimize=\"moves\"")),
        };
        // A slip must show before the search, and not after it.
        _ = reader_of(notation)?;
        let solver =
            self.0.clone().with_optimize(optimize).with_heuristic(parse("heuristic", heuristic)?);
        let (solver, own) = (
            solver.with_algorithm(algorithm_of(algorithm, width)?).with_threads(limits.threads()),
            board.0.clone(),
        );
        let timed =
            limits.run(py, move |budget| solver.solve_timed(&own, budget))?.map_err(failure)?;
        let keys = keys_of(py, &board.0, &timed, notation)?;
        set!(
            keys,
            within_weight =
                weight.and(timed.0.solution()).map(|solution| optimize.is_met_by(solution))
        );
        Ok(keys)
    }

    fn solve_guided<'py>(
        &self,
        py: Python<'py>,
        board: &PyBoard,
        guide: &Guide,
        notation: Option<&str>,
        limits: &Limits,
    ) -> PyResult<Keys<'py>> {
        _ = reader_of(notation)?;
        let start = Instant::now();
        let report = py
            .detach(|| solve_guided(&board.0, self.0.goal(), guide, guide.weight, &limits.budget))
            .map_err(invalid)?;
        guide.check(py)?;
        keys_of(py, &board.0, &(report, start.elapsed()), notation)
    }

    fn improve<'py>(
        &self,
        py: Python<'py>,
        board: &PyBoard,
        solution: &str,
        notation: Option<&str>,
        limits: &Limits,
    ) -> PyResult<Keys<'py>> {
        board.0.size().check_against(self.0.goal().size()).map_err(invalid)?;
        let replay = reader_of(notation)?.verify(&board.0, self.0.goal(), solution);
        let given = replay
            .map_err(|error| invalid(format_args!("the solution is not valid: {error}")))?
            .moves;
        let (moves, cost) = (given.len(), self.0.metric().cost(&board.0, &given));
        let (solver, own) = (self.0.clone().with_threads(limits.threads()), board.0.clone());
        let timed = limits
            .run(py, move |budget| solver.improve_timed(&own, &given, budget))?
            .map_err(failure)?;
        let keys = keys_of(py, &board.0, &timed, notation)?;
        set!(keys, moves_before = moves, cost_before = cost.map(|cost| cost.get()));
        Ok(keys)
    }

    #[expect(clippy::too_many_arguments, reason = "those of the Python function")]
    fn verify<'py>(
        &self,
        py: Python<'py>,
        board: &PyBoard,
        answer: &Bound<'py, PyAny>,
        lenient: bool,
        notation: Option<&str>,
        optimum: bool,
        limits: &Limits,
    ) -> PyResult<Keys<'py>> {
        let (goal, reader, keys) = (self.0.goal(), reader_of(notation)?, PyDict::new(py));
        board.0.size().check_against(goal.size()).map_err(invalid)?;
        let reader = if lenient { reader.lenient() } else { reader };
        let (replay, verdict) =
            reader.attempt(&board.0, goal, &SavedSolution::new(&as_text(answer)?));
        match &verdict {
            Ok(()) => set!(
                keys,
                valid = true,
                moves = replay.moves.len(),
                multi_tile_moves = replay.multi_tile_moves()
            ),
            Err(error) if error.is_unreadable() => return Err(invalid(error)),
            Err(error) => set!(keys, valid = false, message = error.to_string()),
        }
        let illegal = verdict
            .as_ref()
            .err()
            .or(replay.skipped.as_ref())
            .and_then(|error| error.illegal_move());
        set!(
            keys,
            illegal_move = illegal.map(|index| index + 1),
            legal_steps = replay.moves.len(),
            tiles_in_place = replay.tiles_in_place(goal),
            solved = replay.end == *goal,
            lost = !board.0.can_reach(goal),
        );
        if optimum {
            let (solver, own) = (self.0.clone().with_threads(limits.threads()), board.0.clone());
            let report =
                limits.run(py, move |budget| solver.solve(&own, budget))?.map_err(failure)?;
            let fewest =
                report.solution().filter(|best| best.is_optimal()).map(|best| best.actions.len());
            set!(
                keys,
                fewest_moves = fewest,
                excess_moves = verdict.ok().and(fewest).map(|fewest| replay.moves.len() - fewest)
            );
        }
        Ok(keys)
    }

    fn estimate(
        &self,
        py: Python<'_>,
        boards: Vec<PyBoard>,
        heuristic: &str,
        limits: &Limits,
    ) -> PyResult<Vec<Option<u64>>> {
        let solver = self
            .0
            .clone()
            .with_heuristic(parse("heuristic", heuristic)?)
            .with_threads(limits.threads());
        let estimates = limits.run(py, move |budget| {
            let estimate = |board: &PyBoard| {
                budget.start().check()?;
                solver.estimate(&board.0, budget).map(|cost| cost.is_finite().then_some(cost.get()))
            };
            boards.iter().map(estimate).collect::<Result<_, TileError>>()
        })?;
        estimates.map_err(failure)
    }
}
