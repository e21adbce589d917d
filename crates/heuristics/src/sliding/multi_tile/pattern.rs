//! A goal whose tiles are known only by their classes, and the layout of its table.
//!
//! A move along the blank's row leaves the order of the tiles as it is, if they are read row by row.
//! So that order and the row stand for all the boards that such moves join, and likewise for a
//! column. The table has an entry for each order under each row and each column: the fewest moves to
//! the goal if the first goes along that line. This is a quarter of an entry for each board of 4×4 and
//! each axis, and yet it looks one move further ahead.

use std::sync::Arc;

use puzzlekit_grid::{Cell, Direction, Shape, Symmetry};

use super::arrangements::Arrangements;
use crate::Axis;

/// The entry of boards that cannot reach the goal.
pub(super) const UNREACHED: u8 = 0;

#[derive(Clone, Debug)]
pub(super) struct ClassPattern {
    pub(super) shape: Shape,
    pub(super) blank: Cell,
    /// The class of the tile whose home is each cell.
    pub(super) classes: Vec<u8>,
    pub(super) orders: Arc<Arrangements>,
}

impl ClassPattern {
    /// What `classes` has for the `blank` makes no difference.
    pub(super) fn new(shape: Shape, blank: Cell, classes: Vec<u8>) -> Self {
        let word = word_of(shape, blank, &classes, Axis::Horizontal);
        let orders = Arc::new(Arrangements::of(word, shape.cell_count() - 1));
        Self { shape, blank, classes, orders }
    }

    /// The rows, and then the columns.
    pub(super) fn line_count(&self) -> usize {
        (self.shape.height() + self.shape.width()) as usize
    }

    pub(super) fn size(&self) -> usize {
        self.line_count() * self.orders.count
    }

    /// The number of the line along `axis` that has `cell`.
    pub(super) fn line(&self, axis: Axis, cell: Cell) -> usize {
        let point = self.shape.point(cell);
        axis.pick(point.y, self.shape.height() + point.x) as usize
    }

    /// The rank of the goal's order along `axis`.
    pub(super) fn goal_rank(&self, axis: Axis) -> usize {
        self.orders.rank(word_of(self.shape, self.blank, &self.classes, axis)) as usize
    }

    pub(super) fn description(&self) -> String {
        let letter =
            |(cell, &class)| if cell == self.blank { '.' } else { char::from(b'a' + class) };
        let letters: Vec<char> = self.shape.cells().zip(&self.classes).map(letter).collect();
        let (width, height) = (self.shape.width(), self.shape.height());
        let rows: Vec<String> = letters.chunks(width as usize).map(String::from_iter).collect();
        format!("tiles {width}x{height}; multi-tile classes {}", rows.join("/"))
    }
}

/// Whether `mirror` shows rows as rows.
pub(super) fn keeps_axes(mirror: Symmetry) -> bool {
    matches!(mirror.direction(Direction::Up), Direction::Up | Direction::Down)
}

/// The place of `cell` when the board is read a line along `axis` at a time.
pub(super) fn place(shape: Shape, axis: Axis, cell: Cell) -> u32 {
    let point = shape.point(cell);
    axis.pick(cell.get(), point.x * shape.height() + point.y)
}

/// The same among the tiles alone.
pub(super) fn place_without(shape: Shape, axis: Axis, blank: Cell, cell: Cell) -> u32 {
    let [blank, cell] = [blank, cell].map(|cell| place(shape, axis, cell));
    cell - u32::from(cell > blank)
}

fn word_of(shape: Shape, blank: Cell, classes: &[u8], axis: Axis) -> u32 {
    let bits = |cell: Cell| {
        u32::from(classes[cell.index()]) << (2 * place_without(shape, axis, blank, cell))
    };
    shape.cells().filter(|&cell| cell != blank).map(bits).sum()
}
