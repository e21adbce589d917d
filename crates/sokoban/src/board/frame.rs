//! How the cells of a level map to the bits of a board.

use puzzlekit_blocks::Level;
use puzzlekit_grid::bitboard::Square;
use puzzlekit_grid::{Cell, Point, Shape};

/// The most squares of a board, guard column included: enough for a level of 50 by 50, or on a web page of 33 by 22.
const MAX_SQUARES: usize = if cfg!(target_family = "wasm") { 640 } else { 2560 };
/// A shift by a row must stay within a word.
const MAX_WIDTH: u32 = 62;
const MAX_BOXES: usize = 250;

/// Why the engine cannot take a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// It is not [classic Sokoban](Level::is_plain_sokoban).
    #[error("the level is not classic Sokoban: push-1 on one layer, with no thin wall or exit")]
    Variant,
    /// It has over 250 boxes, or the rectangle round the robot's floor is over 62 cells wide or,
    /// with one more column, has over 2,560 cells (640 on WebAssembly), or more than the width asked for holds.
    #[error("the level is too large: the engine takes about 50 by 50 cells and 250 boxes")]
    TooLarge,
    /// A box or a target [is stranded](Level::stranded), so that there is nothing to search.
    #[error("the level has a box or a target that the robot can never get to")]
    Stranded,
}

/// The rectangle round a level's interior, row by row, with one column of wall between rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    shape: Shape,
    corner: Point,
    pub(crate) stride: u32,
    rows: u32,
    /// The rows of wall before the first.
    margin: u32,
}

impl Frame {
    pub(crate) const MOST_WORDS: usize = MAX_SQUARES / 64;
    pub(crate) fn new(level: &Level) -> Result<Self, Unsupported> {
        if !level.is_plain_sokoban() {
            return Err(Unsupported::Variant);
        }
        if level.interior().len() > MAX_SQUARES || level.boxes().len() > MAX_BOXES {
            return Err(Unsupported::TooLarge);
        }
        let shape = level.shape();
        let (mut corner, mut far) = (shape.point(level.robot()), shape.point(level.robot()));
        for point in level.interior().iter().map(|cell| shape.point(cell)) {
            corner = Point::new(corner.x.min(point.x), corner.y.min(point.y));
            far = Point::new(far.x.max(point.x), far.y.max(point.y));
        }
        let frame = Self {
            shape,
            corner,
            stride: far.x - corner.x + 2,
            rows: far.y - corner.y + 1,
            margin: 0,
        };
        let fits = frame.stride <= MAX_WIDTH + 1 && frame.squares() <= MAX_SQUARES;
        if fits { Ok(frame) } else { Err(Unsupported::TooLarge) }
    }

    /// The same level in rows of `stride`, at the end of as many as `words` hold.
    #[cfg(test)]
    pub(crate) fn padded(self, stride: u32, words: u32) -> Option<Self> {
        let margin =
            (64 * words / stride).checked_sub(self.rows).filter(|_| stride >= self.stride)?;
        Some(Self { stride, margin, ..self })
    }

    pub(crate) fn squares(&self) -> usize {
        (self.stride * (self.margin + self.rows)) as usize
    }

    /// The square of `cell`, if it is within the rectangle.
    pub(crate) fn square(&self, cell: Cell) -> Option<Square> {
        let point = Some(cell).filter(|cell| cell.index() < self.shape.cell_count())?;
        let point = self.shape.point(point);
        let (x, y) = (point.x.checked_sub(self.corner.x)?, point.y.checked_sub(self.corner.y)?);
        (x < self.stride && y < self.rows)
            .then(|| Square::new(((self.margin + y) * self.stride + x) as usize))
    }

    pub(crate) fn cell(&self, square: Square) -> Cell {
        let (x, y) = (square.index() as u32 % self.stride, square.index() as u32 / self.stride);
        Cell::new(
            (self.corner.y + y).saturating_sub(self.margin) * self.shape.width()
                + self.corner.x
                + x,
        )
    }
}

/// Evaluates `$work` with the constant `$words` set to a width that holds the frame's squares.
/// Each width is a copy of the engine, so a web page gets only its widest.
macro_rules! with_width {
    ($frame:expr, $words:ident => $work:expr) => {{
        #[cfg(target_family = "wasm")]
        let result = $crate::board::with_width!($frame, $words => $work;);
        #[cfg(not(target_family = "wasm"))]
        let result = $crate::board::with_width!($frame, $words => $work; 2 4 8);
        result
    }};
    ($frame:expr, $words:ident => $work:expr; $($width:literal)*) => {
        match $frame.squares().div_ceil(64) {
            $(..=$width => {
                const $words: usize = $width;
                $work
            })*
            _ => {
                const $words: usize = $crate::board::Frame::MOST_WORDS;
                $work
            }
        }
    };
}
pub(crate) use with_width;
