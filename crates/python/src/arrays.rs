//! Positions as NumPy arrays.

use numpy::ndarray::Array3;
use numpy::{IntoPyArray, PyArray3};
use puzzlekit::blocks::{Code, Level};
use puzzlekit::tiles::Board;
use pyo3::prelude::*;

use crate::board::PyBoard;
use crate::error::invalid;
use crate::level::PyLevel;

/// The height and the width of each position in an array.
pub(crate) type Frame = (usize, usize);

pub(crate) fn frame_of(level: &Level) -> Frame {
    (level.shape().height() as usize, level.shape().width() as usize)
}

/// Puts each of `grids`, which is its codes and its width, in the top left of a `frame` of wall.
pub(crate) fn stack_codes<C: AsRef<[Code]>>(
    grids: impl ExactSizeIterator<Item = (C, usize)>,
    (height, width): Frame,
) -> PyResult<Array3<u8>> {
    let count = grids.len();
    let mut numbers = vec![Code::Wall as u8; count * height * width];
    let copy = |to: &mut [u8], from: &[Code]| {
        to.iter_mut().zip(from).for_each(|(number, &code)| *number = code as u8)
    };
    for (frame, (codes, own_width)) in numbers.chunks_mut((height * width).max(1)).zip(grids) {
        if own_width == width {
            copy(frame, codes.as_ref());
        } else {
            frame
                .chunks_mut(width)
                .zip(codes.as_ref().chunks(own_width))
                .for_each(|(to, from)| copy(to, from));
        }
    }
    Array3::from_shape_vec((count, height, width), numbers).map_err(invalid)
}

pub(crate) fn stack_levels<'a>(
    levels: impl Iterator<Item = &'a Level> + Clone,
) -> PyResult<Array3<u8>> {
    let frame = levels
        .clone()
        .map(frame_of)
        .fold((0, 0), |most, own| (most.0.max(own.0), most.1.max(own.1)));
    let grids: Result<Vec<_>, _> =
        levels.map(|level| level.codes().map(|codes| (codes, frame_of(level).1))).collect();
    stack_codes(grids.map_err(invalid)?.into_iter(), frame)
}

pub(crate) fn stack_boards<'a>(
    boards: impl ExactSizeIterator<Item = &'a Board> + Clone,
) -> PyResult<Array3<i32>> {
    let size = boards.clone().next().map(Board::size);
    if boards.clone().any(|board| Some(board.size()) != size) {
        return Err(invalid("the boards differ in size"));
    }
    let (height, width) = size.map_or((0, 0), |size| (size.height(), size.width()));
    let mut numbers = Vec::with_capacity(boards.len() * height * width);
    boards.clone().for_each(|board| numbers.extend(board.numbers().map(|number| number as i32)));
    Array3::from_shape_vec((boards.len(), height, width), numbers).map_err(invalid)
}

#[pyfunction]
pub(crate) fn level_codes(
    py: Python<'_>,
    levels: Vec<PyLevel>,
) -> PyResult<Bound<'_, PyArray3<u8>>> {
    Ok(py.detach(|| stack_levels(levels.iter().map(|level| &level.level)))?.into_pyarray(py))
}

#[pyfunction]
pub(crate) fn board_codes(
    py: Python<'_>,
    boards: Vec<PyBoard>,
) -> PyResult<Bound<'_, PyArray3<i32>>> {
    Ok(stack_boards(boards.iter().map(|board| &board.0))?.into_pyarray(py))
}
