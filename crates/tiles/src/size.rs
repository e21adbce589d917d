//! The width and height of a board.

use std::fmt;
use std::str::FromStr;

use puzzlekit_grid::Shape;

/// The width and height of a sliding-tile board, written `WxH`, or `N` for a square.
///
/// ```
/// use puzzlekit_tiles::Size;
///
/// assert_eq!("4x3".parse(), Size::new(4, 3));
/// assert_eq!("5".parse::<Size>()?.cell_count(), 25);
/// # Ok::<(), puzzlekit_tiles::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size(Shape);

/// Why a [`Size`] will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not a size.
    #[error("a size is written as width x height, such as 4x4")]
    Malformed,
    /// The board would have no cells, or too many.
    #[error("a board has from 1 to {} cells", Size::MAX_CELLS)]
    OutOfRange,
    /// The [`Storage`](crate::Storage) that was chosen holds only so many cells.
    #[error("this storage holds boards of up to {0} cells")]
    BeyondStorage(usize),
    /// A board and its goal differ in size.
    #[error("the board is {board}, but the goal is {goal}")]
    #[non_exhaustive]
    Mismatch {
        /// The board's size.
        board: Size,
        /// The goal's size.
        goal: Size,
    },
}

impl Size {
    /// The most cells that a board can have: 256 by 256.
    pub const MAX_CELLS: usize = 1 << 16;

    /// The size with these sides.
    ///
    /// # Errors
    /// If a side is zero, or there are more than [`MAX_CELLS`](Self::MAX_CELLS) cells.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let fits = (1..=Self::MAX_CELLS).contains(&width.saturating_mul(height));
        let shape = fits.then(|| Shape::square(width as u32, height as u32));
        shape.flatten().map(Self).ok_or(SizeError::OutOfRange)
    }

    pub(crate) fn square(cells: usize) -> Option<Self> {
        Self::new(cells.isqrt(), cells.isqrt()).ok().filter(|size| size.cell_count() == cells)
    }

    /// The sizes with this many cells that are more than a line.
    pub(crate) fn rectangles(cells: usize) -> impl Iterator<Item = Self> {
        let widths =
            (2..cells.min(Self::MAX_CELLS)).filter(move |&width| cells.is_multiple_of(width));
        widths.filter_map(move |width| Self::new(width, cells / width).ok())
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.0.width() as usize
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.0.height() as usize
    }

    /// The number of cells, one more than there are tiles.
    pub fn cell_count(self) -> usize {
        self.0.cell_count()
    }

    /// Makes sure that a board of this size suits a goal of the size `goal`.
    ///
    /// # Errors
    /// If they differ.
    pub fn check_against(self, goal: Self) -> Result<(), SizeError> {
        if self == goal { Ok(()) } else { Err(SizeError::Mismatch { board: self, goal }) }
    }

    /// The board's geometry.
    pub fn shape(self) -> Shape {
        self.0
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |text: &str| match text.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => {
                Err(SizeError::Malformed)
            }
            digits => digits.parse().map_err(|_| SizeError::OutOfRange),
        };
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width(), self.height())
    }
}
