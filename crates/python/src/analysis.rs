//! Analysing levels.

use std::time::Instant;

use puzzlekit::grid::Cell;
use puzzlekit::overview::Overview;
use puzzlekit::solvers::blocks::{self, Analysis};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keys::{Keys, set};
use crate::level::{PyLevel, all_coordinates};
use crate::limits::Limits;

#[pyfunction]
pub(crate) fn analyze<'py>(
    py: Python<'py>,
    level: &PyLevel,
    limits: &Limits,
) -> PyResult<Keys<'py>> {
    let (level, own, start) = (&level.level, level.level.clone(), Instant::now());
    let analysis = limits.run(py, move |budget| Analysis::of(&own, budget))?;
    let (keys, cells, shape) = (PyDict::new(py), PyDict::new(py), level.shape());
    let lists = [
        ("dead_cells", Some(&analysis.dead_cells[..])),
        ("idle_boxes", analysis.idle_boxes.as_deref()),
        ("unneeded_floor", analysis.unneeded_floor.as_deref()),
    ];
    for (name, list) in lists {
        keys.set_item(name, list.map(<[Cell]>::len))?;
    }
    for (name, list) in lists
        .into_iter()
        .chain([("at_fault", analysis.reason.as_ref().map(|reason| reason.cells()))])
    {
        cells.set_item(name, list.map(|list| all_coordinates(py, shape, list)).transpose()?)?;
    }
    let status = match (&analysis.reason, &analysis.solution) {
        (Some(_), _) => "unsolvable",
        (None, Some(_)) => "solved",
        (None, None) => "undecided",
    };
    let overview = Overview::new(level, &analysis);
    set!(
        keys,
        status = status,
        message = analysis
            .stopped
            .map(|limit| format!("{limit}; node_limit or time_limit gives it more")),
        width = shape.width(),
        height = shape.height(),
        layers = shape.layers(),
        floor = level.interior().len(),
        boxes = level.boxes().len(),
        fewest_pushes = analysis.fewest_pushes,
        fewest_moves = analysis.fewest_moves,
        optimal_solutions = analysis.optimal_solutions,
        cells = cells,
        positions = analysis.positions.map(|census| census.reachable),
        lost_share = analysis.lost_share(),
        solution = analysis.solution.as_ref().map(ToString::to_string),
        reason = analysis.reason.as_ref().map(ToString::to_string),
        seconds = start.elapsed().as_secs_f64(),
        summary = overview.sentences().join(" "),
        svg = overview.card().to_picture().to_svg(),
    );
    Ok(keys)
}

#[pyfunction]
pub(crate) fn first_copies(py: Python<'_>, levels: Vec<PyLevel>) -> Vec<Option<usize>> {
    py.detach(|| blocks::first_copies(levels.into_iter().map(|level| Some(level.level))))
}
