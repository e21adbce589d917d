//! The rows of a board as they stand in a file.

use puzzlekit_grid::Point;

use super::alphabet::{FLOOR, ROW_END, tile_of, tokens};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::extent::Extent;
use super::line::Line;
use super::picture::{Picture, Spelling};
use super::row::foreign_wall;
use crate::expansion::{Expansion, MOST_GROWTH};
use crate::run_length::{Amount, expand, measure};
use crate::{Level, LevelErrorKind, Place};

const TAB_WIDTH: usize = 8;

/// Run lengths stay unexpanded here, so that a collection takes memory in step with its file.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    /// At least one.
    pub(super) layers: Vec<Layer>,
    pub(super) expansion: Expansion,
    /// Whether the rows came from a picture, and so are written as they are.
    is_tidy: bool,
    /// The columns of the file that a cell took, before its row was translated.
    pitch: usize,
    /// Why there is no board, if the rows only hold its place.
    fault: Option<Box<ReadError>>,
}

/// What a drawing stands for. A faulty line counts for nothing.
pub(super) struct Size {
    /// The cells that are drawn, and the row ends.
    tiles: usize,
    /// Those of the board, whose short rows and low layers are filled up.
    pub(super) cells: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) place: Place,
    pub(super) rows: Vec<Line>,
}

impl Drawing {
    pub(super) fn new(layers: Vec<Layer>) -> Self {
        Self { layers, expansion: Expansion::Allowed, is_tidy: false, pitch: 1, fault: None }
    }

    pub(super) fn with_pitch(self, pitch: usize) -> Self {
        Self { pitch, ..self }
    }

    /// Fails if the rows only hold the place of a board.
    pub(super) fn check_presence(&self) -> Result<(), ReadError> {
        self.fault.as_deref().cloned().map_or(Ok(()), Err)
    }

    /// For a record with no board. It is written as an empty room, which is invalid too, so that
    /// the levels after it keep their numbers.
    pub(super) fn missing(fault: ReadError) -> Self {
        let (place, fault) = (fault.place, Some(Box::new(fault)));
        let rows = ["###", "# #", "###"].map(|row| Line::new(place, row)).into();
        Self { fault, ..Self::new(vec![Layer { place, rows }]) }
    }

    pub(super) fn of(picture: &Picture) -> Self {
        let layer = |rows: Vec<String>| Layer {
            place: Place::START,
            rows: rows.into_iter().map(|text| Line::made(&text)).collect(),
        };
        Self {
            is_tidy: true,
            ..Self::new(picture.rows(Spelling::Marked).into_iter().map(layer).collect())
        }
    }

    /// Moves it to where `locate` says that its places are in the file.
    pub(super) fn relocate(&mut self, locate: impl Fn(Place) -> Place) {
        for Layer { place, rows } in &mut self.layers {
            let places = rows.iter_mut().map(|row| &mut row.place).chain([place]);
            places.for_each(|place| *place = locate(*place));
        }
        self.fault.iter_mut().for_each(|fault| fault.place = locate(fault.place));
    }

    pub(super) fn place(&self) -> Place {
        let first = &self.layers[0];
        first.rows.first().map_or(first.place, |row| row.place_of(row.text.trim_start()))
    }

    /// The board with its run lengths expanded and its indentation removed.
    pub(super) fn picture(&self) -> Result<Picture, ReadError> {
        self.check_presence()?;
        let top = self.lines().next();
        if let Some(wall) = top.and_then(|row| foreign_wall(&row.text)) {
            return Err(ReadError::new(Kind::ForeignAlphabet(wall), self.place()));
        }
        let too_large = || ReadError::new(LevelErrorKind::TooLarge, self.place());
        if self.size().cells > Level::MAX_CELLS {
            return Err(too_large());
        } else if self.expansion == Expansion::Refused {
            return Err(ReadError::new(Kind::FileTooLarge, self.place()));
        }
        let margin = self.margin();
        let mut layers = Vec::new();
        for layer in &self.layers {
            if layer.rows.is_empty() && self.layers.len() > 1 {
                return Err(ReadError::new(Kind::StrayLayer, layer.place));
            }
            let mut tiles = Vec::new();
            for line in &layer.rows {
                expand_line(line, margin, |_, tile| tile, &mut tiles)?;
            }
            layers.push(tiles);
        }
        Picture::new(layers).ok_or_else(too_large)
    }

    pub(super) fn size(&self) -> Size {
        let (margin, mut tiles, mut width, mut height) = (self.margin(), 0, 1, 0);
        for layer in &self.layers {
            let lines = layer.rows.iter().filter_map(|line| extent_of_line(line, margin));
            let extent = lines.fold(Extent::default(), Extent::then);
            tiles = extent.items().then(tiles);
            (width, height) = (extent.widest.max(width), extent.row_ends.max(height));
        }
        Size { tiles, cells: width.times(height).times(self.layers.len()) }
    }

    /// The length of its text.
    pub(super) fn bytes(&self) -> usize {
        self.lines().map(|line| line.text.len() + 1).sum()
    }

    /// Where `point` is drawn, or the end of its row if that is shorter.
    pub(super) fn place_of(&self, point: Point) -> Option<Place> {
        let margin = self.margin();
        let (mut y, mut last) = (0, None);
        for line in &self.layers.get(point.z as usize)?.rows {
            let mut tiles = Vec::new();
            expand_line(line, margin, |column, tile| (column, tile), &mut tiles).ok()?;
            for row in tiles.split_inclusive(|&(_, tile)| tile == ROW_END) {
                let &(column, _) = row.get(point.x as usize).or(row.last())?;
                last = Some(line.place.after(column as usize * self.pitch));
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
        let grows_little = || self.size().tiles <= self.bytes().saturating_mul(MOST_GROWTH);
        let raw = |layer: &Layer| layer.rows.iter().map(|row| row.text.clone()).collect();
        match (!self.is_tidy && grows_little()).then(|| self.picture()) {
            Some(Ok(picture)) => picture.rows(Spelling::Plain),
            _ => self.layers.iter().map(raw).collect(),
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

/// Whether the text of a line ends its last row itself.
fn is_ended(text: &str) -> bool {
    text.trim_end_matches(')').ends_with('|')
}

/// Whether `text` has one character for each cell of one row, as nearly all lines have.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| tile_of(byte.into()).is_some())
}

/// That of the tiles from [`expand_line`], unless the line is faulty.
fn extent_of_line(line: &Line, margin: usize) -> Option<Extent> {
    let text = line.text.trim_start();
    let tiles = match is_plain(text) {
        true => Extent::of_cells(text.len()),
        false => measure(&tokens(text).ok()?, usize::MAX, Extent::of_tile).ok()?,
    };
    let end = if is_ended(text) { Extent::default() } else { Extent::of_tile(&ROW_END) };
    Some(Extent::of_cells(indentation(&line.text) - margin).then(tiles).then(end))
}

/// Adds the tiles of a line, with a row end after each of its rows. Their number has been checked.
fn expand_line<T: Copy>(
    line: &Line,
    margin: usize,
    make: impl Fn(u32, u8) -> T,
    tiles: &mut Vec<T>,
) -> Result<(), ReadError> {
    let text = line.text.trim_start();
    let skipped = (line.text.len() - text.len()) as u32;
    tiles.extend(std::iter::repeat_n(make(0, FLOOR), indentation(&line.text) - margin));
    let end = (!is_ended(text)).then(|| make(skipped + text.len() as u32, ROW_END));
    if is_plain(text) {
        let tile = |(column, byte): (u32, u8)| make(column, tile_of(byte.into()).unwrap_or(FLOOR));
        tiles.extend((skipped..).zip(text.bytes()).map(tile).chain(end));
        return Ok(());
    }
    let fault =
        |kind, column: u32| ReadError::new(kind, line.place_of(text).after(column as usize));
    let tokens = tokens(text).map_err(|(column, character)| {
        fault(if character == '\t' { Kind::Tab } else { Kind::UnknownCharacter(character) }, column)
    })?;
    let drawn = expand(&tokens, usize::MAX, |column, tile| make(skipped + column, tile))
        .map_err(|(column, error)| fault(Kind::RunLength(error), column))?;
    tiles.extend(drawn.into_iter().chain(end));
    Ok(())
}
