//! Results as dictionaries, under the keys of the command line.

use std::time::Duration;

use puzzlekit::search::{Outcome, Report};
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub(crate) type Keys<'py> = Bound<'py, PyDict>;

/// Sets the keys of a dictionary, which are given as `name = value`.
macro_rules! set {
    ($keys:expr, $($name:ident = $value:expr),* $(,)?) => {{
        $($keys.set_item(stringify!($name), $value)?;)*
    }};
}
pub(crate) use set;

/// What every search has to say, apart from its solution.
pub(crate) fn of_search<'py, A>(
    py: Python<'py>,
    report: &Report<A>,
    time: Duration,
) -> PyResult<Keys<'py>> {
    let (status, message) = match &report.outcome {
        Outcome::Solved(_) => ("solved", None),
        Outcome::Unsolvable => {
            ("unsolvable", Some("no position that can be reached is solved".to_owned()))
        }
        Outcome::Stopped(stopped) => ("undecided", Some(stopped.to_string())),
    };
    let (keys, bound) = (PyDict::new(py), report.lower_bound());
    set!(
        keys,
        status = status,
        message = message,
        optimal = report.solution().is_some_and(|solution| solution.is_optimal()),
        lower_bound = bound.is_finite().then_some(bound.get()),
        expanded = report.stats.expanded,
        generated = report.stats.generated,
        seconds = time.as_secs_f64(),
    );
    Ok(keys)
}
