//! Directions as people and language models write them.

use super::span::is_blank;
use crate::Direction::{self, Down, Left, Right, Up};

const NAMES: [(&str, Direction); 4] =
    [("up", Up), ("left", Left), ("right", Right), ("down", Down)];
const ARROWS: [(&str, Direction); 4] = [("↑⬆^", Up), ("←⬅<", Left), ("→➡>", Right), ("↓⬇vV", Down)];
/// The marks of lists and sentences, and the one that makes an arrow an emoji.
const PUNCTUATION: [char; 12] =
    ['[', ']', '(', ')', '"', '\'', '`', ',', ';', '.', '|', '\u{fe0f}'];
/// What may stand for "and then" between two words.
const LINKS: [&str; 4] = ["->", "=>", "→", ">"];

/// The direction whose name or arrow `text` starts with, and the bytes of that.
///
/// ```
/// use puzzlekit_grid::{Direction, text::leading_direction};
///
/// assert_eq!(leading_direction("Left, up"), Some((Direction::Left, 4)));
/// assert_eq!(leading_direction("l"), None);
/// ```
pub fn leading_direction(text: &str) -> Option<(Direction, usize)> {
    let first = text.chars().next()?;
    let starts_with =
        |name: &str| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let named =
        NAMES.iter().find(|(name, _)| starts_with(name)).map(|&(name, way)| (way, name.len()));
    let drawn = || ARROWS.iter().find(|(arrows, _)| arrows.contains(first));
    named.or_else(|| drawn().map(|&(_, way)| (way, first.len_utf8())))
}

/// `text` with a space for each character that is no part of its moves: punctuation, all but the last
/// `<answer>` if it has that tag, and arrows that only link words. Places stay as they are.
///
/// ```
/// use puzzlekit_grid::text::bare_answer;
///
/// assert_eq!(bare_answer("So: <answer>[up, →]</answer>").trim(), "up  →");
/// assert_eq!(bare_answer("up → left → up"), "up   left   up");
/// ```
pub fn bare_answer(text: &str) -> String {
    const TAG: &str = "<answer>";
    let start = text.rfind(TAG).map_or(0, |tag| tag + TAG.len());
    let end = text[start..].find("</answer>").map_or(text.len(), |length| start + length);
    let is_chain = is_chain(text[start..end].trim_end_matches(|c| is_blank(c) || c == '.'));
    let is_dropped = |offset: usize, character: char| {
        !(start..end).contains(&offset)
            || !character.is_ascii_alphanumeric() && PUNCTUATION.contains(&character)
            || is_chain && LINKS.iter().any(|link| link.contains(character))
    };
    let kept = text.char_indices().map(|(offset, character)| match character {
        '\n' | '\r' => character,
        _ if is_dropped(offset, character) => ' ',
        _ => character,
    });
    kept.collect()
}

/// Whether `text` is words with the same link between each two.
fn is_chain(text: &str) -> bool {
    let is_word = |part: &str| {
        let part = part.trim();
        NAMES.iter().any(|(name, _)| {
            part.eq_ignore_ascii_case(name) || part.eq_ignore_ascii_case(&name[..1])
        })
    };
    LINKS.iter().any(|link| text.contains(link) && text.split(link).all(is_word))
}
