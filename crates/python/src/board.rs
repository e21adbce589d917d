//! The class `Board`.

use puzzlekit::render::Card;
use puzzlekit::search::Rng;
use puzzlekit::tiles::{Board, Entry, MoveReader, NamedGoal, parse_boards};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::error::{invalid, parse, parse_optional};
use crate::level::as_text;

/// A board of sliding tiles. It cannot be changed.
///
/// `tiles` is text such as "1 2 3 / 4 0 6 / 7 5 8", lists or an array, with 0 for the blank. Numbers in one row need a
/// `size` such as "4x3", unless they make a square.
#[pyclass(name = "Board", module = "puzzlekit_rs", frozen, eq, hash, from_py_object)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PyBoard(pub(crate) Board);

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (tiles, size=None))]
    fn new(tiles: &Bound<'_, PyAny>, size: Option<&str>) -> PyResult<Self> {
        match <[Entry; 1]>::try_from(parse_boards(&as_text(tiles)?, parse_optional("size", size)?))
        {
            Ok([entry]) => entry.board.map(Self).map_err(invalid),
            Err(all) => Err(invalid(format_args!("expected one board, but found {}", all.len()))),
        }
    }

    /// The goal of a `size` such as "4x4": "last" has the blank last, "first" has it first, and "snail" is a spiral.
    #[staticmethod]
    #[pyo3(signature = (size, name="last"))]
    fn goal(size: &str, name: &str) -> PyResult<Self> {
        let goal = NamedGoal::ALL.iter().find(|goal| goal.to_string() == name);
        let goal = goal.ok_or_else(|| {
            invalid(format_args!("goal={name:?}: expected last, first, snail or a Board"))
        })?;
        Ok(Self(goal.board(parse("size", size)?)))
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.size().height()
    }

    /// Both, as in "4x3".
    #[getter]
    fn size(&self) -> String {
        self.0.size().to_string()
    }

    /// The numbers row by row, with 0 for the blank.
    #[getter]
    fn tiles(&self) -> Vec<u32> {
        self.0.numbers().collect()
    }

    /// Whether some moves turn this board into `goal`.
    fn can_reach(&self, goal: &Self) -> bool {
        self.0.can_reach(&goal.0)
    }

    /// The board after `moves` of the blank, such as "RDD". An illegal one raises `ValueError`.
    fn play(&self, moves: &str) -> PyResult<Self> {
        MoveReader::new().play(&self.0, moves).map(|replay| Self(replay.end)).map_err(invalid)
    }

    /// The board as an SVG picture.
    fn to_svg(&self) -> String {
        Card::from_tiles(&self.0).to_picture().to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let size = if self.height() == 1 { format!(", '{}'", self.size()) } else { String::new() };
        format!("Board('{}'{size})", self.0)
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (String, String)) {
        (this.get_type(), (this.get().__str__(), this.get().size()))
    }
}

/// Board number `stream` of `seed`: any that can reach `goal`, or one that is so many random `moves` from it.
#[pyfunction]
pub(crate) fn scramble(goal: &PyBoard, seed: &str, stream: u64, moves: Option<usize>) -> PyBoard {
    let rng = &mut Rng::new(seed, stream);
    PyBoard(match moves {
        Some(moves) => Board::walk(&goal.0, moves, rng),
        None => Board::scramble(&goal.0, rng),
    })
}
