//! Exact labels, one at a time or as arrays.

use std::sync::Arc;

use numpy::ndarray::{Array2, ArrayView2};
use numpy::{IntoPyArray, PyReadonlyArray3};
use puzzlekit::blocks::{Action, Code, Level};
use puzzlekit::search::{Budget, StopReason};
use puzzlekit::solvers::blocks::{Distance, Label, Oracle, OtherLevel, with_neighbors};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::invalid;
use crate::keys::{Keys, set};
use crate::level::PyLevel;
use crate::limits::Limits;

/// So many positions are looked up sooner than anyone could press Ctrl-C.
const QUICK_LOOKUPS: usize = 10_000;

/// As `LOST_CODE` and `UNKNOWN_CODE` in Python.
fn number(distance: Distance) -> i32 {
    match distance {
        Distance::Exact(count) => count as i32,
        Distance::Lost => -1,
        Distance::Unknown => -2,
    }
}

#[pyclass(name = "Oracle", module = "puzzlekit_rs._native", frozen, from_py_object)]
#[derive(Clone)]
pub(crate) struct PyOracle(Arc<Oracle>);

impl PyOracle {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        position: PyLevel,
        limits: &Limits,
        question: fn(&Oracle, &Level, &Budget) -> Result<T, OtherLevel>,
    ) -> PyResult<T> {
        let oracle = self.0.clone();
        let ask = move |budget: &Budget| question(&oracle, &position.level, budget);
        if self.0.has_table() { ask(&limits.budget) } else { limits.run(py, ask)? }.map_err(invalid)
    }
}

#[pymethods]
impl PyOracle {
    #[new]
    fn new(py: Python<'_>, level: PyLevel, limits: &Limits) -> PyResult<Self> {
        limits.run(py, move |budget| Self(Arc::new(Oracle::new(&level.level, budget))))
    }

    fn has_table(&self) -> bool {
        self.0.has_table()
    }

    fn moves_left(&self, py: Python<'_>, position: PyLevel, limits: &Limits) -> PyResult<i32> {
        self.ask(py, position, limits, Oracle::moves_left).map(number)
    }

    fn pushes_left(&self, py: Python<'_>, position: PyLevel, limits: &Limits) -> PyResult<i32> {
        self.ask(py, position, limits, Oracle::pushes_left).map(number)
    }

    fn is_lost(
        &self,
        py: Python<'_>,
        position: PyLevel,
        limits: &Limits,
    ) -> PyResult<Option<bool>> {
        self.ask(py, position, limits, Oracle::is_lost)
    }

    /// The best steps, and the numbers of the actions that come to them.
    fn best(
        &self,
        py: Python<'_>,
        position: PyLevel,
        limits: &Limits,
    ) -> PyResult<Option<(Vec<String>, Vec<u32>)>> {
        let Some(best) = self.ask(py, position, limits, Oracle::best_steps)? else {
            return Ok(None);
        };
        let numbers = 0..Action::count(self.0.level().rules(), self.0.level().boxes().len()) as u32;
        let actions = numbers.filter(|&number| best.includes(Action::from_number(number)));
        Ok(Some((best.steps().iter().map(ToString::to_string).collect(), actions.collect())))
    }

    fn optimal_positions(
        &self,
        py: Python<'_>,
        neighbors: bool,
        limits: &Limits,
    ) -> PyResult<Option<Vec<PyLevel>>> {
        let oracle = self.0.clone();
        limits.run(py, move |budget| {
            let positions = oracle.optimal_positions(budget)?;
            Some(
                if neighbors { with_neighbors(&positions) } else { positions }
                    .into_iter()
                    .map(PyLevel::from)
                    .collect(),
            )
        })
    }

    fn decode(&self, codes: PyReadonlyArray3<'_, u8>) -> PyResult<Vec<PyLevel>> {
        self.0.level().codes().map_err(invalid)?;
        let (py, codes) = (codes.py(), codes.as_array());
        let decode = |(index, grid): (usize, ArrayView2<'_, u8>)| {
            py.check_signals()?;
            let cells: Option<Vec<Code>> =
                grid.iter().map(|&number| Code::from_number(number)).collect();
            let position = cells.and_then(|cells| self.0.level().with_codes(&cells, grid.ncols()));
            position.map(PyLevel::from).ok_or_else(|| {
                invalid(format_args!(
                    "the codes at index {index} are not a position of the oracle's level"
                ))
            })
        };
        codes.outer_iter().enumerate().map(decode).collect()
    }
}

/// What each of `oracles` says of the position beside it.
#[pyfunction]
pub(crate) fn label<'py>(
    py: Python<'py>,
    oracles: Vec<PyOracle>,
    positions: Vec<PyLevel>,
    action_count: usize,
    limits: &Limits,
) -> PyResult<Keys<'py>> {
    let is_quick = positions.len() <= QUICK_LOOKUPS && oracles.iter().all(PyOracle::has_table);
    let label_all = move |budget: &Budget| {
        let label = |(index, (oracle, position)): (usize, (&PyOracle, &PyLevel))| {
            if !oracle.has_table() && budget.start().check() == Err(StopReason::Cancelled) {
                return Err("cancelled".to_owned());
            }
            oracle
                .0
                .label(&position.level, budget)
                .map_err(|error| format!("at index {index}: {error}"))
        };
        oracles.iter().zip(&positions).enumerate().map(label).collect::<Result<Vec<Label>, _>>()
    };
    let labels = if is_quick {
        py.detach(|| label_all(&limits.budget))
    } else {
        limits.run(py, label_all)?
    }
    .map_err(invalid)?;
    let is_best = |(row, number): (usize, usize)| {
        labels[row]
            .best
            .as_ref()
            .is_some_and(|best| best.includes(Action::from_number(number as u32)))
    };
    let is_known = |label: &Label| label.best.is_some() && label.pushes_left != Distance::Unknown;
    let keys = PyDict::new(py);
    set!(
        keys,
        moves_left =
            Vec::from_iter(labels.iter().map(|label| number(label.moves_left))).into_pyarray(py),
        pushes_left =
            Vec::from_iter(labels.iter().map(|label| number(label.pushes_left))).into_pyarray(py),
        lost =
            Vec::from_iter(labels.iter().map(|label| label.is_lost == Some(true))).into_pyarray(py),
        best_actions =
            Array2::from_shape_fn((labels.len(), action_count), is_best).into_pyarray(py),
        known = Vec::from_iter(labels.iter().map(is_known)).into_pyarray(py),
    );
    Ok(keys)
}
