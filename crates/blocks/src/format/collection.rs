//! A whole level file.

use std::str::FromStr;

use puzzlekit_grid::text::decode;

use super::entry::{Contents, Entry};
use super::error::ReadError;
use super::interpret::ReadOptions;
use super::json_reader::{self, ParseOptions};
use super::line::Line;
use super::written::{Format, Written};
use super::{json_writer, notes, reader, slc_writer, text_writer};
use crate::{Legend, expansion};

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
    pub const MAX_EXPANSION: usize = expansion::FILE_LIMIT;

    /// Reads XSB, SOK, SLC or JSON lines, in the encoding that is [detected](decode).
    ///
    /// # Errors
    /// The file is not text, is broken XML, or holds no level.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        decode(bytes).parse()
    }

    /// Reads `text` as [`from_bytes`](Self::from_bytes) does, but with `options`.
    ///
    /// # Errors
    /// The text is broken XML, or holds no level.
    pub fn parse_with(text: &str, options: &ParseOptions) -> Result<Self, ReadError> {
        let read = json_reader::read(text, options)
            .map_or_else(|| reader::read(text, options.legend()), reader::checked);
        read.map(|Contents { notes, entries }| Self { notes, entries })
    }

    /// Adds free text or `Key: value` lines to the file's notes.
    #[must_use]
    pub fn with_note(mut self, text: &str) -> Self {
        notes::append(&mut self.notes, text);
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
        notes::value(&self.notes, key)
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
            Format::Slc => slc_writer::write(&self.notes, &self.entries),
            Format::Xsb | Format::Sok => Written {
                text: text_writer::write(&self.notes, &self.entries, format),
                losses: text_writer::losses(&self.entries, format),
            },
        }
    }

    /// One JSON object a line, with the `title`, the `level`, its first `solution`, and any `notes` and further
    /// `saved_games`. With a [`Legend`], which has an example, the level is drawn as that program draws it.
    ///
    /// # Errors
    /// A level is invalid, or has more than a legend can draw. Without a legend it is written as it was read.
    pub fn write_json_lines(&self, legend: Option<&Legend>) -> Result<String, ReadError> {
        self.entries.iter().map(|entry| json_writer::line(entry, legend)).collect()
    }
}

impl FromStr for Collection {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse_with(text, &ParseOptions::new())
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
