//! The class `Level`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use puzzlekit::blocks::{
    AnswerReader, Collection, Entry, Format, Level, Metric, ParseOptions, ReadError, ReadOptions,
    SavedGame,
};
use puzzlekit::grid::{Cell, Shape};
use puzzlekit::render::Card;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple, PyType};

use crate::error::{explain, invalid, parse_optional};

/// A level of Sokoban or one of its relatives, or a position in one. It cannot be changed.
///
/// `board` is XSB text. With a `legend` it is text, nested lists or an array in the symbols of "gym-sokoban", "ragen",
/// "jumanji" or "reasoning-gym", or in seven of your own. `rules` such as "push-pull" replace the level's own, and
/// `ignore_unreachable` drops the boxes and targets that the robot could never reach.
///
/// Levels are equal if their boards and rules are. `str` gives the board as XSB.
#[pyclass(name = "Level", module = "puzzlekit_rs", frozen, from_py_object)]
#[derive(Clone)]
pub(crate) struct PyLevel {
    pub(crate) level: Level,
    /// Its title, notes and saved games, if it was read.
    entry: Option<Arc<Entry>>,
}

impl From<Level> for PyLevel {
    fn from(level: Level) -> Self {
        Self { level, entry: None }
    }
}

impl PyLevel {
    pub(crate) fn read(entry: Entry, options: ReadOptions) -> Result<Self, ReadError> {
        let level = entry.level_with(options)?;
        let entry = if options == ReadOptions::new() { entry } else { entry.with_level(&level) };
        Ok(Self { level, entry: Some(Arc::new(entry)) })
    }

    pub(crate) fn entry(&self) -> Entry {
        self.entry.as_deref().map_or_else(|| Entry::new(&self.level), Entry::clone)
    }

    pub(crate) fn saved(&self) -> Option<&Entry> {
        self.entry.as_deref()
    }
}

pub(crate) fn read_options(rules: Option<&str>, ignore_unreachable: bool) -> PyResult<ReadOptions> {
    let options = parse_optional("rules", rules)?
        .into_iter()
        .fold(ReadOptions::new(), ReadOptions::with_rules);
    Ok(if ignore_unreachable { options.without_unreachable() } else { options })
}

pub(crate) fn parse_options(legend: Option<&str>) -> PyResult<ParseOptions> {
    Ok(parse_optional("legend", legend)?
        .into_iter()
        .fold(ParseOptions::new(), ParseOptions::with_legend))
}

/// Arrays, their scalars and tensors all have this method.
#[pyfunction]
fn to_list<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    match value.getattr_opt("tolist")? {
        Some(method) => method.call0(),
        None => Err(PyTypeError::new_err(format!(
            "expected text, lists or an array, not {}",
            value.get_type().name()?
        ))),
    }
}

/// A string as it is, and lists or arrays as JSON.
pub(crate) fn as_text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return value.extract();
    }
    let py = value.py();
    let options = [("default", wrap_pyfunction!(to_list, py)?)].into_py_dict(py)?;
    py.import("json")?.call_method("dumps", (value,), Some(&options))?.extract()
}

/// `(x, y)`, or `(x, y, z)` on a board with layers.
pub(crate) fn coordinates(
    py: Python<'_>,
    shape: Shape,
    cell: Cell,
) -> PyResult<Bound<'_, PyTuple>> {
    let point = shape.point(cell);
    PyTuple::new(py, &[point.x, point.y, point.z][..if shape.layers() > 1 { 3 } else { 2 }])
}

pub(crate) fn all_coordinates<'py>(
    py: Python<'py>,
    shape: Shape,
    cells: &[Cell],
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    cells.iter().map(|&cell| coordinates(py, shape, cell)).collect()
}

#[pymethods]
impl PyLevel {
    #[new]
    #[pyo3(signature = (board, *, rules=None, legend=None, ignore_unreachable=false))]
    fn new(
        board: &Bound<'_, PyAny>,
        rules: Option<&str>,
        legend: Option<&str>,
        ignore_unreachable: bool,
    ) -> PyResult<Self> {
        let fault = |error| invalid(explain(&error));
        let entries = Collection::parse_with(&as_text(board)?, &parse_options(legend)?)
            .map_err(fault)?
            .into_entries();
        match <[Entry; 1]>::try_from(entries) {
            Ok([entry]) => {
                Self::read(entry, read_options(rules, ignore_unreachable)?).map_err(fault)
            }
            Err(all) => Err(invalid(format_args!(
                "expected one level, but found {}; parse_levels reads several",
                all.len()
            ))),
        }
    }

    /// The title in its file, if any.
    #[getter]
    fn title(&self) -> Option<&str> {
        self.saved()?.title()
    }

    /// The lines of its notes.
    #[getter]
    fn notes(&self) -> Vec<&str> {
        self.saved().into_iter().flat_map(Entry::notes).collect()
    }

    /// The saved solution with the fewest pushes; or, if none is valid, the first as it was written.
    #[getter]
    pub(crate) fn solution(&self) -> Option<String> {
        let entry = self.saved()?;
        let best = entry
            .best_solution(&self.level, Metric::PushesThenMoves)
            .map(|best| best.plan.to_string());
        best.or_else(|| entry.solutions().next().map(SavedGame::text))
            .or_else(|| Some(entry.answer_in_words()?.text()))
    }

    /// The name of its rules: "push-1" for Sokoban.
    #[getter]
    fn rules(&self) -> String {
        self.level.rules().to_string()
    }

    /// The number of columns, walls included.
    #[getter]
    fn width(&self) -> u32 {
        self.level.shape().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> u32 {
        self.level.shape().height()
    }

    /// Where the robot is, as `(x, y)` from the top left, or `(x, y, z)` on a board with layers.
    #[getter]
    fn robot<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        coordinates(py, self.level.shape(), self.level.robot())
    }

    /// Where the boxes are.
    #[getter]
    fn boxes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        all_coordinates(py, self.level.shape(), self.level.boxes())
    }

    /// Where the targets are.
    #[getter]
    fn targets<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        all_coordinates(py, self.level.shape(), self.level.targets())
    }

    /// The same level under other rules.
    fn with_rules(&self, rules: &str) -> PyResult<Self> {
        Self::read(self.entry(), read_options(Some(rules), false)?).map_err(invalid)
    }

    /// The same level with this title.
    fn with_title(&self, title: &str) -> Self {
        Self { level: self.level.clone(), entry: Some(Arc::new(self.entry().with_title(title))) }
    }

    /// The same level with one more saved solution, which must solve it.
    fn with_solution(&self, solution: &str) -> PyResult<Self> {
        let plan = self.level.verify(&solution.parse().map_err(invalid)?).map_err(invalid)?;
        Ok(Self {
            level: self.level.clone(),
            entry: Some(Arc::new(self.entry().with_solution(&plan))),
        })
    }

    /// The position after `steps`, such as "rrU". An illegal one raises `ValueError`.
    fn play(&self, steps: &str) -> PyResult<Self> {
        let attempt = AnswerReader::new().play(&self.level, steps).map_err(invalid)?;
        attempt
            .first_illegal()
            .map_or_else(|| Ok(attempt.end().into()), |illegal| Err(invalid(illegal)))
    }

    /// For each legal step, the position that it leads to.
    fn successors<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let successors = self
            .level
            .successors()
            .into_iter()
            .map(|(step, next)| (step.to_string(), Self::from(next)));
        successors.into_py_dict(py)
    }

    /// The level as an SVG picture.
    fn to_svg(&self) -> String {
        Card::from_level(&self.level).to_picture().to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn __str__(&self) -> String {
        self.level.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Level({})",
            PyString::new(py, self.level.to_string().trim_end_matches('\n')).repr()?
        ))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.level == other.level
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.level.hash(&mut hasher);
        hasher.finish()
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (String,)) {
        (this.get_type(), (Collection::from_iter([this.get().entry()]).write(Format::Sok).text,))
    }
}
