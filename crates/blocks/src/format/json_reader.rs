//! The reader for JSON: records that each hold a level, or boards that are arrays.

use puzzlekit_grid::text::{JsonError, JsonField, JsonRecord, json_lists, json_records};

use super::drawing::{Drawing, Layer};
use super::entry::{Contents, Entry};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::json_arrays::{self, Board};
use super::line::{self, Line};
use super::saved_game::SavedGame;
use super::{moves, reader};
use crate::{Legend, Place};

const LEVEL_FIELDS: &[&str] = &["level", "layout", "board"];

/// How a text becomes a [`Collection`](crate::Collection).
///
/// ```
/// use puzzlekit_blocks::{Collection, ParseOptions};
///
/// let text = r#"{"question": "5#|#@$.#|5#", "answer": "R"}"#;
/// let options = ParseOptions::new().with_level_field("question").with_solution_field("answer");
/// let collection = Collection::parse_with(text, &options)?;
/// assert_eq!(collection.entries()[0].saved_games()[0].text(), "R");
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct ParseOptions {
    level_field: Option<String>,
    solution_field: Option<String>,
    legend: Option<Legend>,
}

impl ParseOptions {
    /// In JSON lines, the level is in `level`, `layout` or `board`, and a solution in `solution`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the level from this field of JSON lines.
    pub fn with_level_field(self, name: &str) -> Self {
        Self { level_field: Some(name.to_owned()), ..self }
    }

    /// Takes a solution from this field of JSON lines.
    pub fn with_solution_field(self, name: &str) -> Self {
        Self { solution_field: Some(name.to_owned()), ..self }
    }

    /// Takes boards to be drawn in `legend`, and not in XSB.
    pub fn with_legend(self, legend: Legend) -> Self {
        Self { legend: Some(legend), ..self }
    }

    /// The legend that boards are drawn in, unless that is XSB.
    pub fn legend(&self) -> Option<&Legend> {
        self.legend.as_ref()
    }
}

/// `None` if `text` is neither JSON objects nor arrays. Each record or board is one entry, valid or not.
pub(super) fn read(text: &str, options: &ParseOptions) -> Option<Contents> {
    let not_json =
        |error: JsonError| missing(ReadError::new(Kind::Json(error.clone()), error.place));
    let entries = match json_records(text) {
        Some(records) => records
            .map(|record| record.map_or_else(not_json, |record| entry(&record, options)))
            .collect(),
        None => {
            // A title may be `[1]`, but no board is so small.
            let mut lists = json_lists(text)?.peekable();
            let first = lists.peek()?.as_ref().ok()?.items()?;
            first.iter().any(|item| item.items().is_some() || item.is_string()).then_some(())?;
            let entries =
                |list| boards(list, options).map(|board| board.unwrap_or_else(missing)).collect();
            lists
                .flat_map(|list| list.map_or_else(|error| vec![not_json(error)], entries))
                .collect()
        }
    };
    Some(Contents { notes: Vec::new(), entries })
}

fn missing(fault: ReadError) -> Entry {
    bare(Drawing::missing(fault))
}

fn bare(drawing: Drawing) -> Entry {
    Entry { title: None, drawing, notes: Vec::new(), games: Vec::new() }
}

fn entry(record: &JsonRecord<'_>, options: &ParseOptions) -> Entry {
    let mut entry = level(record, options).unwrap_or_else(missing);
    if let Some(title) = record.title() {
        entry = entry.with_title(&title);
    }
    if let Some(rules) = record.field(&["rules"]).filter(|_| entry.note("Rules").is_none()) {
        entry.notes.push(Line::new(rules.place(), &format!("Rules: {}", rules.text())));
    }
    let solution = record.field(&[options.solution_field.as_deref().unwrap_or("solution")]);
    if let Some(field) = solution.filter(|field| moves::is_prose(&field.text())) {
        // As in a level file, a sentence is a note.
        const KEY: &str = "Solution: ";
        let Place { line, column, .. } = field.place().after(field.is_string().into());
        let place = Place::new(line, column.saturating_sub(KEY.len()).max(1));
        entry.notes.push(Line::new(place, &format!("{KEY}{}", field.text())));
    } else if let Some(field) = solution.filter(|field| !moves::says_there_is_none(&field.text())) {
        let (text, locate) = (field.rows(), field.locator());
        let lines = (1..).zip(line::split(&text));
        let lines =
            lines.map(|(number, text)| Line::new(locate(Place::new(number, 1)), text).trimmed());
        let game = SavedGame::of_lines(None, lines.filter(|line| !line.is_blank()).collect());
        let text = game.text();
        if entry.games.iter().all(|saved| saved.text() != text) {
            entry.games.push(game);
        }
    }
    entry
}

fn level(record: &JsonRecord<'_>, options: &ParseOptions) -> Result<Entry, ReadError> {
    let named = options.level_field.as_deref().map(|name| [name]);
    let names = named.as_ref().map_or(LEVEL_FIELDS, |named| named);
    // A data set may number its records in `level`, and draw them in `board`.
    let fields = names.iter().filter_map(|name| record.field(&[name]));
    let field = fields.min_by_key(|field| field.text().parse::<u64>().is_ok());
    let field =
        field.ok_or_else(|| ReadError::new(Kind::NoField(names[0].to_owned()), record.place()))?;
    match <[_; 1]>::try_from(Vec::from_iter(boards(field, options))) {
        Ok([only]) => only,
        Err(all) => Err(ReadError::new(Kind::SeveralLevels(all.len()), field.place())),
    }
}

fn boards(
    value: JsonField<'_>,
    options: &ParseOptions,
) -> impl Iterator<Item = Result<Entry, ReadError>> {
    let legend = options.legend();
    json_arrays::boards(value, legend).into_iter().map(move |board| match board? {
        Board::Text(field) => entry_in_text(field, legend),
        Board::Rows(rows) => {
            let drawing = Drawing::new(vec![Layer { place: value.place(), rows }]);
            Ok(bare(legend.map(|legend| drawing.in_xsb(legend)).unwrap_or(drawing)))
        }
    })
}

fn entry_in_text(field: JsonField<'_>, legend: Option<&Legend>) -> Result<Entry, ReadError> {
    let locate = field.locator();
    let Contents { notes, entries } = reader::read(&field.rows(), legend)
        .map_err(|error| ReadError::new(error.kind, locate(error.place)))?;
    let [mut entry] = <[Entry; 1]>::try_from(entries)
        .map_err(|all| ReadError::new(Kind::SeveralLevels(all.len()), field.place()))?;
    entry.notes.splice(..0, notes);

    let Entry { drawing, notes, games, .. } = &mut entry;
    drawing.relocate(&locate);
    let moves = games.iter_mut().flat_map(|game| &mut game.moves);
    notes.iter_mut().chain(moves).for_each(|line| line.place = locate(line.place));
    Ok(entry)
}
