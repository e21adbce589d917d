//! The writer for SLC.
//!
//! The format has no place for layers, notes or solutions. They go into processing instructions,
//! which our reader takes back and other programs pass over.

use std::fmt::Write;

use super::keys::{self, Key, has_key};
use super::line::Line;
use super::{Collection, Entry, Loss, Written};

/// The processing instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extra {
    Layer,
    Row,
    Note,
    Game,
    Moves,
}

impl Extra {
    pub(super) fn named(target: &str) -> Option<Self> {
        let all = [Self::Layer, Self::Row, Self::Note, Self::Game, Self::Moves];
        all.into_iter().find(|extra| extra.target() == target)
    }

    fn target(self) -> &'static str {
        match self {
            Self::Layer => "puzzlekit-layer",
            Self::Row => "puzzlekit-row",
            Self::Note => "puzzlekit-note",
            Self::Game => "puzzlekit-game",
            Self::Moves => "puzzlekit-moves",
        }
    }
}

const ESCAPES: [(&str, &str); 4] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];

fn escape(text: &str) -> String {
    ESCAPES.iter().fold(text.to_owned(), |text, (raw, escaped)| text.replace(raw, escaped))
}

/// The text of a processing instruction, which is quoted so that leading spaces are kept.
pub(super) fn unescape_extra(value: &str) -> String {
    let text = value.trim().trim_matches('"').to_owned();
    ESCAPES.iter().rev().fold(text, |text, (raw, escaped)| text.replace(escaped, raw))
}

/// Takes the first `Key: value` line with one of the `names` out of `notes`.
fn take<'a>(notes: &mut Vec<&'a str>, names: &[&str]) -> Option<&'a str> {
    let value = |text: &'a str| names.iter().find_map(|name| keys::value_of(text, name));
    let index = notes.iter().position(|text| value(text).is_some())?;
    value(notes.remove(index))
}

fn attribute(name: &str, value: Option<&str>) -> String {
    value
        .map(|value| format!(" {name}=\"{}\"", escape(value).replace('\t', "&#9;")))
        .unwrap_or_default()
}

pub(super) fn write(collection: &Collection) -> Written {
    let mut levels = Levels::default();
    collection.entries().iter().enumerate().for_each(|(index, entry)| levels.add(index, entry));

    let mut notes: Vec<&str> = collection.notes().collect();
    let title = take(&mut notes, &["Collection"]).or_else(|| take(&mut notes, &["Title"]));
    let [author, email, url] = ["Author", "Email", "Url"].map(|name| take(&mut notes, &[name]));
    let description = notes.join("\n");
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n");
    let elements = [
        ("Title", title.or(Some(""))),
        ("Description", Some(description.trim())),
        ("Email", email),
        ("Url", url),
    ];
    for (name, value) in elements {
        value
            .into_iter()
            .for_each(|value| text += &format!("  <{name}>{}</{name}>\n", escape(value)));
    }
    let Levels { xml, width, height, losses } = levels;
    let copyright = attribute("Copyright", author);
    let _ = write!(
        text,
        "  <LevelCollection{copyright} MaxWidth=\"{width}\" MaxHeight=\"{height}\">\n\
         {xml}  </LevelCollection>\n</SokobanLevels>\n"
    );
    Written { text, losses }
}

#[derive(Default)]
struct Levels {
    xml: String,
    width: usize,
    height: usize,
    losses: Vec<Loss>,
}

impl Levels {
    fn add(&mut self, index: usize, entry: &Entry) {
        let layers = entry.drawing.rows();
        let rows: Vec<&str> = layers[0].iter().map(|row| row.trim_end_matches('|')).collect();
        let (width, height) =
            (rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), rows.len());
        (self.width, self.height) = (self.width.max(width), self.height.max(height));
        let mut notes: Vec<&str> = entry.notes().collect();
        let copyright = attribute("Copyright", take(&mut notes, &["Author"]));
        let id = attribute("Id", entry.title().or(Some("")));
        let _ =
            writeln!(self.xml, "    <Level{id}{copyright} Width=\"{width}\" Height=\"{height}\">");
        rows.iter().for_each(|row| self.xml += &format!("      <L>{}</L>\n", escape(row)));
        for rows in &layers[1..] {
            self.extra(Extra::Layer, "");
            rows.iter().for_each(|row| self.extra(Extra::Row, row));
        }
        notes.iter().for_each(|note| self.extra(Extra::Note, note));
        for game in &entry.games {
            self.extra(Extra::Game, game.title().unwrap_or_default());
            game.moves.iter().for_each(|Line { text, .. }| self.extra(Extra::Moves, text));
            game.notes().for_each(|note| self.extra(Extra::Note, note));
        }
        self.xml += "    </Level>\n";

        let is_key = |note: &&str| has_key(note, Key::defines_puzzle);
        let kept_aside = [
            ("layers", layers.len() > 1),
            ("rule keys", notes.iter().any(is_key)),
            ("notes", notes.iter().any(|note| !note.is_empty() && !is_key(note))),
            ("solutions", !entry.games.is_empty()),
        ];
        let what: Vec<_> =
            kept_aside.into_iter().filter_map(|(what, is)| is.then_some(what)).collect();
        self.losses.extend((!what.is_empty()).then_some(Loss { index, what }));
    }

    fn extra(&mut self, extra: Extra, text: &str) {
        let _ = writeln!(self.xml, "      <?{} \"{}\"?>", extra.target(), escape(text));
    }
}
