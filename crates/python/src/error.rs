//! Errors as Python sees them.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use puzzlekit::blocks::{LevelErrorKind, ReadError, ReadErrorKind};
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyResult};

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// What `text` means as the value of the parameter `name`.
pub(crate) fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| invalid(format_args!("{name}={text:?}: {error}")))
}

/// The same for a parameter that may be left out.
pub(crate) fn parse_optional<T: FromStr<Err: Display>>(
    name: &str,
    text: Option<&str>,
) -> PyResult<Option<T>> {
    text.map(|text| parse(name, text)).transpose()
}

pub(crate) fn positive(name: &str, count: i64) -> PyResult<NonZeroUsize> {
    usize::try_from(count)
        .ok()
        .and_then(NonZeroUsize::new)
        .ok_or_else(|| invalid(format_args!("{name}={count}: expected one or more")))
}

/// Which of `choices` the parameter `name` has picked.
pub(crate) fn choose<T: Copy>(name: &str, text: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let known = || Vec::from_iter(choices.iter().map(|&(known, _)| known)).join(", ");
    let choice = choices.iter().find(|&&(known, _)| known == text);
    choice
        .map(|&(_, value)| value)
        .ok_or_else(|| invalid(format_args!("{name}={text:?}: expected one of {}", known())))
}

/// The fault, and the parameter that would help.
pub(crate) fn explain(error: &ReadError) -> String {
    match error.kind {
        ReadErrorKind::Level(LevelErrorKind::UnreachableSurplus { .. }) => {
            format!("{error}; ignore_unreachable=True drops them")
        }
        ReadErrorKind::NeedsLegend(name) => format!("{error}; give legend={name:?}"),
        ReadErrorKind::ForeignAlphabet(_) => format!("{error}; legend= takes its seven symbols"),
        ReadErrorKind::NoField(_) => format!("{error}; field= names another"),
        _ => error.to_string(),
    }
}
