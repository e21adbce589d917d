//! A draft into a board, or into the reason why it is none.

use super::drafts::{Cells, Draft};
use super::lines::Word;
use super::{Entry, ReadError};
use crate::board::name;
use crate::{Board, BoardError, Size};

pub(super) fn entries(drafts: Vec<Draft<'_>>) -> Vec<Entry> {
    // `9 1 2 0 3 4 5 6 7 8` is board 9, or a board of ten cells. The file's other lines tell.
    let has_plain_id = |draft: &Draft<'_>| match &draft.cells {
        Cells::Flat(words) => is_complete(&words[1..]) && !is_complete(words),
        Cells::Rows(_) => false,
    };
    let file_has_ids = drafts.iter().any(has_plain_id);
    let entry = |Draft { mut title, size, cells }: Draft<'_>| {
        let board = match cells {
            Cells::Rows(rows) => from_rows(&rows, size),
            Cells::Flat(mut words) => {
                if title.is_none() && starts_with_id(&words, size, file_has_ids) {
                    title = Some(words.remove(0).text);
                }
                from_line(&words, size)
            }
        };
        Entry { title: title.map(str::to_owned), board }
    };
    drafts.into_iter().map(entry).collect()
}

fn starts_with_id(words: &[Word<'_>], size: Option<Size>, file_has_ids: bool) -> bool {
    let cells = words.len() - 1;
    match size {
        Some(size) => cells == size.cell_count(),
        None if cells < 4 || square(cells).is_none() => false,
        None => file_has_ids || !is_complete(words) || rectangles(words.len()).next().is_none(),
    }
}

fn from_rows(rows: &[Vec<Word<'_>>], asked: Option<Size>) -> Result<Board, ReadError> {
    let words = rows.concat();
    let numbers = numbers(&words)?;
    let width = asked.map_or(rows[0].len(), Size::width);
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        let rule =
            asked.map_or("the first".to_owned(), |size| format!("each row of a {size} board"));
        return Err(row[0]
            .place
            .error(format!("this row has {} cells, but {rule} has {width}", row.len())));
    }
    let size = asked.map_or_else(|| Size::new(width, rows.len()), Ok);
    build(size.map_err(|error| words[0].place.error(error))?, &words, numbers)
}

fn from_line(words: &[Word<'_>], asked: Option<Size>) -> Result<Board, ReadError> {
    let numbers = numbers(words)?;
    if let Some(size) = asked.or_else(|| square(words.len())) {
        return build(size, words, numbers);
    }
    let count = words.len();
    let sizes: Vec<String> = rectangles(count).map(|size| size.to_string()).collect();
    let message = match least_missing(&numbers, count) {
        _ if count > Size::MAX_CELLS => crate::SizeError::OutOfRange.to_string(),
        Some(missing) => {
            format!("these {count} cells do not make a board: {} is missing", name(missing))
        }
        None => {
            let choices = if sizes.is_empty() {
                format!("{count}x1 or 1x{count}")
            } else {
                sizes.join(" or ")
            };
            let doubt = if square(count + 1).is_some() { ", or a cell is missing" } else { "" };
            format!(
                "the size is ambiguous: {count} cells can be {choices}{doubt}; give the size, or put / between rows"
            )
        }
    };
    Err(words[0].place.error(message))
}

fn build(size: Size, words: &[Word<'_>], numbers: Vec<u32>) -> Result<Board, ReadError> {
    Board::new(size, numbers.iter().copied()).map_err(|error| match error {
        BoardError::Duplicate { cell, .. } | BoardError::TooLarge { cell, .. } => {
            words[cell.index()].place.error(error)
        }
        BoardError::WrongCount { found, .. } => match least_missing(&numbers, size.cell_count()) {
            Some(missing) if found + 1 == size.cell_count() => {
                words[0].place.error(format!("{error}: {} is missing", name(missing)))
            }
            _ => words[0].place.error(error),
        },
    })
}

/// The words as numbers, with 0 for the blank however it was written.
fn numbers(words: &[Word<'_>]) -> Result<Vec<u32>, ReadError> {
    // Letters go on from 9 on boards with one character a cell; `B` is then tile 11.
    let has = |letter: &str| words.iter().any(|word| word.text.eq_ignore_ascii_case(letter));
    let uses_letters = has("a") && words.iter().all(|word| word.text.len() == 1);
    let number = |word: &Word<'_>| {
        let letter = word.text.chars().next().and_then(|letter| letter.to_digit(36));
        let letter = letter.filter(|&value| uses_letters && value as usize <= words.len());
        let blank = word.is_blank().then_some(0);
        word.number().or(letter).or(blank).ok_or_else(|| {
            let shown: String = word.text.chars().take(20).flat_map(char::escape_debug).collect();
            word.place.error(format!(
                "`{shown}` is neither a tile nor the blank; a comment starts with #"
            ))
        })
    };
    let mut numbers = words.iter().map(number).collect::<Result<Vec<_>, _>>()?;
    if !numbers.contains(&0)
        && let Some(highest) = numbers.iter_mut().find(|number| **number as usize == words.len())
    {
        *highest = 0;
    }
    Ok(numbers)
}

fn least_missing(numbers: &[u32], cells: usize) -> Option<u32> {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    (0..cells as u32).find(|number| sorted.binary_search(number).is_err())
}

fn is_complete(words: &[Word<'_>]) -> bool {
    words.len() >= 4
        && numbers(words).is_ok_and(|numbers| least_missing(&numbers, words.len()).is_none())
}

fn square(cells: usize) -> Option<Size> {
    Size::new(cells.isqrt(), cells.isqrt()).ok().filter(|size| size.cell_count() == cells)
}

/// The sizes with this many cells that are more than a line.
fn rectangles(cells: usize) -> impl Iterator<Item = Size> {
    let widths = (2..cells).filter(move |&width| cells.is_multiple_of(width));
    widths.filter_map(move |width| Size::new(width, cells / width).ok())
}
