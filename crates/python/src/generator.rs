//! Making levels.

use std::num::NonZeroU64;

use puzzlekit::generator::{
    Batch, Distinct, Figure, FloorSize, GenerateError, Generated, Generator, Settings, Style,
};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{choose, invalid, parse, parse_optional};
use crate::keys::{Keys, set};
use crate::level::PyLevel;
use crate::limits::Limits;

/// The fields of the Python class `Generator`.
#[derive(FromPyObject)]
pub(crate) struct Kind {
    style: String,
    size: Option<String>,
    boxes: Option<i64>,
    rules: String,
    effort: i64,
    optimize: Option<String>,
    min_pushes: Option<i64>,
    max_pushes: Option<i64>,
    min_moves: Option<i64>,
    max_moves: Option<i64>,
    targets_empty: bool,
    unique: bool,
}

impl Kind {
    fn settings(&self) -> PyResult<Settings> {
        let count = |name: &str, value: i64| {
            u32::try_from(value)
                .map_err(|_| invalid(format_args!("{name}={value} is out of range")))
        };
        let size: Option<FloorSize> = parse_optional("size", self.size.as_deref())?;
        let mut settings = match (
            choose("style", &self.style, &[("open", Style::Open), ("boxoban", Style::Boxoban)])?,
            size,
        ) {
            (Style::Boxoban, None | Some(FloorSize::BOXOBAN)) => {
                Settings::boxoban(count("boxes", self.boxes.unwrap_or(4))?)
            }
            (Style::Boxoban, Some(_)) => {
                return Err(invalid(
                    "the floor of style=\"boxoban\" is 8x8, which is 10x10 with the wall; leave size out",
                ));
            }
            _ => Settings::new(
                size.map_or(FloorSize::new(7, 7), Ok).map_err(invalid)?,
                count("boxes", self.boxes.unwrap_or(3))?,
            ),
        };
        let bounds = [
            ("min_pushes", self.min_pushes, Settings::with_min_pushes as fn(_, _) -> _),
            ("max_pushes", self.max_pushes, Settings::with_max_pushes),
            ("min_moves", self.min_moves, Settings::with_min_moves),
            ("max_moves", self.max_moves, Settings::with_max_moves),
        ];
        for (name, bound, apply) in bounds {
            settings = bound
                .map(|bound| count(name, bound))
                .transpose()?
                .into_iter()
                .fold(settings, apply);
        }
        if let Some(figure) = &self.optimize {
            settings = settings.with_figure(choose(
                "optimize",
                figure,
                &[("pushes", Figure::Pushes), ("moves", Figure::Moves)],
            )?);
        }
        settings = if self.targets_empty { settings.with_targets_empty() } else { settings };
        settings = if self.unique { settings.with_unique_solution() } else { settings };
        Ok(settings
            .with_rules(parse("rules", &self.rules)?)
            .with_effort(count("effort", self.effort)?))
    }
}

/// The keys of a board, or the status and the message if none could be made.
fn keys_of(py: Python<'_>, made: Result<Generated, GenerateError>) -> PyResult<Keys<'_>> {
    let keys = PyDict::new(py);
    match made {
        Ok(board) => set!(
            keys,
            level = board.level().to_string(),
            pushes = board.pushes(),
            moves = board.moves(),
            box_changes = board.box_changes(),
            positions = board.positions(),
            solution = board.solution().to_string(),
            optimize = board.figure().to_string(),
            optimal = board.is_optimal(),
            lower_bound = board.lower_bound(),
        ),
        Err(error @ GenerateError::Disagreement { .. }) => {
            return Err(PyRuntimeError::new_err(error.to_string()));
        }
        Err(error) => set!(keys, status = "undecided", message = error.to_string()),
    }
    Ok(keys)
}

#[pyclass(name = "Generator", module = "puzzlekit_rs._native", frozen)]
pub(crate) struct PyGenerator(Generator);

#[pymethods]
impl PyGenerator {
    #[new]
    fn new(
        py: Python<'_>,
        kind: Kind,
        ramp: Option<NonZeroU64>,
        limits: &Limits,
    ) -> PyResult<Self> {
        let generator = kind.settings()?.build().map_err(invalid)?;
        let Some(count) = ramp else { return Ok(Self(generator)) };
        limits.run(py, move |budget| generator.ramp(count, budget))?.map(Self).map_err(invalid)
    }

    /// The height and the width of its levels, with the outer wall, and their boxes.
    fn extent(&self) -> (u32, u32, u32) {
        let settings = self.0.settings();
        (settings.size().height() + 2, settings.size().width() + 2, settings.boxes())
    }

    fn origin(&self, seed: &str) -> String {
        self.0.origin(seed)
    }

    fn generate<'py>(
        &self,
        py: Python<'py>,
        seed: String,
        index: u64,
        limits: &Limits,
    ) -> PyResult<Keys<'py>> {
        let generator = self.0;
        keys_of(py, limits.run(py, move |budget| generator.generate(&seed, index, budget))?)
    }
}

/// Keeps count of a run of boards, wherever they are made.
#[pyclass(name = "Batch", module = "puzzlekit_rs._native")]
pub(crate) struct PyBatch(Batch);

#[pymethods]
impl PyBatch {
    /// With any `seen`, even an empty list, repeats are dropped.
    #[new]
    fn new(py: Python<'_>, count: Option<u64>, seen: Option<Vec<PyLevel>>) -> Self {
        let distinct = |levels: Vec<PyLevel>| {
            let mut distinct = Distinct::new();
            levels.iter().for_each(|level| _ = distinct.insert(&level.level));
            distinct
        };
        Self(
            py.detach(|| seen.map(distinct))
                .into_iter()
                .fold(Batch::new(count.unwrap_or(u64::MAX)), Batch::with_distinct),
        )
    }

    fn wants(&self, index: u64) -> bool {
        self.0.wants(index)
    }

    fn owed(&self) -> u64 {
        self.0.owed()
    }

    fn gave_up(&self) -> Option<String> {
        self.0.gave_up().map(|why| why.to_string())
    }

    fn is_repeat(&self, level: &PyLevel) -> bool {
        self.0.is_repeat(&level.level)
    }

    fn accept(&mut self, index: u64, level: &PyLevel) -> bool {
        self.0.accept(index, &level.level)
    }

    fn count_repeat(&mut self, index: u64) {
        self.0.count_repeat(index);
    }

    fn count_failure(&mut self) {
        self.0.count_failure();
    }

    /// The board that takes the place of a repeat in a ramp. It is still to be accepted.
    fn redraw<'py>(
        &self,
        py: Python<'py>,
        generator: &PyGenerator,
        seed: String,
        index: u64,
        limits: &Limits,
    ) -> PyResult<Keys<'py>> {
        let (mut batch, generator) = (self.0.clone(), generator.0);
        let redraw = move |budget: &_| {
            batch
                .keep(generator.generate(&seed, index, budget)?, &generator, &seed, budget)?
                .ok_or(GenerateError::OnlyRepeats)
        };
        keys_of(py, limits.run(py, redraw)?)
    }
}
