//! JSON objects, usually one a line, as the command line prints them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde_core::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::place::Place;
use super::span::is_blank;

/// The objects of `text`, or `None` if it does not start with one. They may stand one on each
/// line, spread over lines, or in a list. A faulty object spoils no other.
///
/// ```
/// use puzzlekit_grid::text::json_records;
///
/// let mut records = json_records("{\"board\": \"1 2 / 3 0\"}\n{\"board\": ").unwrap();
/// let first = records.next().unwrap()?;
/// assert_eq!(first.field(&["tiles", "board"]).unwrap().text(), "1 2 / 3 0");
/// assert_eq!(records.next().unwrap().unwrap_err().place.line, 2);
/// # Ok::<(), puzzlekit_grid::text::JsonError>(())
/// ```
pub fn json_records(text: &str) -> Option<impl Iterator<Item = Result<JsonRecord<'_>, JsonError>>> {
    let inside = skip_to_record(text).strip_prefix('{')?;
    // Braces also hold the rows of an array in C.
    inside.trim_start().strip_prefix('"')?;
    let records = values(text, skip_to_record, '{');
    Some(records.map(|found| {
        found.map(|(JsonField { json, place }, fields)| JsonRecord { text: json, place, fields })
    }))
}

/// The lists of `text`, usually one a line, or `None` if it does not start with one. A faulty list spoils no other.
///
/// ```
/// use puzzlekit_grid::text::json_lists;
///
/// let second = json_lists("[1, 2]\n[3, [4]]").unwrap().nth(1).unwrap()?;
/// assert_eq!(second.items().unwrap()[1].place().to_string(), "line 2, column 5");
/// # Ok::<(), puzzlekit_grid::text::JsonError>(())
/// ```
pub fn json_lists(text: &str) -> Option<impl Iterator<Item = Result<JsonField<'_>, JsonError>>> {
    skip_to_list(text).strip_prefix('[')?;
    let lists = values::<&RawValue>(text, skip_to_list, '[').map(|found| Ok(found?.0));
    let mut lists = lists.peekable();
    lists.peek()?.is_ok().then_some(lists)
}

/// Each value with its text. After a fault, the next starts on a line that starts with `opener`.
fn values<'a, T: Deserialize<'a>>(
    text: &'a str,
    skip: fn(&str) -> &str,
    opener: char,
) -> impl Iterator<Item = Result<(JsonField<'a>, T), JsonError>> {
    let (mut rest, mut place, mut taken) = (text, Place::START, 0);
    std::iter::from_fn(move || {
        let next = skip(&rest[taken..]);
        (place, rest) = (place.past(&rest[..rest.len() - next.len()]), next);
        let mut values = Deserializer::from_str(rest).into_iter();
        Some(match values.next()? {
            Ok(value) => {
                taken = values.byte_offset();
                Ok((JsonField { json: &rest[..taken], place }, value))
            }
            Err(error) => {
                let starts_value = |&end: &usize| {
                    rest[end + 1..].trim_start_matches([' ', '\t']).starts_with(opener)
                };
                let mut line_ends = rest.match_indices(['\n', '\r']).map(|(end, _)| end);
                taken = line_ends.find(starts_value).unwrap_or(rest.len());
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                Err(JsonError { place, cause: cause.chars().take(100).collect() })
            }
        })
    })
}

fn skip_to_record(text: &str) -> &str {
    skip_remarks(text, "[],\0")
}

fn skip_to_list(text: &str) -> &str {
    skip_remarks(text, ",\0")
}

/// `text` after `marks`, Markdown fences, and lines of comment.
fn skip_remarks<'a>(mut text: &'a str, marks: &str) -> &'a str {
    loop {
        text =
            text.trim_start_matches(|character| is_blank(character) || marks.contains(character));
        let is_remark = |rest: &str| rest.trim_start_matches(' ').starts_with(char::is_alphabetic);
        if !(text.starts_with("```")
            || text.starts_with("//")
            || text.strip_prefix("# ").is_some_and(is_remark))
        {
            return text;
        }
        text = text.trim_start_matches(|character| !matches!(character, '\n' | '\r'));
    }
}

/// One JSON object of a file.
#[derive(Clone, Debug)]
pub struct JsonRecord<'a> {
    text: &'a str,
    place: Place,
    fields: BTreeMap<String, &'a RawValue>,
}

impl<'a> JsonRecord<'a> {
    /// Where it starts.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The first of the fields with these `names`, in any case, that is there and is not null. A name
    /// such as `metadata.board` leads into an inner object.
    pub fn field(&self, names: &[&str]) -> Option<JsonField<'a>> {
        names.iter().find_map(|name| {
            self.own_field(name).or_else(|| {
                let (outer, inner) = name.split_once('.')?;
                let JsonField { json, place } = self.own_field(outer)?;
                Self { text: json, place, fields: serde_json::from_str(json).ok()? }.field(&[inner])
            })
        })
    }

    fn own_field(&self, name: &str) -> Option<JsonField<'a>> {
        let named = self.fields.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
        let json = named.map(|(_, &value)| value.get()).find(|&json| json != "null")?;
        let before = &self.text[..json.as_ptr().addr() - self.text.as_ptr().addr()];
        Some(JsonField { json, place: self.place.past(before) })
    }

    /// The value of `title`, `name` or `id`.
    pub fn title(&self) -> Option<String> {
        let title = self.field(&["title", "name", "id"])?.text().into_owned();
        Some(title).filter(|title| !title.is_empty())
    }
}

/// The value of one field of a [`JsonRecord`], or an item of a list.
#[derive(Clone, Copy, Debug)]
pub struct JsonField<'a> {
    json: &'a str,
    place: Place,
}

impl<'a> JsonField<'a> {
    /// Where it starts.
    pub fn place(self) -> Place {
        self.place
    }

    /// The text of a string, or any other value as it is written.
    pub fn text(self) -> Cow<'a, str> {
        let string = self.is_string().then(|| serde_json::from_str(self.json).ok()).flatten();
        string.map_or(Cow::Borrowed(self.json), Cow::Owned)
    }

    /// Whether it is a string.
    pub fn is_string(self) -> bool {
        self.json.starts_with('"')
    }

    /// Its items, if it is a list.
    pub fn items(self) -> Option<Vec<Self>> {
        self.json.strip_prefix('[')?;
        let (mut place, mut counted) = (self.place, 0);
        let items =
            serde_json::from_str::<Vec<&RawValue>>(self.json).ok()?.into_iter().map(|item| {
                let start = item.get().as_ptr().addr() - self.json.as_ptr().addr();
                (place, counted) = (place.past(&self.json[counted..start]), start);
                Self { json: item.get(), place }
            });
        Some(items.collect())
    }

    /// As [`text`](Self::text), but a list of strings gives one line for each.
    pub fn rows(self) -> Cow<'a, str> {
        let rows = serde_json::from_str::<Vec<String>>(self.json);
        rows.map_or_else(|_| self.text(), |rows| rows.join("\n").into())
    }

    /// A function from places in the field's text or rows to places in the file. Within a line, it
    /// counts an escape as one character.
    pub fn locator(self) -> impl Fn(Place) -> Place {
        let (mut line_starts, mut place, mut counted) = (Vec::new(), self.place, 0);
        let (mut in_string, mut bytes) = (false, self.json.bytes().enumerate());
        while let Some((offset, byte)) = bytes.next() {
            in_string ^= byte == b'"';
            let start = match byte {
                b'"' if in_string => offset + 1,
                b'\\' if bytes.next().is_some_and(|(_, escaped)| escaped == b'n') => offset + 2,
                _ => continue,
            };
            (place, counted) = (place.past(&self.json[counted..start]), start);
            line_starts.push(place);
        }
        let origin = self.place;
        move |inner| match line_starts.get(inner.line.saturating_sub(1)).or(line_starts.last()) {
            Some(start) => start.after(inner.column.saturating_sub(1)),
            None => inner.counted_from(origin),
        }
    }
}

/// A record that is not a JSON object, or a list that is not JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JsonError {
    /// Where the record starts.
    pub place: Place,
    /// What is wrong with it.
    pub cause: String,
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this record is not a JSON object: {}", self.cause)
    }
}

impl std::error::Error for JsonError {}
