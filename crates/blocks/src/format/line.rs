//! Lines of text, cleaned of what editors, mail and Markdown add.

use puzzlekit_grid::text;

use super::row::Row;
use crate::Place;

/// A line, or the part of one that starts at `place`. It never ends in white space.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) place: Place,
    pub(super) text: String,
}

impl Line {
    pub(super) fn new(place: Place, text: &str) -> Self {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Self { place, text: text.trim_end().to_owned() };
        }
        let mut text: String = text.chars().filter_map(plain).collect();
        text.truncate(text.trim_end().len());
        Self { place, text }
    }

    /// A line that comes from no file.
    pub(super) fn made(text: &str) -> Self {
        Self::new(Place::START, text)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// Where `part`, which is a slice of the text, starts.
    pub(super) fn place_of(&self, part: &str) -> Place {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        self.place.after(self.text.get(..start).map_or(0, |before| before.chars().count()))
    }

    /// The line without its first `bytes`, which are ASCII.
    fn skip(&mut self, bytes: usize) {
        self.text.drain(..bytes);
        self.place = self.place.after(bytes);
    }

    pub(super) fn trimmed(mut self) -> Self {
        self.skip(self.text.len() - self.text.trim_start().len());
        self
    }
}

/// Every kind of space as a plain one, and nothing for the characters that cannot be seen.
fn plain(character: char) -> Option<char> {
    match character {
        '\t' => Some('\t'),
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{fffe}' | '\u{ffff}' => None,
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character).filter(|character| !character.is_control()),
    }
}

/// The lines of `text`, also where a word processor has ended them in its own way.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    text::lines(text).flat_map(|line| line.as_str().split(['\u{85}', '\u{2028}', '\u{2029}']))
}

/// The lines of a level file. A Markdown fence is blank, and quoted levels are unquoted.
pub(super) fn read(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = (1..)
        .zip(split(text))
        .map(|(number, text)| Line::new(Place::new(number, 1), text))
        .collect();
    let in_quote = |line: &Line| line.is_blank() || quote_length(&line.text) > 0;
    for run in lines.chunk_by_mut(|one, other| in_quote(one) && in_quote(other)) {
        if run.iter().any(|line| is_quoted_row(&line.text)) {
            run.iter_mut().for_each(|line| line.skip(quote_length(&line.text)));
        }
    }
    lines.iter_mut().filter(|line| is_fence(&line.text)).for_each(|line| line.text.clear());
    lines
}

pub(super) fn is_fence(text: &str) -> bool {
    let text = text.trim_start();
    let language = text.trim_start_matches(['`', '~']).trim_start();
    let is_pull = text.starts_with('~') && language.contains(char::is_uppercase);
    (text.starts_with("```") || text.starts_with("~~~"))
        && language.chars().all(char::is_alphanumeric)
        && !is_pull
}

pub(super) fn is_quoted_row(text: &str) -> bool {
    let length = quote_length(text);
    length > 0 && Row::of(&text[length..]).is_anchor()
}

/// The bytes up to the last `>` of a quotation prefix.
fn quote_length(text: &str) -> usize {
    let prefix = text.len() - text.trim_start_matches(['>', ' ', '\t']).len();
    text[..prefix].rfind('>').map_or(0, |last| last + 1)
}
