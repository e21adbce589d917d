//! The writer for XSB and SOK. A note that could be misread is written as a `;` comment.

use super::assemble::UNTITLED;
use super::entry::Entry;
use super::keys::{Key, has_key, has_known_key};
use super::line::Line;
use super::moves::{
    Surroundings, announcement, continues_moves, could_be_moves, is_text_after_moves, starts_moves,
};
use super::notes::{SEPARATOR, is_comment_end, is_stray_comment_end};
use super::row::{Role, Row, foreign_wall};
use super::saved_game::SavedGame;
use super::source::{is_fence, is_quoted_row};
use super::written::{Format, Loss};

pub(super) fn write(notes: &[Line], entries: &[Entry], format: Format) -> String {
    let mut writer = Writer { text: String::new(), format, ends_in_note: false };
    notes.iter().for_each(|note| writer.note_outside_level(note));
    entries.iter().for_each(|entry| writer.entry(entry));
    writer.text
}

pub(super) fn losses(entries: &[Entry], format: Format) -> Vec<Loss> {
    let layered = entries.iter().enumerate().filter(|(_, entry)| entry.drawing.layers.len() > 1);
    layered.map(|(index, _)| Loss { index, format, what: vec!["layers"] }).collect()
}

struct Writer {
    text: String,
    format: Format,
    /// Whether the last line could be taken for the title of the next board.
    ends_in_note: bool,
}

/// Whether a line is read back as text wherever it stands.
fn is_inert(text: &str) -> bool {
    // Programs that play on other grids have more letters for moves and for pieces.
    let is_made_of = |letters: &str| {
        text.contains(char::is_alphabetic)
            && text.chars().all(|c| letters.contains(c) || c.is_ascii_digit())
    };
    Row::of(text).role == Role::Text
        && !(could_be_moves(text)
            || is_made_of("lurdLURDnsewNSEW ")
            || is_made_of("pPbBmMo -_.")
            || is_fence(text)
            || is_quoted_row(text)
            || text.contains("<SokobanLevels"))
        && foreign_wall(text).is_none()
        && announcement(text).is_none()
        && Key::Layer.value(text).is_none()
}

/// Whether a line alone is read back as a title.
fn is_plain_title(text: &str) -> bool {
    is_inert(text)
        && !text.starts_with([';', ':', '>', '{', '[', ']', ','])
        && !has_known_key(text)
        && !is_comment_end(text)
}

impl Writer {
    fn line(&mut self, text: &str) {
        self.text.push_str(text);
        self.text.push('\n');
        self.ends_in_note = true;
    }

    /// Rows or moves, which no program takes for a title.
    fn data<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        for text in lines {
            self.line(text);
            self.ends_in_note = false;
        }
    }

    fn paragraph(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    /// A note of the file or of a game, in which a key of the puzzle must stay a remark.
    fn note_outside_level(&mut self, note: &Line) {
        self.note(note, has_key(note.markup(), Key::defines_puzzle));
    }

    fn note(&mut self, note: &Line, is_misleading: bool) {
        let text = note.text.trim_start();
        let is_stray_end = is_stray_comment_end(note);
        let opens_array = |rest: &str| rest.contains(['[', '"']) || !rest.contains(']');
        let looks_like_json = text.trim_start_matches(['[', ']', ',', ' ', '\t']).starts_with('{')
            || text.trim_start_matches([',', ' ', '\t']).strip_prefix('[').is_some_and(opens_array);
        if (is_misleading || is_stray_end || looks_like_json || !is_inert(text))
            && !text.starts_with(';')
        {
            self.text.push_str("; ");
        }
        self.line(&note.text);
    }

    fn title(&mut self, title: &str, as_comment: bool) {
        if as_comment || !is_plain_title(title) {
            self.text.push_str("; ");
        }
        self.line(title);
    }

    fn entry(&mut self, entry: &Entry) {
        // A title that reads as a key is given only after the board.
        let heading = entry.title().filter(|title| !has_known_key(title));
        let needs_placeholder = heading.is_none() && self.ends_in_note;
        self.paragraph();
        if let Some(title) = heading.or(needs_placeholder.then_some(UNTITLED)) {
            self.title(title, self.format == Format::Xsb);
            self.paragraph();
        }
        for (z, rows) in entry.drawing.rows().iter().enumerate() {
            if z > 0 {
                self.line("Layer:");
            }
            self.data(rows.iter().map(String::as_str));
        }
        let end_of_board = self.text.len();
        match entry.title() {
            Some(title) => self.line(&format!("Title: {title}")),
            None if needs_placeholder => self.line("Title:"),
            None => {}
        }
        entry.notes.iter().for_each(|note| self.note(note, false));
        entry.games.iter().for_each(|game| self.game(game));
        // Whatever it stands for, a comment straight after a board could be taken for its title.
        if self.text[end_of_board..].trim_start().starts_with(';') {
            self.text.insert_str(end_of_board, &format!("{SEPARATOR}\n"));
        }
    }

    fn game(&mut self, game: &SavedGame) {
        let whole = game.text();
        let mut moves: Vec<&str> = game.moves.iter().map(|line| line.text.as_str()).collect();
        let around = Surroundings { has_layers: true, may_end_in_title: false };
        let goes_on = |text: &&str| continues_moves(text) && Row::of(text).role < Role::Top;
        if !moves.iter().skip(1).all(goes_on)
            || matches!(moves[..], [.., previous, last] if is_text_after_moves(previous, last, around))
        {
            moves = vec![&whole];
        }
        let first = moves.first().copied().unwrap_or_default();
        let heading = game.title.as_deref().filter(|title| {
            !has_known_key(title) && starts_moves(&[Line::made(title)], first, false)
        });
        self.paragraph();
        // Other programs look for the moves on lines of their own.
        let is_on_own_lines = could_be_moves(first) && Row::of(first).role < Role::Top;
        match heading {
            Some(title) if is_on_own_lines => self.title(title, false),
            _ if is_on_own_lines => self.line("Solution:"),
            _ => self.line(format!("Solution: {whole}").trim_end()),
        }
        if is_on_own_lines {
            self.data(moves.into_iter());
        } else if whole.is_empty() {
            self.line(SEPARATOR);
        }
        // A title that would hide its moves from the reader becomes a note.
        let title =
            game.title.as_deref().filter(|_| heading.is_none() || !is_on_own_lines).map(Line::made);
        if title.is_some() || !game.notes.is_empty() {
            self.paragraph();
        }
        title.iter().chain(&game.notes).for_each(|note| self.note_outside_level(note));
    }
}
