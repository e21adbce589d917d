//! One entry, level or layout as text.
//!
//! These read no JSON lines, so that a program that only parses levels links no JSON parser.

use std::fmt;
use std::str::FromStr;

use super::entry::Entry;
use super::error::{ReadError, ReadErrorKind};
use super::written::Format;
use super::{reader, text_writer};
use crate::{Layout, Level, Place};

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text_writer::write(&[], std::slice::from_ref(self), Format::Xsb))
    }
}

/// Reads a text that holds exactly one level.
impl FromStr for Entry {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match <[Self; 1]>::try_from(reader::read(text, None)?.entries) {
            Ok([entry]) => Ok(entry),
            Err(all) => {
                let second = all.get(1).map_or(Place::START, Self::place);
                Err(ReadError::new(ReadErrorKind::SeveralLevels(all.len()), second))
            }
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Entry::new(self).fmt(f)
    }
}

impl FromStr for Level {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        text.parse::<Entry>()?.level()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Entry::from_layout(self).fmt(f)
    }
}

impl FromStr for Layout {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        text.parse::<Entry>()?.layout()
    }
}
