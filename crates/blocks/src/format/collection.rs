//! A whole level file.

use std::fmt;
use std::str::FromStr;

use puzzlekit_grid::text::decode;

use super::line::{self, Line};
use super::{Entry, ReadOptions, keys, ration, slc_reader, slc_writer, text_reader, text_writer};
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

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Xsb, Self::Sok, Self::Slc];
}

/// The usual extension of a file.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Xsb => "xsb",
            Self::Sok => "sok",
            Self::Slc => "slc",
        })
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let is_meant = |format: &Self| format.to_string().eq_ignore_ascii_case(text);
        Self::ALL.iter().copied().find(is_meant).ok_or(UnknownFormat)
    }
}

/// A name that no [`Format`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected xsb, sok or slc")]
#[non_exhaustive]
pub struct UnknownFormat;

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
    /// The most cells and steps that a file may hold in the boards and solutions that are over a
    /// hundred times as large as their text, as run lengths can make them. Each one that would go
    /// beyond is refused.
    pub const MAX_EXPANSION: usize = 1 << 26;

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

    /// Whether `other` has the same levels in the same order, if both are read with `options`.
    /// Titles, notes and saved games do not count, and all invalid levels are alike.
    pub fn has_same_levels(&self, other: &Self, options: ReadOptions) -> bool {
        let level = |entry: &Entry| entry.level_with(options).ok();
        self.entries.iter().map(level).eq(other.entries.iter().map(level))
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
        let mut collection = match slc_reader::find_root(text) {
            Some(start) => slc_reader::read(text, start)?,
            None => text_reader::read(text),
        };
        if collection.entries.is_empty() {
            return Err(ReadError::new(ReadErrorKind::NoLevel, Place::START));
        }
        ration::share_out(&mut collection.entries);
        Ok(collection)
    }
}

impl FromIterator<Entry> for Collection {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self { notes: Vec::new(), entries: entries.into_iter().collect() }
    }
}

impl Extend<Entry> for Collection {
    fn extend<I: IntoIterator<Item = Entry>>(&mut self, entries: I) {
        self.entries.extend(entries);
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
    pub(super) index: usize,
    pub(super) what: Vec<&'static str>,
}

impl Loss {
    /// The index of the level among the collection's entries, from 0.
    pub fn index(&self) -> usize {
        self.index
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
