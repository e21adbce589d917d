//! Reading boards as people write them.
//!
//! A file is [`json`] objects, a [`table`], or [`free_form`]. The text of boards then goes through
//! three steps: into [`lines`] of words, lines into [`drafts`] of one board each, and a draft into
//! a board by [`validate`]. Each step hands on what it has finished, since words take many times
//! the room of the boards that they make.

mod cells;
mod csv;
mod drafts;
mod entry;
mod error;
mod free_form;
mod heading;
mod json;
mod lines;
mod record;
mod sizes;
mod table;
mod validate;

use std::str::FromStr;

pub use entry::{Entry, SavedSolution};
pub use error::{ReadError, ReadErrorKind};
pub use json::FieldNames;
use puzzlekit_grid::text;

use crate::{Board, Size};

/// Reads every board in a file. A faulty board is an entry too, and the others go on.
///
/// A board is one line, with or without a leading id, or rows split by `/`, `|` or line breaks, or
/// a JSON array. Cells are split by spaces, commas, semicolons, tabs or hyphens, or are one
/// character each. The blank is `0`, `-1`, a mark such as `_`, `x` or `E`, an empty field, or the
/// highest number. `#` starts a comment. A board on one line is square unless `size`, or a size
/// such as `8x2` before it, says otherwise. The first line may give the number of boards.
///
/// The file may also be a table with a board in each row, or JSON objects with one in the field
/// `board`. Its encoding is [detected](text::decode).
///
/// ```
/// use puzzlekit_tiles::read_boards;
///
/// let entries = read_boards(b"87_654321\n\n1 2 3\n4 4 0\n", None);
/// assert_eq!(entries[0].board.as_ref().unwrap().to_string(), "8 7 0 / 6 5 4 / 3 2 1");
/// assert_eq!(
///     entries[1].board.as_ref().unwrap_err().to_string(),
///     "line 4, column 3: tile 4 is a duplicate, and tile 5 is missing",
/// );
/// ```
pub fn read_boards(bytes: &[u8], size: Option<Size>) -> Vec<Entry> {
    parse_boards(&text::decode(bytes), size)
}

/// As [`read_boards`], for text that is decoded already.
pub fn parse_boards(text: &str, size: Option<Size>) -> Vec<Entry> {
    parse_boards_with(text, size, &FieldNames::new())
}

/// As [`parse_boards`], with other `fields` for JSON objects.
pub fn parse_boards_with(text: &str, size: Option<Size>, fields: &FieldNames) -> Vec<Entry> {
    json::read(text, fields, size)
        .or_else(|| table::read(text, size))
        .unwrap_or_else(|| free_form::read(text, 0, size))
}

/// Reads a text that holds exactly one board.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        record::only_board(parse_boards(text, None))
    }
}
