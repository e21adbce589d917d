//! What a call may spend, and how it is run so that Ctrl-C stops it.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use puzzlekit::machine;
use puzzlekit::search::{Budget, CancelToken, Threads};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::error::{invalid, positive};

/// How often Python gets to handle signals.
const POLL_PERIOD: Duration = Duration::from_millis(10);
const STACK_BYTES: usize = 8 << 20;
/// More than any machine has cores would only use up the system's.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(4096).unwrap();

/// A switch that stops searches from another thread. It does not reach other processes.
#[pyclass(name = "CancelToken", module = "puzzlekit_rs", frozen)]
#[derive(Default)]
pub(crate) struct PyCancelToken(CancelToken);

#[pymethods]
impl PyCancelToken {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Stop every search that was given this token, now and later.
    fn cancel(&self) {
        self.0.cancel();
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, Bound<'py, PyTuple>) {
        (this.get_type(), PyTuple::empty(this.py()))
    }
}

/// Half of the memory that this process could get.
#[pyfunction]
pub(crate) fn default_memory_limit() -> usize {
    static LIMIT: LazyLock<usize> = LazyLock::new(machine::default_memory_limit);
    *LIMIT
}

#[pyclass(module = "puzzlekit_rs._native", frozen)]
pub(crate) struct Limits {
    pub(crate) budget: Budget,
    threads: NonZeroUsize,
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (*, time_limit=None, node_limit=None, memory_limit=None, threads=1, cancel=None))]
    fn new(
        time_limit: Option<f64>,
        node_limit: Option<f64>,
        memory_limit: Option<f64>,
        threads: i64,
        cancel: Option<&PyCancelToken>,
    ) -> PyResult<Self> {
        let amount = |name: &str, value: Option<f64>| match value {
            Some(value) if value < 0.0 || value.is_nan() => {
                Err(invalid(format_args!("{name}={value}: expected zero or more")))
            }
            _ => Ok(value),
        };
        let memory = amount("memory_limit", memory_limit)?
            .map_or_else(default_memory_limit, |bytes| bytes as usize);
        let mut budget = Budget::unlimited().with_memory(memory);
        if let Some(seconds) = amount("time_limit", time_limit)? {
            budget =
                budget.with_time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        if let Some(nodes) = amount("node_limit", node_limit)? {
            budget = budget.with_nodes(nodes as u64);
        }
        if let Some(token) = cancel {
            budget = budget.with_cancel(token.0.clone());
        }
        Ok(Self { budget, threads: positive("threads", threads)?.min(MOST_THREADS) })
    }
}

impl Limits {
    pub(crate) fn threads(&self) -> Threads {
        Threads::at_most(self.threads.get())
    }

    /// Runs `work` without the GIL, on other threads, while this one handles signals. An exception from a handler cancels
    /// the work, and is raised without waiting for its memory to be freed.
    ///
    /// The pool is the call's own, since a lasting one would be without threads in a forked process.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> PyResult<T> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.get())
            .stack_size(STACK_BYTES)
            .panic_handler(drop);
        let pool = pool.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let (cancel, (sender, receiver)) = (CancelToken::new(), mpsc::channel());
        let budget = self.budget.clone().with_cancel(cancel.clone());
        pool.spawn(move || _ = sender.send(work(&budget)));
        py.detach(move || {
            loop {
                match receiver.recv_timeout(POLL_PERIOD) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err(
                            "the search panicked, which is a bug in puzzlekit",
                        ));
                    }
                }
            }
        })
    }
}
