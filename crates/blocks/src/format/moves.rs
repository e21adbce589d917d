//! Finding the lists of moves in the text after a board.

use super::SavedGame;
use super::keys::{self, Key};
use super::line::Line;

/// A line longer than this is no word, whatever its letters.
const LONGEST_WORD: usize = 24;

/// A line of text, or a list of moves that has no notes yet.
pub(super) enum Piece {
    Text(Line),
    Moves(SavedGame, Announced),
}

/// Whether a list of moves came with a key, which leaves the line before it alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Announced {
    ByKey,
    No,
}

/// Whether `text` is made of the characters of solutions, with at least one step.
pub(super) fn could_be_moves(text: &str) -> bool {
    text.chars().all(is_notation) && text.contains(char::is_alphabetic)
}

fn is_notation(character: char) -> bool {
    character.is_ascii_digit() || "lurdabLURDAB~()[]{}* \t".contains(character)
}

/// Whether `text` goes on with a list of moves. A long line may have a slip, which is then reported.
pub(super) fn continues_moves(text: &str) -> bool {
    let slips = text.chars().filter(|&character| !is_notation(character)).count();
    !text.is_empty()
        && (slips == 0 || text.len() > LONGEST_WORD && slips <= 2 && !text.starts_with(';'))
}

pub(super) fn is_heading(text: &str) -> bool {
    let text = text.to_lowercase();
    ["solution", "save", "snapshot"].iter().any(|word| text.contains(word))
}

/// The title and the first moves of a line such as `Solution: rrD` or `Solution (pushes): rrD`.
pub(super) fn announcement(text: &str) -> Option<(Option<&str>, &str)> {
    let (name, value) = keys::split(text)?;
    let rest = name.get(.."solution".len()).filter(|start| start.eq_ignore_ascii_case("solution"));
    let detail = name[rest?.len()..].trim_start();
    match Key::Solution.value(text) {
        Some(value) => Some((None, value)),
        None => (!detail.starts_with(char::is_alphabetic) && could_be_moves(value))
            .then_some((Some(name), value)),
    }
}

/// Cuts the `gap` after a board into text and lists of moves.
pub(super) fn pieces(gap: Vec<Line>, has_layers: bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut index = 0;
    while index < gap.len() {
        let (before, rest) = gap.split_at(index);
        let (piece, length) = announced_game(rest)
            .or_else(|| starts_moves(before, &rest[0].text, has_layers).then(|| bare_game(rest)))
            .unwrap_or_else(|| (Piece::Text(rest[0].clone()), 1));
        pieces.push(piece);
        index += length;
    }
    pieces
}

fn continuation(lines: &[Line]) -> &[Line] {
    &lines[..lines.iter().take_while(|line| continues_moves(&line.text)).count()]
}

fn bare_game(lines: &[Line]) -> (Piece, usize) {
    let length = 1 + continuation(&lines[1..]).len();
    let game = SavedGame::of_lines(None, lines[..length].to_vec());
    (Piece::Moves(game, Announced::No), length)
}

fn announced_game(lines: &[Line]) -> Option<(Piece, usize)> {
    let (title, value) = announcement(&lines[0].text)?;
    let mut moves = Vec::new();
    let mut length = 1;
    if !value.is_empty() {
        moves.push(Line::new(lines[0].place_of(value), value));
    } else if let Some(offset) = lines[1..].iter().position(|line| !line.is_blank()) {
        let next = &lines[1 + offset];
        let is_one_word = !next.text.contains([' ', ':', ';']);
        if starts_moves(&lines[..=offset], &next.text, true) || offset == 0 && is_one_word {
            moves.push(next.clone());
            length += offset + 1;
        } else if is_heading(&next.text)
            && keys::split(&next.text).is_none()
            && !next.text.starts_with(';')
        {
            // The key only heads a solution that has a title of its own.
            return None;
        }
    }
    let rest = continuation(&lines[length..]);
    moves.extend_from_slice(rest);
    let game = SavedGame::of_lines(title.map(str::to_owned), moves);
    Some((Piece::Moves(game, Announced::ByKey), length + rest.len()))
}

/// Titles such as `Dual`, `R2` or `Lab` are made of the same letters as solutions.
pub(super) fn starts_moves(before: &[Line], text: &str, has_layers: bool) -> bool {
    if !could_be_moves(text) {
        return false;
    }
    let blanks = before.iter().rev().take_while(|line| line.is_blank()).count();
    let has_heading = before.iter().rev().nth(blanks).is_some_and(|line| is_heading(&line.text));
    let is_capitalised = text.starts_with(char::is_uppercase)
        && !text[1..].contains(|c: char| c.is_uppercase() || c == '~');
    let is_word = text.len() <= LONGEST_WORD
        && (is_capitalised
            || text.ends_with(|c: char| c.is_ascii_digit())
            || !has_layers && text.contains(['a', 'b', 'A', 'B']));
    !is_word || has_heading && (blanks == 0 || text.len() == 1)
}
