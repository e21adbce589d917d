//! The reader for XSB and SOK, which differ only in what people choose to put in them.

use super::assemble;
use super::convention::{Convention, Follows};
use super::entry::{Contents, Entry};
use super::keys::{self, Key};
use super::line::Line;
use super::moves::{self, Piece, Surroundings};
use super::notes::tidy;
use super::sections::Sections;
use super::source;
use crate::Legend;

/// A longer line is not copied to every level.
const LONGEST_SHARED_LINE: usize = 80;

pub(super) fn read(text: &str, legend: Option<&Legend>) -> Contents {
    let Sections { boards, gaps } = Sections::of(source::read(text), legend);
    let convention = Convention::of(&gaps);
    let has_layers = Vec::from_iter(boards.iter().map(|board| board.layers.len() > 1));
    let head_of = |level: usize, lines: Vec<Line>| {
        moves::pieces(
            &lines,
            Surroundings { has_layers: has_layers[level], may_end_in_title: false },
        )
    };
    let mut gaps = gaps.into_iter();
    let mut header = gaps.next().unwrap_or_default();
    let mut entries = Vec::with_capacity(boards.len());
    let mut head = match convention.take_whole_head(&mut header, Follows::StartOfFile) {
        Some(lines) if !boards.is_empty() => head_of(0, lines),
        _ => as_text(convention.take_head(&mut header, Follows::StartOfFile)),
    };
    for (level, (drawing, mut gap)) in boards.into_iter().zip(gaps).enumerate() {
        let is_last = level + 1 == has_layers.len();
        let whole_head =
            if is_last { None } else { convention.take_whole_head(&mut gap, Follows::Board) };
        let may_end_in_title = !is_last && whole_head.is_none();
        let mut tail =
            moves::pieces(&gap, Surroundings { has_layers: has_layers[level], may_end_in_title });
        head.extend(convention.take_caption(&mut tail).map(Piece::Text));
        let mut next_head = whole_head.map(|lines| head_of(level + 1, lines)).unwrap_or_default();
        if may_end_in_title {
            let mut closing = take_closing_text(&mut tail);
            next_head = as_text(convention.take_head(&mut closing, Follows::Board));
            tail.extend(as_text(closing));
        }
        let mut entry = assemble::entry(drawing, tail);
        if assemble::cancel_placeholder(&mut entry, &head) {
            head.clear();
        } else if level == 0 && ends_header(&head, &entry, &header) {
            header.extend(take_closing_text(&mut head));
        }
        assemble::add_head(&mut entry, std::mem::replace(&mut head, next_head));
        entries.push(entry);
    }
    share_rules(&mut header, &mut entries);
    Contents { notes: tidy(header), entries }
}

fn as_text(lines: Vec<Line>) -> Vec<Piece> {
    lines.into_iter().map(Piece::Text).collect()
}

/// Whether `head` only looks like the title of the `first` level, and is the last of the file's notes.
fn ends_header(head: &[Piece], first: &Entry, header: &[Line]) -> bool {
    let [Piece::Text(line)] = head else { return false };
    let text = line.markup();
    !text.starts_with(';')
        && keys::split(text).is_none()
        && first.title().is_some_and(|title| title != text)
        && header.iter().any(|line| !line.is_blank())
}

/// The text after the last list of moves.
fn take_closing_text(pieces: &mut Vec<Piece>) -> Vec<Line> {
    let start = pieces
        .iter()
        .rposition(|piece| matches!(piece, Piece::Moves(..)))
        .map_or(0, |last| last + 1);
    let lines = pieces.drain(start..).filter_map(|piece| match piece {
        Piece::Text(line) => Some(line),
        Piece::Moves(..) => None,
    });
    lines.collect()
}

/// Moves a `Rules:` line from the file's notes to each level that has none of its own.
fn share_rules(header: &mut Vec<Line>, entries: &mut [Entry]) {
    // A sentence after the key is someone explaining the game.
    let names_rules = |line: &Line| {
        let name = Key::Rules.value(line.markup()).filter(|name| !name.is_empty());
        line.text.len() <= LONGEST_SHARED_LINE
            && name.is_some_and(|name| name.split(' ').count() <= 2)
    };
    let Some(index) = header.iter().position(names_rules) else { return };
    let line = header.remove(index);
    for entry in entries {
        if !entry.notes.iter().any(|note| Key::Rules.value(note.markup()).is_some()) {
            entry.notes.push(line.clone());
        }
    }
}
