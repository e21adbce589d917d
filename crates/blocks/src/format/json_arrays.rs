//! Boards that are JSON arrays: of rows, of cells, or of Jumanji's two planes.

use puzzlekit_grid::text::JsonField;

use super::error::{ReadError, ReadErrorKind as Kind};
use super::line::Line;
use crate::{Legend, Place};

/// How deep the cells of one board lie.
const BOARD_RANK: usize = 2;
/// That of a list of boards of planes. Nothing deeper is looked into.
const HIGHEST_RANK: usize = 4;

/// One board of an array.
pub(super) enum Board<'a> {
    /// A string, or a list of them, which may have keys and solutions too.
    Text(JsonField<'a>),
    /// Rows of symbols.
    Rows(Vec<Line>),
}

/// The boards that `value` is, or is a list of.
pub(super) fn boards<'a>(
    value: JsonField<'a>,
    legend: Option<&Legend>,
) -> Vec<Result<Board<'a>, ReadError>> {
    let Some(items) = value.items() else { return vec![Ok(Board::Text(value))] };
    let rank = items.first().map_or(0, |&first| rank(first, legend, HIGHEST_RANK)) + 1;
    if rank > HIGHEST_RANK {
        vec![Err(not_a_board(value.place()))]
    } else if rank <= BOARD_RANK && items.iter().all(|item| item.is_string()) {
        vec![Ok(Board::Text(value))]
    } else if rank <= BOARD_RANK {
        vec![
            items
                .iter()
                .map(|&row| Ok(line(row.place(), &cells(row)?)))
                .collect::<Result<_, _>>()
                .map(Board::Rows),
        ]
    } else if let Some(rows) = (rank == BOARD_RANK + 1).then(|| planes(&items)).flatten() {
        vec![Ok(Board::Rows(rows))]
    } else {
        items.into_iter().flat_map(|item| boards(item, legend)).collect()
    }
}

/// Zero for a cell, one for a row, two for a board, and so on, up to `most`.
fn rank(value: JsonField<'_>, legend: Option<&Legend>, most: usize) -> usize {
    if let Some(items) = value.items().filter(|_| most > 0) {
        return 1 + items.first().map_or(0, |&first| rank(first, legend, most - 1));
    }
    let text = value.text();
    let symbol = text.trim_end_matches('\u{fe0f}');
    if !value.is_string()
        || symbol.chars().nth(1).is_none()
        || legend.is_some_and(|legend| legend.has_symbol(symbol))
    {
        0
    } else if text.trim().trim_end_matches('|').contains(['\n', '|']) {
        BOARD_RANK
    } else {
        1
    }
}

fn not_a_board(place: Place) -> ReadError {
    ReadError::new(
        Kind::Expected("a board: a list of rows, each a string or a list of cells"),
        place,
    )
}

/// A cell's symbol, and whether it was a string.
type Symbol = (String, bool);
/// Where a row starts, and its cells.
type Row = (Place, Vec<Symbol>);

fn cells(row: JsonField<'_>) -> Result<Vec<Symbol>, ReadError> {
    let cell = |cell: JsonField<'_>| match cell.text() {
        text if cell.is_string() && !text.is_empty() => Ok((text.into_owned(), true)),
        // An array of floating-point numbers has `1.0`.
        text if text.starts_with(|c: char| c.is_ascii_digit()) => {
            Ok((text.strip_suffix(".0").unwrap_or(&text).to_owned(), false))
        }
        _ => Err(not_a_board(cell.place())),
    };
    row.items().ok_or_else(|| not_a_board(row.place()))?.into_iter().map(cell).collect()
}

/// Numbers are parted as they usually are in JSON, so that a fault's column is right as a rule.
fn line(place: Place, cells: &[Symbol]) -> Line {
    let are_characters =
        cells.iter().all(|(symbol, is_string)| *is_string && symbol.chars().count() == 1);
    let symbols = Vec::from_iter(cells.iter().map(|(symbol, _)| symbol.as_str()));
    Line::new(place.after(1), &symbols.join(if are_characters { "" } else { ", " }))
}

/// Jumanji's planes as one, whether they are the first axis or the last; `None` if `items` are no such planes.
fn planes(items: &[JsonField<'_>]) -> Option<Vec<Line>> {
    let grid = |item: &JsonField<'_>| {
        item.items()?.into_iter().map(|row| Some((row.place(), cells(row).ok()?))).collect()
    };
    let grids: Vec<Vec<Row>> = items.iter().map(grid).collect::<Option<_>>()?;
    if grids.iter().flatten().all(|(_, pair)| pair.len() == 2) {
        let row = |(item, pairs): (&JsonField<'_>, &Vec<Row>)| {
            line(
                item.place(),
                &Vec::from_iter(pairs.iter().map(|(_, pair)| merged(&pair[0], &pair[1]))),
            )
        };
        return Some(items.iter().zip(&grids).map(row).collect());
    }
    let only_moves = |plane: &Vec<Row>| {
        plane
            .iter()
            .flat_map(|(_, row)| row)
            .all(|(symbol, _)| ["0", "3", "4"].contains(&symbol.as_str()))
    };
    let [first, second] = &grids[..] else { return None };
    let are_alike =
        first.iter().map(|(_, row)| row.len()).eq(second.iter().map(|(_, row)| row.len()));
    let row = |((place, one), (_, other)): (&Row, &Row)| {
        line(*place, &Vec::from_iter(one.iter().zip(other).map(|(one, other)| merged(one, other))))
    };
    (are_alike && grids.iter().any(only_moves)).then(|| first.iter().zip(second).map(row).collect())
}

/// The number for both. Two that cannot share a cell give a symbol that the legend lacks.
fn merged((one, _): &Symbol, (other, _): &Symbol) -> Symbol {
    let symbol = match (one.as_str().min(other), one.as_str().max(other)) {
        ("0", only) => only.to_owned(),
        ("2", "3") => "5".to_owned(),
        ("2", "4") => "6".to_owned(),
        (low, high) => format!("{low}&{high}"),
    };
    (symbol, false)
}
