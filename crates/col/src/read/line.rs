//! The kinds of line in a board file.

use puzzlekit_grid::text::is_blank;

use crate::Spot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Blank,
    Comment,
    Key(Key, &'a str),
    /// A row of cells, or text that must be reported as a bad one.
    Row,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Title,
    Grid,
    /// A note, such as `Author:`.
    Other,
}

impl<'a> Line<'a> {
    /// Among the rows of a board, a line that starts with `#` is always a row.
    pub(super) fn classify(text: &'a str, among_rows: bool) -> Self {
        let text = text.trim_matches(is_blank);
        let is_remark = || !among_rows && text.starts_with('#') && has_word(text);
        if text.is_empty() {
            return Self::Blank;
        } else if text.starts_with(';') || text.starts_with("//") || is_remark() {
            return Self::Comment;
        }
        let Some((name, value)) = text.split_once([':', '=']) else { return Self::Row };
        let key = match name.trim_end_matches(is_blank) {
            name if name.eq_ignore_ascii_case("title") => Key::Title,
            name if name.eq_ignore_ascii_case("grid") => Key::Grid,
            name if name.starts_with(char::is_alphabetic) && has_word(name) => Key::Other,
            _ => return Self::Row,
        };
        Self::Key(key, value.trim_matches(is_blank))
    }
}

/// Whether `text` has a run of letters that no row with a slip or two in it would have.
fn has_word(text: &str) -> bool {
    let is_foreign = |&letter: &char| Spot::from_symbol(letter).is_none();
    !text.contains("..")
        && text
            .split(|symbol: char| !symbol.is_alphabetic())
            .any(|word| word.chars().filter(is_foreign).count() >= 2)
}
