//! A file of boards of any kind, and the cards that show them.

mod error;

use puzzlekit_blocks::{self as blocks, Collection, Place};
use puzzlekit_col as col;
use puzzlekit_grid::text;
use puzzlekit_tiles as tiles;

use crate::Card;
use crate::card::Claim;
pub use error::{ReadError, ReadErrorKind};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Block levels or gadgets.
    Blocks,
    /// Sliding-tile boards.
    Tiles,
    /// Col boards.
    Col,
}

/// How a file becomes [`Boards`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    kind: Option<Kind>,
    tile_size: Option<tiles::Size>,
}

impl ReadOptions {
    /// The file is taken for what it looks like.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the file to be of this kind.
    pub fn with_kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Gives the size of tile boards that stand on one line and are not square.
    pub fn with_tile_size(self, size: tiles::Size) -> Self {
        Self { tile_size: Some(size), ..self }
    }
}

/// The boards of a file of block levels, gadgets, tile boards or Col boards.
///
/// ```
/// use puzzlekit_render::{Boards, ReadOptions, Sheet};
///
/// let file = Boards::from_bytes(b"#####\n#@$.#\n#####\nSolution: R", ReadOptions::new())?;
/// let card = file.entries()[0].to_card(Default::default())?;
/// assert_eq!(card.note(), "Pushes: 1. Steps: 1.");
/// assert!(Sheet::new([card]).to_html().contains("Solutions"));
/// # Ok::<(), puzzlekit_render::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards {
    title: Option<String>,
    entries: Vec<Entry>,
}

impl Boards {
    /// Reads a file. If its kind is not given, that is the first under which a board is valid.
    ///
    /// # Errors
    /// The file as a whole is unreadable, or has no board.
    pub fn from_bytes(bytes: &[u8], options: ReadOptions) -> Result<Self, ReadError> {
        Self::parse(&text::decode(bytes), options)
    }

    /// As [`from_bytes`](Self::from_bytes), for text that is decoded already.
    ///
    /// # Errors
    /// The text as a whole is unreadable, or has no board.
    pub fn parse(text: &str, options: ReadOptions) -> Result<Self, ReadError> {
        let read = |kind| Self::parse_as(text, kind, options.tile_size);
        if let Some(kind) = options.kind {
            return read(kind);
        }
        let mut files = [Kind::Blocks, Kind::Col, Kind::Tiles].into_iter().flat_map(read);
        let convincing = files.find(|file| file.entries.iter().any(Entry::is_convincing));
        convincing.map_or_else(|| read(likeliest(text)), Ok)
    }

    /// The title of the file, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The boards, valid or not, in the order of the file.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn parse_as(text: &str, kind: Kind, size: Option<tiles::Size>) -> Result<Self, ReadError> {
        let entries: Vec<_> = match kind {
            Kind::Blocks => return Ok(text.parse::<Collection>()?.into()),
            Kind::Tiles => tiles::parse_boards(text, size).into_iter().map(Entry::Tiles).collect(),
            Kind::Col => col::parse_boards(text).into_iter().map(Entry::Col).collect(),
        };
        if entries.is_empty() {
            return Err(ReadError { place: Place::START, kind: ReadErrorKind::NoBoard });
        }
        Ok(Self { title: None, entries })
    }
}

impl From<Collection> for Boards {
    fn from(collection: Collection) -> Self {
        let title = collection.title().map(str::to_owned);
        Self { title, entries: collection.into_entries().into_iter().map(Entry::Blocks).collect() }
    }
}

/// For a file with no valid board: the reader whose complaints will help most.
fn likeliest(text: &str) -> Kind {
    let has_no_level = || {
        let is_absent = |error: blocks::ReadError| error.kind == blocks::ReadErrorKind::NoLevel;
        let are_absent =
            |file: Collection| file.entries().iter().all(|it| it.level().is_err_and(is_absent));
        text.parse().map_or_else(is_absent, are_absent)
    };
    if text.as_bytes().windows(5).any(|word| word.eq_ignore_ascii_case(b"grid:")) {
        Kind::Col
    } else if text.contains(|c: char| c.is_ascii_digit()) && has_no_level() {
        Kind::Tiles
    } else {
        Kind::Blocks
    }
}

/// One board of a file, valid or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A block level or a gadget.
    Blocks(blocks::Entry),
    /// A sliding-tile board.
    Tiles(tiles::Entry),
    /// A Col board.
    Col(col::Entry),
}

impl Entry {
    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        match self {
            Self::Blocks(entry) => entry.title(),
            Self::Tiles(entry) => entry.title.as_deref(),
            Self::Col(entry) => entry.title.as_deref(),
        }
    }

    /// The seed and settings of a generated level.
    pub fn origin(&self) -> Option<&str> {
        if let Self::Blocks(entry) = self { entry.note("Origin") } else { None }
    }

    /// The board under its title. A level is read with `options`, and has the saved solution
    /// with the fewest pushes, and then moves, with its counts.
    ///
    /// # Errors
    /// What is wrong with the board.
    pub fn to_card(&self, options: blocks::ReadOptions) -> Result<Card, ReadError> {
        let card = match self {
            Self::Blocks(entry) if entry.is_gadget() => {
                let rules = options.rules().map_or_else(|| entry.rules(), Ok)?;
                Card::from_layout(&entry.layout()?, entry.ports()?).with_note(&rules.to_string())
            }
            Self::Blocks(entry) => level_card(entry, &entry.level_with(options)?),
            Self::Tiles(entry) => Card::from_tiles(entry.board.as_ref().map_err(Clone::clone)?),
            Self::Col(entry) => Card::from_col(entry.board.as_ref().map_err(Clone::clone)?),
        };
        Ok(card.with_title(self.title().unwrap_or_default()))
    }

    /// Whether the file is surely of this board's kind.
    fn is_convincing(&self) -> bool {
        match self {
            Self::Blocks(entry) => entry.is_gadget() || entry.level().is_ok(),
            // A level's number could pass for a smaller board.
            Self::Tiles(entry) => entry.board.as_ref().is_ok_and(|b| b.size().cell_count() >= 4),
            Self::Col(entry) => entry.board.is_ok(),
        }
    }
}

fn level_card(entry: &blocks::Entry, level: &blocks::Level) -> Card {
    let best = entry.best_solution(level, blocks::Metric::PushesThenMoves);
    let solved = best.and_then(|best| Card::from_solved_level(level, &best.plan).ok());
    let Some(card) = solved else { return Card::from_level(level).with_counts() };
    // A generated level's counts hold for its own rules, and its own solution.
    let is_own = |note: &&str| {
        note.starts_with(&card.counts(Claim::Fewest)) && entry.rules() == Ok(level.rules())
    };
    match entry.note("Counts").filter(is_own) {
        Some(note) => card.with_note_and_rules(note),
        None => card.with_counts(),
    }
}
