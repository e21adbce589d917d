//! What can be wrong with the text of a board.

use puzzlekit_grid::text::{JsonError, Place};

use crate::board::name;
use crate::{BoardError, Size, SizeError};

/// A fault in the text of a board or of its moves, and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {kind}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where it is.
    pub place: Place,
    /// What is wrong.
    pub kind: ReadErrorKind,
}

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A word, of which this is the start, stands for nothing.
    #[error("`{}` is neither a tile nor the blank; a comment starts with #", .0.escape_debug())]
    NotATile(String),
    /// A letter or a number, of which this is the start, is no move on the board as it then is.
    #[error("`{}` is not a move that can be made here", .0.escape_debug())]
    NotAMove(String),
    /// A row is too long or too short.
    #[error("this row has {found} cell{}, but {} has {expected}", if *found == 1 { "" } else { "s" }, model_row(*size))]
    #[non_exhaustive]
    Ragged {
        /// The cells in this row.
        found: usize,
        /// The cells that it should have.
        expected: usize,
        /// The size that says so; if there is none, the first row does.
        size: Option<Size>,
    },
    /// A number, or the blank, was left out.
    #[error("these {cells} cells do not make a board: {} is missing", name(*number))]
    #[non_exhaustive]
    Missing {
        /// The cells that are there.
        cells: usize,
        /// The least number that is not; 0 for the blank.
        number: u32,
    },
    /// So many cells stand on one line, and make no square.
    #[error("the size is ambiguous: {}; give the size, or put / between rows", possible_sizes(*.0))]
    AmbiguousSize(usize),
    /// One cell stands on each line, and there are enough for this square.
    #[error("the size is ambiguous: one cell a line can be {0} or 1x{cells}; give the size", cells = .0.cell_count())]
    SquareOrColumn(Size),
    /// Two bare numbers give these sides to a board on one line.
    #[error("the size is ambiguous: either number may be the width; write {0} or {height}x{width}", height = .0.height(), width = .0.width())]
    EitherWay(Size),
    /// The file states another size than the one that was asked for.
    #[error("the file says that this board is {stated}, but {asked} was asked for")]
    #[non_exhaustive]
    OtherSize {
        /// The size in the file.
        stated: Size,
        /// The size that was asked for.
        asked: Size,
    },
    /// The number on the first line fits nothing, so the file may be cut short.
    #[error("{declared} is neither the size of the boards nor their number, which is {found}")]
    #[non_exhaustive]
    WrongCount {
        /// The number on the first line.
        declared: usize,
        /// The boards after it.
        found: usize,
    },
    /// A table starts with `0,1,2,…`.
    #[error(
        "this line is ambiguous: delete it if it is the table's heading, or put a label such as `1:` before it if it is a board"
    )]
    HeadingOrBoard,
    /// The columns with these names both hold boards.
    #[error("the columns {0:?} and {1:?} both hold boards; name the one to read `board`")]
    SeveralColumns(String, String),
    /// A record has a goal of its own, which is not the usual one.
    #[error("a goal is not read from a file; take this field out, and give the goal apart")]
    OwnGoal,
    /// A JSON object lacks this field, which should hold the board.
    #[error("this record has no field `{0}`")]
    NoField(String),
    /// A record is not JSON.
    #[error(transparent)]
    Json(JsonError),
    /// One board was expected, and there are so many.
    #[error("expected one board, found {0}")]
    NotOneBoard(usize),
    /// The board is too large.
    #[error(transparent)]
    Size(SizeError),
    /// The numbers are no board.
    #[error(transparent)]
    Board(BoardError),
}

impl ReadErrorKind {
    pub(super) const TOO_LARGE: Self = Self::Size(SizeError::OutOfRange);

    pub(crate) fn at(self, place: Place) -> ReadError {
        ReadError { place, kind: self }
    }
}

fn model_row(size: Option<Size>) -> String {
    size.map_or("the first".to_owned(), |size| format!("each row of a {size} board"))
}

fn possible_sizes(cells: usize) -> String {
    let mut sizes: Vec<String> = Size::rectangles(cells).map(|size| size.to_string()).collect();
    if sizes.is_empty() {
        sizes = vec![format!("{cells}x1"), format!("1x{cells}")];
    }
    let is_nearly_square = Size::square(cells.saturating_add(1)).is_some();
    let doubt = if is_nearly_square { ", or a cell is missing" } else { "" };
    format!("{cells} cells can be {}{doubt}", sizes.join(" or "))
}
