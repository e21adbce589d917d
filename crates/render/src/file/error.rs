//! Why a file of boards, or one of them, is refused.

use puzzlekit_blocks::{self as blocks, Place};
use puzzlekit_col as col;
use puzzlekit_tiles as tiles;

/// Why a board or a whole file is refused, and where the fault is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {kind}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where the fault is.
    pub place: Place,
    /// What it is.
    pub kind: ReadErrorKind,
}

/// The faults that a file of any kind can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// That of a block level.
    #[error(transparent)]
    Blocks(blocks::ReadErrorKind),
    /// That of a tile board.
    #[error(transparent)]
    Tiles(tiles::ReadErrorKind),
    /// That of a Col board.
    #[error(transparent)]
    Col(col::ReadErrorKind),
    /// The file holds nothing of its kind.
    #[error("there are no boards")]
    NoBoard,
}

macro_rules! faults_of {
    ($($reader:ident => $kind:ident),*) => {$(
        impl From<$reader::ReadError> for ReadError {
            fn from(error: $reader::ReadError) -> Self {
                Self { place: error.place, kind: ReadErrorKind::$kind(error.kind) }
            }
        }
    )*};
}

faults_of!(blocks => Blocks, tiles => Tiles, col => Col);
