//! A Python function as the heuristic of a search.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use numpy::{IntoPyArray, PyReadonlyArray1};
use puzzlekit::blocks::Level;
use puzzlekit::search::{BatchHeuristic, Guarantee, StopReason, Weight};
use puzzlekit::tiles::Board;
use pyo3::prelude::*;

use crate::arrays::{stack_boards, stack_levels};
use crate::error::{invalid, positive};

/// A function from a batch of states to a flat array of as many estimates. It is called on the caller's thread, where
/// settings such as `torch.no_grad` hold.
#[pyclass(module = "puzzlekit_rs._native", frozen)]
pub(crate) struct Guide {
    function: Py<PyAny>,
    pub(crate) guarantee: Guarantee,
    pub(crate) batch_size: NonZeroUsize,
    pub(crate) weight: Weight,
    /// What it raised.
    failure: OnceLock<PyErr>,
}

pub(crate) fn weight_of(factor: f64) -> PyResult<Weight> {
    Weight::new(factor).ok_or_else(|| {
        invalid(format_args!("weight={factor}: expected a number from 1 to a million"))
    })
}

pub(crate) fn guarantee_of(admissible: bool) -> Guarantee {
    if admissible { Guarantee::Admissible } else { Guarantee::None }
}

#[pymethods]
impl Guide {
    #[new]
    fn new(function: Py<PyAny>, admissible: bool, batch_size: i64, weight: f64) -> PyResult<Self> {
        let (batch_size, weight) = (positive("batch_size", batch_size)?, weight_of(weight)?);
        Ok(Self {
            function,
            guarantee: guarantee_of(admissible),
            batch_size,
            weight,
            failure: OnceLock::new(),
        })
    }
}

impl Guide {
    /// Raises what the function raised, if anything.
    pub(crate) fn check(&self, py: Python<'_>) -> PyResult<()> {
        self.failure.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }

    fn call(
        &self,
        batch: impl for<'py> FnOnce(Python<'py>) -> PyResult<Bound<'py, PyAny>>,
    ) -> Result<Vec<f64>, StopReason> {
        Python::attach(|py| self.call_attached(batch(py)))
    }

    pub(crate) fn call_attached(
        &self,
        batch: PyResult<Bound<'_, PyAny>>,
    ) -> Result<Vec<f64>, StopReason> {
        let estimates = batch.and_then(|batch| {
            batch.py().check_signals()?;
            Ok(self
                .function
                .bind(batch.py())
                .call1((batch,))?
                .extract::<PyReadonlyArray1<'_, f64>>()?
                .as_array()
                .to_vec())
        });
        estimates.map_err(|error| {
            _ = self.failure.set(error);
            StopReason::Cancelled
        })
    }
}

impl BatchHeuristic<Level> for Guide {
    fn estimate_all(&self, positions: &[Level]) -> Result<Vec<f64>, StopReason> {
        let codes = stack_levels(positions.iter());
        self.call(|py| Ok(codes?.into_pyarray(py).into_any()))
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    fn batch_size(&self) -> NonZeroUsize {
        self.batch_size
    }
}

impl BatchHeuristic<Board> for Guide {
    fn estimate_all(&self, boards: &[Board]) -> Result<Vec<f64>, StopReason> {
        let codes = stack_boards(boards.iter());
        self.call(|py| Ok(codes?.into_pyarray(py).into_any()))
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    fn batch_size(&self) -> NonZeroUsize {
        self.batch_size
    }
}
