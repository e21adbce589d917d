//! The text of files, to and from levels and boards.

use std::borrow::Cow;

use puzzlekit::blocks::{Collection, Legend, ParseOptions};
use puzzlekit::grid::text::{self, Encoding};
use puzzlekit::tiles::{FieldNames, parse_boards_with};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::board::PyBoard;
use crate::error::{explain, invalid, parse, parse_optional};
use crate::level::{PyLevel, parse_options, read_options};

#[derive(FromPyObject)]
pub(crate) enum Contents {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl Contents {
    fn decode(&self, encoding: Option<&str>) -> PyResult<Cow<'_, str>> {
        match (self, encoding) {
            (Self::Text(text), _) => Ok(Cow::Borrowed(text)),
            (Self::Bytes(bytes), None) => Ok(text::decode(bytes)),
            (Self::Bytes(bytes), Some(label)) => parse::<Encoding>("encoding", label)?
                .decode(bytes)
                .ok_or_else(|| invalid(format_args!("this is not valid {label}"))),
        }
    }
}

/// What was read, or what is wrong with it.
#[derive(IntoPyObject)]
pub(crate) enum Item<T> {
    Valid(T),
    Fault(String),
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "those of the Python function")]
pub(crate) fn parse_levels(
    py: Python<'_>,
    contents: Contents,
    encoding: Option<&str>,
    rules: Option<&str>,
    legend: Option<&str>,
    field: Option<&str>,
    answer_field: Option<&str>,
    ignore_unreachable: bool,
) -> PyResult<Vec<Item<PyLevel>>> {
    let parsing = field.into_iter().fold(parse_options(legend)?, ParseOptions::with_level_field);
    let parsing = answer_field.into_iter().fold(parsing, ParseOptions::with_solution_field);
    let reading = read_options(rules, ignore_unreachable)?;
    py.detach(|| {
        let collection = Collection::parse_with(&contents.decode(encoding)?, &parsing)
            .map_err(|error| invalid(explain(&error)))?;
        let item = |entry| {
            PyLevel::read(entry, reading)
                .map_or_else(|error| Item::Fault(explain(&error)), Item::Valid)
        };
        Ok(collection.into_entries().into_iter().map(item).collect())
    })
}

#[pyfunction]
pub(crate) fn parse_boards(
    py: Python<'_>,
    contents: Contents,
    encoding: Option<&str>,
    size: Option<&str>,
    field: Option<&str>,
) -> PyResult<Vec<Item<PyBoard>>> {
    let (size, fields) = (
        parse_optional("size", size)?,
        field.into_iter().fold(FieldNames::new(), FieldNames::with_board),
    );
    py.detach(|| {
        let boards = parse_boards_with(&contents.decode(encoding)?, size, &fields)
            .into_iter()
            .map(|entry| entry.board);
        Ok(boards
            .map(|board| {
                board.map_or_else(
                    |error| Item::Fault(error.to_string()),
                    |board| Item::Valid(PyBoard(board)),
                )
            })
            .collect())
    })
}

/// The text, and what the format could not hold.
#[pyfunction]
pub(crate) fn write_levels(
    py: Python<'_>,
    levels: Vec<PyLevel>,
    format: &str,
    legend: Option<&str>,
) -> PyResult<(String, Vec<String>)> {
    let legend: Option<Legend> = parse_optional("legend", legend)?;
    py.detach(|| {
        let collection = Collection::from_iter(levels.iter().map(PyLevel::entry));
        if format == "jsonl" {
            return Ok((
                collection
                    .write_json_lines(legend.as_ref())
                    .map_err(|error| invalid(error.kind))?,
                Vec::new(),
            ));
        } else if legend.is_some() {
            return Err(invalid("a legend needs format=\"jsonl\""));
        }
        let written = collection.write(format.parse().map_err(|_| {
            invalid(format_args!("format={format:?}: expected xsb, sok, slc or jsonl"))
        })?);
        Ok((
            written.text,
            written
                .losses
                .iter()
                .map(|loss| format!("level {}: {loss}", loss.index() + 1))
                .collect(),
        ))
    })
}
