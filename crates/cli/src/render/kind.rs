//! Telling what kind of boards a file holds.

use puzzlekit::blocks::{self, Collection, ReadErrorKind};
use puzzlekit::{col, tiles};

use crate::common::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Kind {
    Blocks,
    Tiles,
    Col,
}

/// One board of a file, valid or not.
#[derive(Debug)]
pub(super) enum Board {
    Blocks(blocks::Entry),
    Tiles(tiles::Entry),
    Col(col::Entry),
}

impl Board {
    pub(super) fn title(&self) -> Option<&str> {
        match self {
            Self::Blocks(entry) => entry.title(),
            Self::Tiles(entry) => entry.title.as_deref(),
            Self::Col(entry) => entry.title.as_deref(),
        }
    }

    /// The seed and settings of a generated level.
    pub(super) fn origin(&self) -> Option<&str> {
        if let Self::Blocks(entry) = self { entry.note("Origin") } else { None }
    }

    /// The cells of a valid Col board.
    pub(super) fn col_cells(&self) -> usize {
        let Self::Col(col::Entry { board: Ok(board), .. }) = self else { return 0 };
        board.shape().cell_count()
    }

    /// Whether the file is surely of this board's kind.
    fn is_convincing(&self) -> bool {
        match self {
            Self::Blocks(entry) => entry.note("Ports").is_some() || entry.level().is_ok(),
            // A level's number could pass for a smaller board.
            Self::Tiles(entry) => entry.board.as_ref().is_ok_and(|b| b.size().cell_count() >= 4),
            Self::Col(entry) => entry.board.is_ok(),
        }
    }
}

pub(super) struct Boards {
    pub(super) title: Option<String>,
    pub(super) boards: Vec<Board>,
}

impl Boards {
    pub(super) fn read(
        bytes: &[u8],
        kind: Option<Kind>,
        size: Option<tiles::Size>,
    ) -> Result<Self, Failure> {
        let read = |kind| Self::read_as(bytes, kind, size);
        let convincing = [Kind::Blocks, Kind::Col, Kind::Tiles]
            .into_iter()
            .filter(|_| kind.is_none())
            .filter_map(|kind| read(kind).ok())
            .find(|file| file.boards.iter().any(Board::is_convincing));
        convincing.map_or_else(|| read(kind.unwrap_or_else(|| likeliest(bytes))), Ok)
    }

    fn read_as(bytes: &[u8], kind: Kind, size: Option<tiles::Size>) -> Result<Self, Failure> {
        let (title, boards): (_, Vec<_>) = match kind {
            Kind::Blocks => {
                let collection = Collection::from_bytes(bytes)?;
                let title = collection.title().map(str::to_owned);
                (title, collection.into_entries().into_iter().map(Board::Blocks).collect())
            }
            Kind::Tiles => {
                (None, tiles::read_boards(bytes, size).into_iter().map(Board::Tiles).collect())
            }
            Kind::Col => (None, col::read_boards(bytes).into_iter().map(Board::Col).collect()),
        };
        if boards.is_empty() {
            Err(Failure::new("there are no boards"))
        } else {
            Ok(Self { title, boards })
        }
    }
}

/// For a file with no valid board: the reader whose complaints will help most.
fn likeliest(bytes: &[u8]) -> Kind {
    let has_no_level =
        || Collection::from_bytes(bytes).is_err_and(|e| matches!(e.kind, ReadErrorKind::NoLevel));
    if bytes.windows(5).any(|word| word.eq_ignore_ascii_case(b"grid:")) {
        Kind::Col
    } else if bytes.iter().any(u8::is_ascii_digit) && has_no_level() {
        Kind::Tiles
    } else {
        Kind::Blocks
    }
}
