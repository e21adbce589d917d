//! Deciding which lines belong to one board.

use puzzlekit_grid::text::Place;

use super::Entry;
use super::lines::{Line, TOO_MANY_WORDS, Word};
use super::validate::Validator;
use crate::{Size, SizeError};

/// The words of one board, not yet checked. It has a row, and every row has a word.
#[derive(Debug)]
pub(super) struct Draft<'a> {
    pub(super) title: Option<&'a str>,
    pub(super) size: Option<Size>,
    pub(super) cells: Cells<'a>,
}

#[derive(Debug)]
pub(super) enum Cells<'a> {
    /// On one line, maybe after an id.
    Flat(Vec<Word<'a>>),
    Rows(Vec<Vec<Word<'a>>>),
    TooLarge(Place),
}

/// The size that `words` state, if they are `3`, `4x3` or `3 4`, and the next words fit that.
fn size_line(words: &[Word<'_>], following: Option<&Line<'_>>) -> Option<Size> {
    let next = match following? {
        Line::Words(next) => next,
        Line::Rows(rows) => &rows[0],
        Line::Gap | Line::Label(_) | Line::TooLong(_) => return None,
    };
    let size: Size = match words {
        [word] => word.text.parse().ok().filter(|size: &Size| size.width() > 1)?,
        // Two sides come in either order, and would be a row of a board that is two wide.
        [a, b] if next.len() > 2 => {
            let (a, b) = (a.number()? as usize, b.number()? as usize);
            let height = [(a, b), (b, a)].into_iter().find(|&(width, _)| width == next.len())?.1;
            Size::new(next.len(), height).ok()?
        }
        _ => return None,
    };
    let count = if let [only] = next[..] { only.characters().count() } else { next.len() };
    // A short first row is a fault in the board, and no reason to doubt the size.
    let is_near = next.len() > 1 && count.abs_diff(size.width()) <= 1;
    (is_near || count == size.width() || count == size.cell_count()).then_some(size)
}

/// Whether `word` is a size beyond the limit, and not a board with `x` for its blank.
fn is_oversize(word: &Word<'_>) -> bool {
    let is_size = word.number().is_none() && word.text.contains(['x', 'X', '×']);
    if !is_size || word.text.parse::<Size>() != Err(SizeError::OutOfRange) {
        return false;
    }
    let different = word.text.chars().collect::<std::collections::BTreeSet<_>>().len();
    let all = word.text.chars().count();
    different < all && (2 * different <= all || Size::square(all).is_none())
}

#[derive(Default)]
pub(super) struct Grouper<'a> {
    validator: Validator<'a>,
    /// One or two words, which the next line may show to be a size; and the gap after them, if any.
    waiting: Option<(Vec<Word<'a>>, Option<Line<'a>>)>,
    paragraph: Vec<Vec<Word<'a>>>,
    paragraph_words: usize,
    /// Whether the paragraph is the rest of a board that was too large.
    is_skipping: bool,
    title: Option<&'a str>,
    asked_size: Option<Size>,
    /// From a size line; it holds for the paragraph after it.
    stated_size: Option<Size>,
}

impl<'a> Grouper<'a> {
    pub(super) fn new(asked_size: Option<Size>) -> Self {
        Self { asked_size, ..Self::default() }
    }

    pub(super) fn take(&mut self, line: Line<'a>) {
        if let (Some((_, gap)), Line::Gap) = (&mut self.waiting, &line) {
            *gap = Some(line);
            return;
        }
        self.settle_waiting(Some(&line));
        match line {
            Line::Words(words) if words.len() <= 2 => self.waiting = Some((words, None)),
            Line::Words(words) => self.add_line(words),
            Line::Gap => self.end_paragraph(),
            Line::Label(title) => {
                self.end_paragraph();
                self.title = Some(title).filter(|title| !title.is_empty());
            }
            Line::Rows(rows) => {
                self.end_paragraph();
                self.add_rows(rows);
            }
            Line::TooLong(place) => self.refuse(place),
        }
    }

    pub(super) fn finish(mut self) -> Vec<Entry> {
        self.settle_waiting(None);
        self.end_paragraph();
        self.validator.finish()
    }

    fn settle_waiting(&mut self, following: Option<&Line<'_>>) {
        let Some((words, gap)) = self.waiting.take() else { return };
        let may_be_size = words.len() == 1 || self.paragraph.is_empty();
        if let Some(size) = size_line(&words, following).filter(|_| may_be_size) {
            self.end_paragraph();
            self.stated_size = Some(size);
        } else if words.len() == 1 && is_oversize(&words[0]) {
            self.refuse(words[0].place);
        } else {
            self.add_line(words);
        }
        gap.into_iter().for_each(|gap| self.take(gap));
    }

    fn refuse(&mut self, place: Place) {
        self.end_paragraph();
        self.add(Cells::TooLarge(place));
    }

    fn size(&self) -> Option<Size> {
        self.asked_size.or(self.stated_size)
    }

    fn add(&mut self, cells: Cells<'a>) {
        self.validator.take(Draft { title: self.title.take(), size: self.size(), cells });
    }

    fn add_rows(&mut self, mut rows: Vec<Vec<Word<'a>>>) {
        drop_padding(&mut rows);
        if rows.len() > 1
            && rows[1..].iter().all(|row| row.len() + 1 == rows[0].len())
            && self.title.is_none()
        {
            let cells = rows.len() * rows[1].len();
            // One word too many in the first row is an id, unless it is needed as a tile.
            let mut rest = rows.iter().flatten().skip(1);
            if rest.all(|word| word.number().is_none_or(|n| n as usize <= cells))
                || rows[1].len() == 1
            {
                self.title = Some(rows[0].remove(0).text);
            }
        }
        // A single column has each number from 0 or 1 on a row of its own.
        let is_column =
            rows.iter().any(|row| row[0].text.len() == 1) && rows.iter().all(|row| row.len() == 1);
        self.add(Cells::Rows(if is_column {
            rows
        } else {
            rows.into_iter().map(spelt_out).collect()
        }));
        self.stated_size = None;
    }

    fn add_line(&mut self, words: Vec<Word<'a>>) {
        if self.is_skipping {
            return;
        }
        self.paragraph_words += words.len();
        self.paragraph.push(words);
        if self.paragraph_words >= 2 * TOO_MANY_WORDS {
            self.thin_paragraph();
        }
    }

    /// Hands on the boards of a paragraph that is too long to be one, but for an unfinished last.
    fn thin_paragraph(&mut self) {
        let mut lines = self.take_paragraph();
        if !lines.is_empty() && self.are_rows(&lines) {
            let height = self.stated_height(&lines);
            if height < 2 || height.saturating_mul(lines[0].len()) > Size::MAX_CELLS {
                self.is_skipping = true;
                return self.add(Cells::TooLarge(lines[0][0].place));
            }
            self.paragraph = lines.split_off(lines.len() - lines.len() % height);
        }
        self.add_boards(lines);
    }

    fn end_paragraph(&mut self) {
        let lines = self.take_paragraph();
        if std::mem::take(&mut self.is_skipping) || !lines.is_empty() {
            self.add_boards(lines);
            self.stated_size = None;
        }
    }

    fn take_paragraph(&mut self) -> Vec<Vec<Word<'a>>> {
        let mut lines = std::mem::take(&mut self.paragraph);
        self.paragraph_words = 0;
        drop_padding(&mut lines);
        let is_column = lines.iter().all(|line| line.len() == 1)
            && lines.iter().any(|line| line[0].text.len() == 1);
        if is_column { lines } else { lines.into_iter().map(spelt_out).collect() }
    }

    fn add_boards(&mut self, lines: Vec<Vec<Word<'a>>>) {
        if !lines.is_empty() && self.are_rows(&lines) {
            for rows in lines.chunks(self.rows_per_board(&lines)) {
                self.add(Cells::Rows(rows.to_vec()));
            }
        } else {
            for line in lines {
                self.add(if is_rows_of_characters(&line) {
                    Cells::Rows(line.into_iter().map(|word| word.characters().collect()).collect())
                } else {
                    Cells::Flat(line)
                });
            }
        }
    }

    /// A line that is a whole board has no number above its own length, but for an id. Rows have
    /// many.
    fn are_rows(&self, lines: &[Vec<Word<'_>>]) -> bool {
        if lines.len() == 1 || lines.iter().all(|line| is_rows_of_characters(line)) {
            return false;
        }
        if let Some(size) = self.size() {
            let count = |len: usize| lines.iter().filter(|line| line.len() == len).count();
            return count(size.width()) > count(size.cell_count()) + count(size.cell_count() + 1);
        }
        let large = |line: &Vec<Word<'_>>| {
            line.iter().filter_map(Word::number).filter(|&n| n as usize > line.len()).count()
        };
        let words: usize = lines.iter().map(Vec::len).sum();
        lines.iter().all(|line| line.len() < 4)
            || 4 * lines.iter().map(large).sum::<usize>() > words
    }

    /// Boards may follow each other with no empty line between; the highest tile tells.
    fn stated_height(&self, rows: &[Vec<Word<'_>>]) -> usize {
        let highest = rows.iter().flatten().filter_map(Word::number).max().unwrap_or(0) as usize;
        self.size().map_or(highest.div_ceil(rows[0].len()), Size::height)
    }

    fn rows_per_board(&self, rows: &[Vec<Word<'_>>]) -> usize {
        let height = self.stated_height(rows);
        if height > 1 && rows.len().is_multiple_of(height) { height } else { rows.len() }
    }
}

/// An empty field is the blank if it is the only candidate, of all the lines or of a line that is
/// long enough for a board. Any other is padding.
fn drop_padding(lines: &mut Vec<Vec<Word<'_>>>) {
    let blanks = |line: &Vec<Word<'_>>| line.iter().filter(|word| word.is_blank()).count();
    if lines.iter().map(blanks).sum::<usize>() > 1 {
        for line in lines.iter_mut().filter(|line| line.len() < 9 || blanks(line) > 1) {
            line.retain(|word| !word.text.is_empty());
        }
    }
    lines.retain(|line| !line.is_empty());
}

/// A word that stands alone, or after an id, has a cell for each character.
fn spelt_out(words: Vec<Word<'_>>) -> Vec<Word<'_>> {
    let has_digit = |word: &Word<'_>| word.text.contains(|c: char| c.is_ascii_digit());
    match words[..] {
        [word] if has_digit(&word) => word.characters().collect(),
        [id, word] if word.text.len() > 5 && has_digit(&word) => {
            std::iter::once(id).chain(word.characters()).collect()
        }
        _ => words,
    }
}

/// Whether `words` are like `123 456 780`: too long for numbers on a board of so few cells.
fn is_rows_of_characters(words: &[Word<'_>]) -> bool {
    let width = words[0].text.len();
    let mut characters: Vec<char> =
        words.iter().take(4).flat_map(|word| word.text.chars()).collect();
    characters.sort_unstable();
    (2..=3).contains(&words.len())
        && width >= 3
        && words.iter().all(|word| word.text.len() == width)
        && characters.is_sorted_by(|a, b| a < b)
}
