//! The rows of a board as they stand in a file.

use puzzlekit_grid::Point;

use super::line::Line;
use super::picture::{FLOOR, Picture, ROW_END};
use super::row::foreign_wall;
use crate::run_length::{Placed, Token, expand};
use crate::{Level, LevelErrorKind, Place, ReadError, ReadErrorKind as Kind, RunLengthError};

const TAB_WIDTH: usize = 8;
/// A row end is no cell, but there is at most one for each cell.
const MOST_TILES: usize = 2 * Level::MAX_CELLS;
/// Writing expands run lengths up to this factor, so that a small file cannot fill the memory.
const MOST_GROWTH: usize = 100;

/// Run lengths stay unexpanded here, so that a collection takes memory in step with its file.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    /// At least one.
    pub(super) layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) place: Place,
    pub(super) rows: Vec<Line>,
}

/// The XSB character that `character` stands for.
pub(super) fn tile_of(character: char) -> Option<u8> {
    Some(match character {
        '#' | 'W' => b'#',
        '@' | 'p' => b'@',
        '+' | 'P' => b'+',
        '$' | 'b' => b'$',
        '*' | 'B' => b'*',
        '.' => b'.',
        ' ' | '-' | '_' => FLOOR,
        _ => return None,
    })
}

/// The tokens of a row with their columns from 0, or the first character that is none.
pub(super) fn tokens(text: &str) -> Result<Vec<Placed<u32, u8>>, (u32, char)> {
    let token = |(column, character)| {
        let tile = if character == '|' { Some(ROW_END) } else { tile_of(character) };
        let token = tile.map(Token::Item).or(Token::structural(character));
        Ok((column, token.ok_or((column, character))?))
    };
    (0..=u32::MAX).zip(text.chars()).map(token).collect()
}

impl Drawing {
    pub(super) fn of(picture: &Picture) -> Self {
        let layer = |rows: Vec<String>| Layer {
            place: Place::START,
            rows: rows.iter().map(|row| Line::made(row)).collect(),
        };
        Self { layers: picture.rows().into_iter().map(layer).collect() }
    }

    pub(super) fn place(&self) -> Place {
        let first = &self.layers[0];
        first.rows.first().map_or(first.place, |row| row.place_of(row.text.trim_start()))
    }

    /// The board with its run lengths expanded and its indentation removed.
    pub(super) fn picture(&self) -> Result<Picture, ReadError> {
        self.picture_within(MOST_TILES)
    }

    fn picture_within(&self, mut room: usize) -> Result<Picture, ReadError> {
        let top = self.lines().next();
        if let Some(wall) = top.and_then(|row| foreign_wall(&row.text)) {
            return Err(ReadError::new(Kind::ForeignAlphabet(wall), self.place()));
        }
        let margin = self.margin();
        let mut layers = Vec::new();
        for layer in &self.layers {
            if layer.rows.is_empty() && self.layers.len() > 1 {
                return Err(ReadError::new(Kind::StrayLayer, layer.place));
            }
            let mut tiles = Vec::new();
            for line in &layer.rows {
                let row = expand_line(line, margin, room, |_, tile| tile)?;
                room = room.saturating_sub(row.len());
                tiles.extend(row);
            }
            layers.push(tiles);
        }
        Picture::new(layers).ok_or(ReadError::new(LevelErrorKind::TooLarge, self.place()))
    }

    /// Where `point` is drawn, or the end of its row if that is shorter.
    pub(super) fn place_of(&self, point: Point) -> Option<Place> {
        let margin = self.margin();
        let (mut y, mut last) = (0, None);
        for line in &self.layers.get(point.z as usize)?.rows {
            let tiles =
                expand_line(line, margin, usize::MAX, |column, tile| (column, tile)).ok()?;
            for row in tiles.split_inclusive(|&(_, tile)| tile == ROW_END) {
                let &(column, _) = row.get(point.x as usize).or(row.last())?;
                last = Some(line.place.after(column as usize));
                if y == point.y {
                    return last;
                }
                y += 1;
            }
        }
        last
    }

    /// The rows to write: tidy ones, or those of the file if they are faulty or would grow a lot.
    pub(super) fn rows(&self) -> Vec<Vec<String>> {
        let written: usize = self.lines().map(|line| line.text.len() + 1).sum();
        let raw = |layer: &Layer| layer.rows.iter().map(|row| row.text.clone()).collect();
        match self.picture_within(written.saturating_mul(MOST_GROWTH).min(MOST_TILES)) {
            Ok(picture) => picture.rows(),
            Err(_) => self.layers.iter().map(raw).collect(),
        }
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.layers.iter().flat_map(|layer| &layer.rows)
    }

    /// The indentation that all rows share.
    fn margin(&self) -> usize {
        // Where rows share a line and spaces are floor, leading ones belong to the first row.
        let is_packed = |line: &Line| {
            let text = line.text.trim_start();
            text.trim_end_matches('|').contains('|') && text.contains(' ')
        };
        let margin = |line: &Line| match line.text.trim_start_matches('\t') {
            rest if is_packed(line) => (line.text.len() - rest.len()) * TAB_WIDTH,
            _ => indentation(&line.text),
        };
        self.lines().map(margin).min().unwrap_or(0)
    }
}

fn indentation(text: &str) -> usize {
    let blanks = text.chars().take_while(|c| c.is_whitespace());
    blanks
        .fold(0, |width, c| if c == '\t' { (width / TAB_WIDTH + 1) * TAB_WIDTH } else { width + 1 })
}

/// The tiles of a line, with a row end after each of its rows.
fn expand_line<T: Copy>(
    line: &Line,
    margin: usize,
    limit: usize,
    make: impl Fn(u32, u8) -> T,
) -> Result<Vec<T>, ReadError> {
    let text = line.text.trim_start();
    let skipped = (line.text.len() - text.len()) as u32;
    let fault =
        |kind: Kind, column: u32| ReadError::new(kind, line.place_of(text).after(column as usize));
    let tokens = tokens(text).map_err(|(column, character)| {
        fault(if character == '\t' { Kind::Tab } else { Kind::UnknownCharacter(character) }, column)
    })?;
    let tiles = expand(&tokens, limit, |column, tile| make(skipped + column, tile));
    let tiles = tiles.map_err(|(column, error)| match error {
        RunLengthError::TooLong(_) => fault(LevelErrorKind::TooLarge.into(), column),
        error => fault(Kind::RunLength(error), column),
    })?;
    let floor = std::iter::repeat_n(make(0, FLOOR), indentation(&line.text) - margin);
    let is_ended = text.trim_end_matches(')').ends_with('|');
    let end = (!is_ended).then(|| make(skipped + tokens.len() as u32, ROW_END));
    Ok(floor.chain(tiles).chain(end).collect())
}
