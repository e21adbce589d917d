//! Rows that are drawn in a legend: finding them in a file, and turning them into XSB.

use std::ops::Range;

use super::alphabet::{FLOOR, WALL};
use super::drawing::{Drawing, Layer};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::line::Line;
use crate::Legend;

/// What may stand between cells: as in a table, or in an array that Python has printed.
const SEPARATORS: &str = " \t,[]'\"\u{fe0f}";
/// No board has a shorter row, or fewer rows.
const SMALLEST_SIDE: usize = 3;

/// A symbol as its XSB character, or else a character that is none, at its column from 0.
type Token = (usize, Result<u8, char>);

/// Whether there is something between every two cells of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spacing {
    Parted,
    /// A space is then floor, as in XSB.
    Joined,
}

fn tokens(text: &str, legend: &Legend) -> (Vec<Token>, Spacing) {
    let (mut tokens, mut spacing, mut follows_symbol) = (Vec::new(), Spacing::Parted, false);
    let (mut rest, mut column) = (text, 0);
    while let Some(first) = rest.chars().next() {
        let symbol = legend.leading_tile(rest);
        let is_token = symbol.is_some() || !SEPARATORS.contains(first);
        if is_token {
            tokens.push((column, symbol.map(|(tile, _)| tile).ok_or(first)));
        }
        if symbol.is_some() && follows_symbol {
            spacing = Spacing::Joined;
        }
        follows_symbol = symbol.is_some() || first == '\u{fe0f}';
        let taken;
        (taken, rest) = rest.split_at(symbol.map_or(first.len_utf8(), |(_, length)| length));
        column += if first == '\u{fe0f}' { 0 } else { taken.chars().count() };
    }
    (tokens, spacing)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Text,
    /// A row with a slip in it. It stays in its board, so that the slip is reported.
    Faulty,
    Row,
}

fn role(line: &Line, legend: &Legend) -> Role {
    let (tokens, _) = tokens(line.markup(), legend);
    let (is_wall, known) = (
        |token: &Token| token.1 == Ok(WALL),
        tokens.iter().filter(|token| token.1.is_ok()).count(),
    );
    let is_walled = tokens.first().is_some_and(is_wall) && tokens.last().is_some_and(is_wall);
    if !tokens.iter().any(is_wall)
        || matches!(tokens[0].1, Err(';'))
        || tokens.len() < SMALLEST_SIDE
    {
        Role::Text
    } else if known == tokens.len() {
        Role::Row
    } else if is_walled || 3 * known >= 2 * tokens.len() {
        Role::Faulty
    } else {
        Role::Text
    }
}

/// The runs of `lines` that are boards.
pub(super) fn find_boards(lines: &[Line], legend: &Legend) -> Vec<Range<usize>> {
    let roles = Vec::from_iter(lines.iter().map(|line| role(line, legend)));
    let runs = roles.chunk_by(|one, other| (*one == Role::Text) == (*other == Role::Text));
    let (mut boards, mut start) = (Vec::new(), 0);
    for run in runs {
        if run.len() >= SMALLEST_SIDE && run.contains(&Role::Row) {
            boards.push(start..start + run.len());
        }
        start += run.len();
    }
    boards
}

impl Drawing {
    /// The same board in XSB. If its rows are not in `legend`, it holds the fault.
    pub(super) fn in_xsb(&self, legend: &Legend) -> Self {
        let translated = self.translate(legend);
        // Two presets use the same digits, so a board in one may be nonsense in the other without a fault in any cell.
        let has_top_wall = |drawing: &Self| {
            drawing.layers[0].rows.first().is_some_and(|top| top.text.contains('#'))
        };
        let fitting =
            if translated.as_ref().is_ok_and(has_top_wall) { None } else { self.needed_legend() };
        fitting.map_or(translated, Err).unwrap_or_else(Self::missing)
    }

    /// The refusal that names a preset, if these rows are a valid level in one.
    pub(super) fn needed_legend(&self) -> Option<ReadError> {
        let fits =
            |preset: &&Legend| self.translate(preset).is_ok_and(|drawing| drawing.is_level());
        let name = Legend::PRESETS.iter().find(fits)?.name()?;
        Some(ReadError::new(Kind::NeedsLegend(name), self.place()))
    }

    /// Whether the rows alone are a valid level.
    pub(super) fn is_level(&self) -> bool {
        self.picture().is_ok_and(|picture| picture.builder().build().is_ok())
    }

    fn translate(&self, legend: &Legend) -> Result<Self, ReadError> {
        self.check_presence()?;
        let (mut layers, mut pitch) = (Vec::new(), 1);
        for Layer { place, rows } in &self.layers {
            let rows = translate_rows(rows, legend, &mut pitch)?;
            layers.push(Layer { place: *place, rows });
        }
        let count = |tile| {
            layers
                .iter()
                .flat_map(|layer| &layer.rows)
                .map(|row| row.text.matches(tile).count())
                .sum::<usize>()
        };
        if legend.hides_target() && count('$') == count('.') + 1 {
            layers
                .iter_mut()
                .flat_map(|layer| &mut layer.rows)
                .for_each(|row| row.text = row.text.replace('@', "+"));
        }
        Ok(Self::new(layers).with_pitch(pitch))
    }
}

/// Sets `pitch` to the columns that a cell takes, if cells are parted.
fn translate_rows(
    rows: &[Line],
    legend: &Legend,
    pitch: &mut usize,
) -> Result<Vec<Line>, ReadError> {
    let (tokens, spacings): (Vec<_>, Vec<_>) =
        rows.iter().map(|row| tokens(&row.text, legend)).unzip();
    let is_rectangle = tokens.iter().all(|row| row.len() == tokens[0].len());
    let is_parted = !spacings.contains(&Spacing::Joined);
    if let Some([first, second, ..]) = tokens.first().map(Vec::as_slice).filter(|_| is_parted) {
        *pitch = second.0 - first.0;
    }
    let step = if is_parted { *pitch } else { 1 };
    let margin =
        tokens.iter().filter_map(|row| row.first()).map(|token| token.0).min().unwrap_or(0);
    let translate = |(row, tokens): (&Line, &Vec<Token>)| {
        let (first, mut text) = (tokens.first().map_or(margin, |token| token.0), String::new());
        let indentation = if is_rectangle && is_parted { 0 } else { (first - margin) / step };
        text.extend(std::iter::repeat_n(' ', indentation));
        for &(column, tile) in tokens {
            let unknown = |character| Kind::NotInLegend { character, legend: legend.to_string() };
            let tile = tile
                .map_err(|character| ReadError::new(unknown(character), row.place.after(column)))?;
            // A gap between cells is outside the walls.
            let gap = if is_rectangle && is_parted {
                0
            } else {
                ((column - margin) / step).saturating_sub(text.len())
            };
            text.extend(std::iter::repeat_n(' ', gap));
            text.push(if tile == FLOOR && !legend.has_symbol(" ") { '-' } else { tile.into() });
        }
        Ok(Line::new(row.place.after(first - indentation * step), &text))
    };
    rows.iter().zip(&tokens).map(translate).collect()
}
