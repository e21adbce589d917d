//! One board of a file.

use super::error::ReadError;
use crate::Board;

/// One board of a file, or the reason why what stands there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board's id or label, if it has one.
    pub title: Option<String>,
    /// The board.
    pub board: Result<Board, ReadError>,
    /// The field `solution` of a JSON object.
    pub solution: Option<SavedSolution>,
}

/// Moves that a file gives with a board, for [`MoveReader::verify_saved`](crate::MoveReader::verify_saved).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedSolution {
    /// The moves as they are written.
    pub text: String,
    /// The name of their notation, if the file gives one.
    pub notation: Option<String>,
}

impl SavedSolution {
    /// The moves `text`, in whichever notation the reader takes.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), notation: None }
    }
}

impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { title: None, board: Ok(board), solution: None }
    }
}

impl Entry {
    pub(super) fn faulty(error: ReadError) -> Self {
        Self { title: None, board: Err(error), solution: None }
    }

    /// Whether it is valid and more than a single row or column, which stray numbers can be too.
    pub(super) fn is_convincing(&self) -> bool {
        self.board.as_ref().is_ok_and(|board| board.size().width().min(board.size().height()) > 1)
    }
}
