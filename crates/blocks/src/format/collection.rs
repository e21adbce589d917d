//! A whole level file.

use std::fmt;
use std::str::FromStr;

use puzzlekit_grid::text::decode;

use super::line::{self, Line};
use super::{Entry, keys, slc_reader, slc_writer, text_reader, text_writer};
use crate::{Place, ReadError, ReadErrorKind};

/// The formats that a [`Collection`] is written in. Reading tells them apart by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, with each title in a `;` comment.
    Xsb,
    /// Plain text, with titles and solutions on lines of their own.
    Sok,
    /// XML.
    Slc,
}

/// The levels of a file, with its notes.
///
/// Reading fails only if the file as a whole is unreadable or has no level. Each [`Entry`] is
/// validated when its level is asked for, so one bad level never spoils the others.
///
/// ```
/// use puzzlekit_blocks::{Collection, Format};
///
/// let text = "Collection: Two\n\nGood\n5#|#@$.#|5#\n\nBad\n5#|#@$$#|5#";
/// let collection = Collection::from_bytes(text.as_bytes())?;
/// assert_eq!(collection.title(), Some("Two"));
///
/// let [good, bad] = collection.entries() else { panic!() };
/// assert!(good.level().is_ok());
/// assert!(bad.level().unwrap_err().to_string().starts_with("line 7, column 1"));
/// assert!(collection.write(Format::Slc).text.contains("<L>#@$.#</L>"));
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Collection {
    pub(super) notes: Vec<Line>,
    pub(super) entries: Vec<Entry>,
}

impl Collection {
    /// Reads XSB, SOK or SLC, in UTF-8, UTF-16 or Latin-1.
    ///
    /// # Errors
    /// The file is not text, is broken XML, or holds no level.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        decode(bytes).parse()
    }

    /// Adds free text or `Key: value` lines to the file's notes.
    #[must_use]
    pub fn with_note(mut self, text: &str) -> Self {
        self.notes.extend(line::split(text).map(|text| Line::made(text).trimmed()));
        self
    }

    /// The value of the `Collection:` line, or else of a `Title:` line before the first level.
    pub fn title(&self) -> Option<&str> {
        self.note("Collection").or_else(|| self.note("Title"))
    }

    /// The value of an `Author:` line before the first level.
    pub fn author(&self) -> Option<&str> {
        self.note("Author")
    }

    /// The lines before the first level. An empty one parts paragraphs.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(|line| line.text.as_str())
    }

    /// The value of the first of the file's notes with this key, in any case.
    pub fn note(&self, key: &str) -> Option<&str> {
        self.notes().find_map(|text| keys::value_of(text, key))
    }

    /// The levels, valid or not, in the order of the file.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The list of levels, to add to, change or thin out.
    pub fn entries_mut(&mut self) -> &mut Vec<Entry> {
        &mut self.entries
    }

    /// The levels, without the file's notes.
    pub fn into_entries(self) -> Vec<Entry> {
        self.entries
    }

    /// The file in `format`. Faulty levels are written as they were read.
    pub fn write(&self, format: Format) -> Written {
        match format {
            Format::Slc => slc_writer::write(self),
            Format::Xsb | Format::Sok => Written {
                text: text_writer::write(&self.notes, &self.entries, format),
                losses: Vec::new(),
            },
        }
    }
}

impl FromStr for Collection {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        if text.trim_end_matches('\0').contains('\0') {
            return Err(ReadError::new(ReadErrorKind::NotText, Place::START));
        }
        let collection = match slc_reader::find_root(text) {
            Some(start) => slc_reader::read(text, start)?,
            None => text_reader::read(text),
        };
        if collection.entries.is_empty() {
            return Err(ReadError::new(ReadErrorKind::NoLevel, Place::START));
        }
        Ok(collection)
    }
}

impl FromIterator<Entry> for Collection {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self { notes: Vec::new(), entries: entries.into_iter().collect() }
    }
}

/// A collection as the text of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The text, to be saved as UTF-8.
    pub text: String,
    /// What other programs will not find in it.
    pub losses: Vec<Loss>,
}

/// Parts of a level that the format has no place for. They are in the file for this crate to read
/// back, but other programs will pass them over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    pub(super) level: usize,
    pub(super) what: Vec<&'static str>,
}

impl Loss {
    /// The level's place in the collection, from 1.
    pub fn level(&self) -> usize {
        self.level
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = self.what.join(", ");
        write!(
            f,
            "SLC cannot hold its {what}; puzzlekit reads them back, but other programs will not"
        )
    }
}
