//! Many environments that step together.

use numpy::{IntoPyArray, PyArray1, PyArray3, PyReadonlyArray1};
use puzzlekit::blocks::{Action, Environment};
use puzzlekit::tiles::Board;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Frame, frame_of, stack_boards, stack_codes};
use crate::board::PyBoard;
use crate::error::{invalid, parse};
use crate::level::PyLevel;

/// Waiting, and the four ways of the blank.
const TILE_ACTIONS: usize = 5;

/// For each environment, the pieces that have come into place less those that have left it, and whether it is solved.
type Progress<'py> = (Bound<'py, PyArray1<i32>>, Bound<'py, PyArray1<bool>>);

#[pyfunction]
pub(crate) fn action_count(rules: &str, boxes: usize) -> PyResult<usize> {
    Ok(Action::count(parse("rules", rules)?, boxes))
}

/// Checks all of `numbers` before any is played. `play` gives the gain, and whether that solved it.
fn step_all<'py, E: Send>(
    environments: &mut [E],
    numbers: PyReadonlyArray1<'py, i64>,
    action_count: usize,
    play: impl Fn(&mut E, Action) -> (i32, bool) + Sync,
) -> PyResult<Progress<'py>> {
    let (py, numbers) = (numbers.py(), numbers.as_array().to_vec());
    if numbers.len() != environments.len() {
        return Err(invalid(format_args!(
            "expected {} actions, but got {}",
            environments.len(),
            numbers.len()
        )));
    } else if let Some(wrong) =
        numbers.iter().find(|number| !(0..action_count as i64).contains(number))
    {
        return Err(invalid(format_args!(
            "{wrong} is not an action: they are 0 to {}",
            action_count - 1
        )));
    }
    let step = |(environment, &number): (&mut E, &i64)| {
        play(environment, Action::from_number(number as u32))
    };
    let (gains, solved): (Vec<_>, Vec<_>) =
        py.detach(|| environments.iter_mut().zip(&numbers).map(step).unzip());
    Ok((gains.into_pyarray(py), solved.into_pyarray(py)))
}

/// Puts `new` in the `places` of `all`. A place just beyond the end is added.
fn replace<E>(all: &mut Vec<E>, places: Vec<usize>, new: Vec<E>) -> PyResult<()> {
    for (place, environment) in places.into_iter().zip(new) {
        if place == all.len() {
            all.push(environment);
        } else {
            *all.get_mut(place).ok_or_else(|| {
                PyIndexError::new_err("the first reset must be of all environments")
            })? = environment;
        }
    }
    Ok(())
}

#[pyclass(module = "puzzlekit_rs._native")]
#[derive(Clone)]
pub(crate) struct BlockEnvironments {
    all: Vec<Environment>,
    frame: Frame,
    action_count: usize,
}

#[pymethods]
impl BlockEnvironments {
    #[new]
    fn new(frame: Frame, action_count: usize) -> Self {
        Self { all: Vec::new(), frame, action_count }
    }

    fn start(&mut self, places: Vec<usize>, levels: Vec<PyRef<'_, PyLevel>>) -> PyResult<()> {
        let start = |level: &PyRef<'_, PyLevel>| {
            let (level, (height, width)) = (&level.level, frame_of(&level.level));
            if height > self.frame.0 || width > self.frame.1 {
                return Err(invalid(format_args!(
                    "the level is {width}x{height}, and observations are {}x{}",
                    self.frame.1, self.frame.0
                )));
            } else if Action::count(level.rules(), level.boxes().len()) > self.action_count {
                return Err(invalid("the level needs more actions than this environment has"));
            }
            Environment::new(level).map_err(invalid)
        };
        let new = levels.iter().map(start).collect::<PyResult<_>>()?;
        replace(&mut self.all, places, new)
    }

    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Progress<'py>> {
        step_all(&mut self.all, actions, self.action_count, |environment, action| {
            let before = environment.empty_targets() as i32;
            environment.act(action);
            (before - environment.empty_targets() as i32, environment.empty_targets() == 0)
        })
    }

    fn codes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let grids = self
            .all
            .iter()
            .map(|environment| (environment.codes(), frame_of(environment.level()).1));
        Ok(stack_codes(grids, self.frame)?.into_pyarray(py))
    }

    fn positions(&self) -> Vec<PyLevel> {
        self.all.iter().map(|environment| environment.position().into()).collect()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyDict>) -> Self {
        self.clone()
    }
}

#[pyclass(module = "puzzlekit_rs._native")]
#[derive(Clone)]
pub(crate) struct TileEnvironments {
    all: Vec<Board>,
    goal: Board,
}

#[pymethods]
impl TileEnvironments {
    #[new]
    fn new(goal: PyBoard) -> Self {
        Self { all: Vec::new(), goal: goal.0 }
    }

    fn start(&mut self, places: Vec<usize>, boards: Vec<PyBoard>) -> PyResult<()> {
        boards
            .iter()
            .try_for_each(|board| board.0.size().check_against(self.goal.size()))
            .map_err(invalid)?;
        replace(&mut self.all, places, boards.into_iter().map(|board| board.0).collect())
    }

    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Progress<'py>> {
        let goal = &self.goal;
        step_all(&mut self.all, actions, TILE_ACTIONS, |board, action| {
            let to = board.blank();
            let moved = if let Action::Go(way) = action { board.slide(way) } else { None };
            let is_home = |cell| i32::from(moved.is_some() && goal.tile(cell) == moved);
            (is_home(to) - is_home(board.blank()), board.blank() == goal.blank() && board == goal)
        })
    }

    fn codes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i32>>> {
        Ok(stack_boards(self.all.iter())?.into_pyarray(py))
    }

    fn positions(&self) -> Vec<PyBoard> {
        self.all.iter().cloned().map(PyBoard).collect()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyDict>) -> Self {
        self.clone()
    }
}
