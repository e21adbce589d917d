//! The text of moves, taken apart without a look at the board.

use puzzlekit_grid::Direction;
use puzzlekit_grid::text::{self, Span};

use crate::Notation;
use crate::notation::LETTERS;

/// What a word stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    /// So many steps of the blank.
    Steps(Direction, usize),
    /// The tile with this number slides.
    Tile(usize),
}

/// Each word of `text`, with its move if it is one. Numbers too large to hold are the largest.
pub(super) fn words(
    text: &str,
    notation: Notation,
    is_lenient: bool,
) -> impl Iterator<Item = (Span<'_>, Option<Move>)> {
    let is_gap = |c: char| text::is_blank(c) || c == ',';
    text::lines(text).flat_map(move |line| line.split(is_gap)).flat_map(move |run| {
        let mut rest = run.as_str();
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let (length, meaning) = if notation == Notation::Numbers {
                (rest.len(), number(rest).map(Move::Tile))
            } else if let Some((length, way)) = direction(rest, first, is_lenient) {
                let digits = rest[length..].bytes().take_while(u8::is_ascii_digit).count();
                let count = number(&rest[length..length + digits]).unwrap_or(1);
                (length + digits, Some(Move::Steps(notation.turned(way), count)))
            } else {
                (first.len_utf8(), None)
            };
            let word;
            (word, rest) = rest.split_at(length);
            Some((run.part(word), meaning))
        })
    })
}

fn number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

/// The direction that `text`, whose `first` character is given, starts with, and its bytes.
fn direction(text: &str, first: char, is_lenient: bool) -> Option<(usize, Direction)> {
    if let Some((way, length)) = text::leading_direction(text).filter(|_| is_lenient) {
        return Some((length, way));
    }
    LETTERS.iter().find(|letter| letter.0 == first.to_ascii_uppercase()).map(|letter| (1, letter.1))
}
