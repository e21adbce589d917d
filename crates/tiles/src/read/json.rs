//! Boards in JSON objects.

use puzzlekit_grid::text::{JsonField, JsonRecord, json_records};

use super::entry::{Entry, SavedSolution};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::{free_form, record};
use crate::{Board, Size};

/// The fields of JSON objects that hold the board and its solution, where they are not `board` and `solution`.
///
/// ```
/// use puzzlekit_tiles::{FieldNames, parse_boards_with};
///
/// let fields = FieldNames::new().with_board("question").with_solution("reply");
/// let entries = parse_boards_with(r#"{"question": "1 2 / 0 3", "reply": "R"}"#, None, &fields);
/// assert!(entries[0].board.is_ok() && entries[0].solution.is_some());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct FieldNames {
    board: Option<String>,
    solution: Option<String>,
}

impl FieldNames {
    /// The usual ones.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the board from this field.
    pub fn with_board(self, name: &str) -> Self {
        Self { board: Some(name.to_owned()), ..self }
    }

    /// Takes the solution from this field.
    pub fn with_solution(self, name: &str) -> Self {
        Self { solution: Some(name.to_owned()), ..self }
    }
}

/// `None` if `text` is not JSON objects.
pub(super) fn read(text: &str, fields: &FieldNames, size: Option<Size>) -> Option<Vec<Entry>> {
    let entries = json_records(text)?.map(|record| match record {
        Ok(record) => Entry {
            title: record.title(),
            board: board(&record, fields, size),
            solution: solution(&record, fields),
        },
        Err(error) => Entry::faulty(Kind::Json(error.clone()).at(error.place)),
    });
    let entries = Vec::from_iter(entries);
    // One object may also map names to boards.
    if let [Entry { board: Err(ReadError { kind: Kind::NoField(_), .. }), .. }] = entries[..] {
        let named = free_form::read(text, 0, size);
        if named.iter().any(Entry::is_convincing) {
            return Some(named);
        }
    }
    Some(entries)
}

fn solution(record: &JsonRecord<'_>, fields: &FieldNames) -> Option<SavedSolution> {
    let text =
        record.field(&[fields.solution.as_deref().unwrap_or("solution")])?.rows().into_owned();
    let notation = record.field(&["notation"]).map(|field| field.text().into_owned());
    Some(SavedSolution { text, notation })
}

fn board(
    record: &JsonRecord<'_>,
    fields: &FieldNames,
    size: Option<Size>,
) -> Result<Board, ReadError> {
    let named = fields.board.as_deref().map(|name| [name]);
    let names = named.as_ref().map_or(record::BOARD, |named| named);
    let field =
        record.field(names).ok_or_else(|| Kind::NoField(names[0].to_owned()).at(record.place()))?;
    let stated = record::stated_size(|names| record.field(names).map(JsonField::text));
    let board = record::board(&field.text(), size, stated).or_else(|error| {
        record::board(&field.rows(), size, stated)
            .map_err(|_| error.kind.at(field.locator()(error.place)))
    })?;
    let goal = record.field(record::GOAL).map(|goal| (goal.text(), goal.place()));
    record::check_goal(board, goal.as_ref().map(|(text, place)| (&**text, *place)))
}
