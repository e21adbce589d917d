//! The writer for XSB and SOK. A note that could be misread is written as a `;` comment.

use super::keys::{Key, has_key};
use super::line::{Line, is_fence, is_quoted_row};
use super::moves::{announcement, continues_moves, could_be_moves, starts_moves};
use super::row::{Role, Row, foreign_wall};
use super::text_reader::SEPARATOR;
use super::{Entry, Format, SavedGame};

pub(super) fn write(notes: &[Line], entries: &[Entry], format: Format) -> String {
    let mut writer = Writer { text: String::new(), format, ends_in_prose: false };
    for note in notes {
        writer.note(&note.text, !has_key(&note.text, Key::defines_puzzle));
    }
    writer.ends_in_prose = !notes.is_empty();
    entries.iter().for_each(|entry| writer.entry(entry));
    writer.text
}

struct Writer {
    text: String,
    format: Format,
    /// Whether the last lines could be taken for the title of the next board.
    ends_in_prose: bool,
}

/// Whether a line is read back as text wherever it stands.
fn is_inert(text: &str) -> bool {
    Row::of(text).role == Role::Text
        && !(could_be_moves(text)
            || is_fence(text)
            || is_quoted_row(text)
            || text.contains("<SokobanLevels"))
        && foreign_wall(text).is_none()
        && announcement(text).is_none()
        && Key::Layer.value(text).is_none()
}

/// Whether a line alone is read back as a title.
fn is_plain_title(text: &str) -> bool {
    is_inert(text) && !text.starts_with([';', ':', '>']) && !has_key(text, |key| key != Key::Other)
}

impl Writer {
    fn line(&mut self, text: &str) {
        self.text.push_str(text);
        self.text.push('\n');
    }

    fn paragraph(&mut self) {
        if !self.text.is_empty() {
            self.line("");
        }
    }

    fn note(&mut self, text: &str, is_harmless: bool) {
        if !(is_harmless && is_inert(text) || text.starts_with(';')) {
            self.text.push_str("; ");
        }
        self.line(text);
        self.ends_in_prose |= !has_key(text, |key| key != Key::Other);
    }

    fn title(&mut self, title: &str, as_comment: bool) {
        if as_comment || !is_plain_title(title) {
            self.text.push_str("; ");
        }
        self.line(title);
    }

    fn entry(&mut self, entry: &Entry) {
        // A title that reads as a key is given only after the board.
        let heading = entry.title().filter(|title| !has_key(title, |key| key != Key::Other));
        if std::mem::take(&mut self.ends_in_prose) && heading.is_none() {
            self.line(SEPARATOR);
        }
        self.paragraph();
        if let Some(title) = heading {
            self.title(title, self.format == Format::Xsb);
            self.paragraph();
        }
        for (z, rows) in entry.drawing.rows().iter().enumerate() {
            if z > 0 {
                self.line("Layer:");
            }
            rows.iter().for_each(|row| self.line(row));
        }
        let end_of_board = self.text.len();
        if let Some(title) = entry.title() {
            self.line(&format!("Title: {title}"));
        }
        entry.notes().for_each(|text| self.note(text, true));
        entry.games.iter().for_each(|game| self.game(game));
        // Whatever it stands for, a comment straight after a board could be taken for its title.
        if self.text[end_of_board..].trim_start().starts_with(';') {
            self.text.insert_str(end_of_board, &format!("{SEPARATOR}\n"));
        }
    }

    fn game(&mut self, game: &SavedGame) {
        let whole = game.text();
        let mut moves: Vec<&str> = game.moves.iter().map(|line| line.text.as_str()).collect();
        if !moves.iter().skip(1).all(|text| continues_moves(text) && Row::of(text).role < Role::Top)
        {
            moves = vec![&whole];
        }
        let first = moves.first().copied().unwrap_or_default();
        let heading = game.title().filter(|title| {
            !has_key(title, |key| key != Key::Other)
                && starts_moves(&[Line::made(title)], first, false)
        });
        match heading {
            Some(title) => {
                self.paragraph();
                self.title(title, false);
                self.line(first);
            }
            // Other programs look for the moves on lines of their own.
            None if self.format == Format::Sok && could_be_moves(first) => {
                self.paragraph();
                self.line(&format!("Solution:\n{first}"));
            }
            None => self.line(format!("Solution: {first}").trim_end()),
        }
        moves.iter().skip(1).for_each(|text| self.line(text));
        if first.is_empty() {
            self.line(SEPARATOR);
        }
        // A title that would hide its moves from the reader becomes a note.
        let mut notes =
            game.title().filter(|_| heading.is_none()).into_iter().chain(game.notes()).peekable();
        let has_notes = notes.peek().is_some();
        if has_notes {
            self.paragraph();
        }
        notes.for_each(|text| self.note(text, !has_key(text, Key::defines_puzzle)));
        self.ends_in_prose = has_notes;
    }
}
