//! Finding the lists of moves in the text between boards.

use super::keys::{self, Key};
use super::line::Line;
use super::saved_game::SavedGame;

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
    /// The moves start on the line of the key.
    Inline,
    /// The key is a line of its own.
    Above,
    No,
}

/// What is known about some text between boards.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// Whether its level has layers, and so `a` and `b` among its moves.
    pub(super) has_layers: bool,
    /// Whether its last line may be the title of a board.
    pub(super) may_end_in_title: bool,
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

/// Whether `value` stands where a solution would, to say that there is none, or to give a hint.
pub(super) fn says_there_is_none(value: &str) -> bool {
    const WORDS: [&str; 13] = [
        "none",
        "no",
        "n/a",
        "na",
        "nan",
        "null",
        "nil",
        "tbd",
        "todo",
        "unknown",
        "unsolved",
        "unsolvable",
        "impossible",
    ];
    let words = value.trim_matches(|c: char| !c.is_alphanumeric());
    let is_dash = !value.is_empty() && value.chars().all(|c| "-–—?".contains(c));
    is_prose(value) || is_dash || WORDS.iter().any(|word| words.eq_ignore_ascii_case(word))
}

/// Whether `value` is several words, with mostly letters that are no steps.
pub(super) fn is_prose(value: &str) -> bool {
    let words = value.trim_matches(|c: char| !c.is_alphanumeric());
    let letters = words.chars().filter(|c| c.is_alphabetic());
    words.contains(' ')
        && 2 * letters.clone().filter(|&c| !is_notation(c)).count() > letters.count()
}

/// The title and the first moves of a line such as `Solution: rrD`, `Solution (2 pushes): rrD` or
/// `Best solution: rrD`.
pub(super) fn announcement(text: &str) -> Option<(Option<&str>, &str)> {
    if let Some(value) = Key::Solution.value(text) {
        return (!says_there_is_none(value)).then_some((None, value));
    }
    // The brackets may hold a time, or counts with colons.
    let (name, value) = text.rsplit_once(':').filter(|_| text.starts_with(char::is_alphabetic))?;
    let (name, value) = (name.trim_end(), value.trim());
    let words = name.split(['(', '[']).next().unwrap_or(name).to_lowercase();
    let is_only_solution = words
        .strip_prefix("solution")
        .is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic));
    let names_moves = words.split(|c: char| !c.is_alphabetic()).any(|word| word == "solution")
        && words.split(' ').count() <= 4
        && !["name", "comment", "title"].iter().any(|other| words.contains(other))
        || ["moves", "lurd"].contains(&words.trim());
    let is_meant = is_only_solution || names_moves && (value.len() == 1 || !is_word(value, false));
    (is_meant && !words.contains(':') && could_be_moves(value)).then_some((Some(name), value))
}

/// The first line of the first solution in `lines` that is surely one: its key, heading or moves.
pub(super) fn first_solution(lines: &[Line]) -> Option<usize> {
    (0..lines.len()).find_map(|index| {
        let (before, text) = (&lines[..index], lines[index].markup());
        if announcement(text).is_some_and(|(_, moves)| could_be_moves(moves)) {
            return Some(index);
        } else if !starts_moves(before, text, false) {
            return None;
        }
        let above = before.iter().rposition(|line| !line.is_blank());
        let has_both_cases = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
        above
            .filter(|&above| is_heading(before[above].markup()))
            .or(has_both_cases.then_some(index))
    })
}

/// Cuts `lines` into text and lists of moves.
pub(super) fn pieces(lines: &[Line], around: Surroundings) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut index = 0;
    while index < lines.len() {
        let (before, rest) = lines.split_at(index);
        let is_bare = || starts_moves(before, rest[0].markup(), around.has_layers);
        let (piece, length) = announced_game(rest, around)
            .or_else(|| is_bare().then(|| bare_game(rest, around)))
            .unwrap_or_else(|| (Piece::Text(rest[0].clone()), 1));
        pieces.push(piece);
        index += length;
    }
    pieces
}

/// The lines of moves after the first of `lines`.
fn continuation(lines: &[Line], around: Surroundings) -> impl ExactSizeIterator<Item = Line> {
    let mut end = 1 + lines[1..].iter().take_while(|line| continues_moves(line.markup())).count();
    while let [.., previous, last] = &lines[..end] {
        let may_end_in_title = around.may_end_in_title && end == lines.len();
        if !is_text_after_moves(
            previous.markup(),
            last.markup(),
            Surroundings { may_end_in_title, ..around },
        ) {
            break;
        }
        end -= 1;
    }
    lines[1..end].iter().cloned().map(Line::trimmed)
}

/// Whether `last`, in the characters of moves, is rather a title such as `2`, `7b` or `Dual`.
pub(super) fn is_text_after_moves(previous: &str, last: &str, around: Surroundings) -> bool {
    let has_no_step = !last.contains(|c: char| c.is_alphabetic() || "~[]{}".contains(c))
        && last.matches('(').count() == last.matches(')').count();
    let has_layer_step = |text: &str| !around.has_layers && text.contains(['a', 'b', 'A', 'B']);
    // A list is wrapped only where a line is full.
    let is_unwrapped = previous.len() <= 2 * LONGEST_WORD && last.len() > 1;
    has_no_step
        || last.len() <= LONGEST_WORD && last.ends_with(|c: char| c.is_ascii_digit())
        || around.may_end_in_title
            && is_word(last, around.has_layers)
            && (is_unwrapped || has_layer_step(last))
}

fn bare_game(lines: &[Line], around: Surroundings) -> (Piece, usize) {
    let moves =
        Vec::from_iter([lines[0].clone().trimmed()].into_iter().chain(continuation(lines, around)));
    let length = moves.len();
    (Piece::Moves(SavedGame::of_lines(None, moves), Announced::No), length)
}

fn announced_game(lines: &[Line], around: Surroundings) -> Option<(Piece, usize)> {
    let (title, value) = announcement(lines[0].markup())?;
    let (mut moves, mut first) = (Vec::new(), 0);
    if !value.is_empty() {
        moves.push(Line::new(lines[0].place_of(value), value));
    } else if let Some(offset) = lines[1..].iter().position(|line| !line.is_blank()) {
        let next = lines[1 + offset].markup();
        let is_one_word = !next.contains([' ', ':', ';']) && next.parse::<u64>().is_err();
        if offset == 0
            && says_there_is_none(next)
            && !next.contains([':', ';'])
            && !is_heading(next)
        {
            return None;
        } else if starts_moves(&lines[..=offset], next, true) || offset == 0 && is_one_word {
            first = 1 + offset;
            moves.push(lines[first].clone().trimmed());
        } else if is_heading(next) && keys::split(next).is_none() && !next.starts_with(';') {
            // The key only heads a solution that has a title of its own.
            return None;
        }
    }
    let rest = continuation(&lines[first..], around);
    let length = first + 1 + rest.len();
    moves.extend(rest);
    let game = SavedGame::of_lines(title.map(str::to_owned), moves);
    let announced = if value.is_empty() { Announced::Above } else { Announced::Inline };
    (!says_there_is_none(&game.text())).then_some((Piece::Moves(game, announced), length))
}

pub(super) fn starts_moves(before: &[Line], text: &str, has_layers: bool) -> bool {
    if !could_be_moves(text) {
        return false;
    }
    let blanks = before.iter().rev().take_while(|line| line.is_blank()).count();
    let has_heading = before.iter().rev().nth(blanks).is_some_and(|line| {
        is_heading(line.markup()) && Key::Solution.value(line.markup()).is_none_or(str::is_empty)
    });
    !is_word(text, has_layers) || has_heading && (blanks == 0 || text.len() == 1)
}

/// Titles such as `Dual`, `R2` or `Lab` are made of the same letters as solutions.
fn is_word(text: &str, has_layers: bool) -> bool {
    let rest = text.strip_prefix(char::is_uppercase);
    let is_capitalised =
        rest.is_some_and(|rest| !rest.contains(|c: char| c.is_uppercase() || c == '~'));
    text.len() <= LONGEST_WORD
        && (is_capitalised
            || text.ends_with(|c: char| c.is_ascii_digit())
            || !has_layers && text.contains(['a', 'b', 'A', 'B']))
}
