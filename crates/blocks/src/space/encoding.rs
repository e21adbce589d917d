//! The two ways to store boxes in a position.

use std::collections::BTreeMap;

use puzzlekit_grid::{Cell, Floor};

use super::Position;
use crate::scratch::with_fill;

/// What is on a cell: zero, or one more than the kind of its box. There are at most 64 kinds.
pub(super) type Content = u8;

const CONTENT_BITS: u32 = 7;
/// Beyond this, a list of changes is usually the smaller.
const MOST_PACKED_BITS: usize = 512;

#[derive(Clone, Debug)]
pub(super) enum Encoding {
    Packed(Packed),
    Changes(Changes),
}

/// A bit field for each cell that a box could be on.
#[derive(Clone, Debug)]
pub(super) struct Packed {
    /// One more than the first bit of each cell's field, or zero, which costs nothing to fill in.
    fields: Vec<u16>,
    cells: Vec<Cell>,
    /// A power of two, so that no field spans two words.
    width: u32,
}

/// A sorted list of the cells that differ from the start, each with its content.
#[derive(Clone, Debug)]
pub(super) struct Changes {
    start: Vec<Content>,
    boxes: Vec<Cell>,
}

impl Encoding {
    /// For positions whose boxes are linked to `seeds`, and which start as `boxes`.
    pub(super) fn new(
        floor: &Floor,
        seeds: impl Iterator<Item = Cell>,
        boxes: &[(Cell, Content)],
    ) -> Self {
        let largest = boxes.iter().map(|&(_, content)| content).max().unwrap_or(1);
        let width = (largest.ilog2() + 1).next_power_of_two();
        let most_cells = MOST_PACKED_BITS / width as usize;
        let mut room = most_cells + 1;
        let mut cells = with_fill(|fill| {
            let seeds = seeds.take(most_cells + 1);
            fill.run(floor, seeds, |_| room.checked_sub(1).map(|left| room = left).is_some());
            fill.cells().to_vec()
        });
        if cells.len() > most_cells {
            let mut start = vec![0; floor.shape().cell_count()];
            boxes.iter().for_each(|&(cell, content)| start[cell.index()] = content);
            return Self::Changes(Changes { start, boxes: boxes.iter().map(|b| b.0).collect() });
        }
        cells.sort_unstable();
        let mut fields = vec![0; floor.shape().cell_count()];
        for (number, cell) in (0..).zip(&cells) {
            fields[cell.index()] = 1 + number * width as u16;
        }
        Self::Packed(Packed { fields, cells, width })
    }

    /// The position at the start, whose `boxes` this was made for.
    pub(super) fn start(&self, robot: Cell, boxes: &[(Cell, Content)]) -> Position {
        let packed = matches!(self, Self::Packed(_)).then(|| self.encode(robot, boxes));
        packed.flatten().unwrap_or(Position::new(robot, 0))
    }

    /// The position with `boxes` and no others, if they can be stored.
    pub(super) fn encode(&self, robot: Cell, boxes: &[(Cell, Content)]) -> Option<Position> {
        let mut position;
        match self {
            Self::Packed(packed) => {
                let bits = packed.cells.len() * packed.width as usize;
                position = Position::new(robot, bits.div_ceil(32));
                boxes.iter().for_each(|&(cell, content)| packed.set(&mut position, cell, content));
            }
            Self::Changes(changes) => {
                position = Position::new(robot, 0);
                let cleared = changes.boxes.iter().map(|&cell| (cell, 0));
                let contents: BTreeMap<_, _> = cleared.chain(boxes.iter().copied()).collect();
                contents.into_iter().for_each(|(cell, new)| changes.set(&mut position, cell, new));
            }
        }
        (self.boxes(&position).count() == boxes.len()).then_some(position)
    }

    #[inline]
    pub(super) fn get(&self, position: &Position, cell: Cell) -> Content {
        match self {
            Self::Packed(packed) => packed.get(position, cell),
            Self::Changes(changes) => changes.get(position, cell),
        }
    }

    #[inline]
    pub(super) fn set(&self, position: &mut Position, cell: Cell, content: Content) {
        match self {
            Self::Packed(packed) => packed.set(position, cell, content),
            Self::Changes(changes) => changes.set(position, cell, content),
        }
    }

    /// Every box with its content.
    #[inline]
    pub(super) fn boxes(&self, position: &Position) -> impl Iterator<Item = (Cell, Content)> {
        let (mut packed, mut changes) = match self {
            Self::Packed(packed) => (Some(packed.boxes(position)), None),
            Self::Changes(changes) => (None, Some(changes.boxes(position))),
        };
        std::iter::from_fn(move || match &mut packed {
            Some(packed) => packed.next(),
            None => changes.as_mut()?.next(),
        })
    }
}

impl Packed {
    #[inline]
    fn locate(&self, cell: Cell) -> (usize, u32) {
        let bit = self.fields.get(cell.index()).copied().unwrap_or(0).wrapping_sub(1);
        (usize::from(bit / 32), u32::from(bit % 32))
    }

    #[inline]
    fn mask(&self) -> u32 {
        (1 << self.width) - 1
    }

    #[inline]
    pub(super) fn get(&self, position: &Position, cell: Cell) -> Content {
        let (word, shift) = self.locate(cell);
        position.box_words().get(word).map_or(0, |word| (word >> shift & self.mask()) as Content)
    }

    #[inline]
    fn set(&self, position: &mut Position, cell: Cell, content: Content) {
        let (word, shift) = self.locate(cell);
        if let Some(word) = position.box_words_mut().get_mut(word) {
            *word = *word & !(self.mask() << shift) | u32::from(content) << shift;
        }
    }

    #[inline]
    fn boxes(&self, position: &Position) -> impl Iterator<Item = (Cell, Content)> {
        let mut words = position.box_words().iter();
        let (mut rest, mut end) = (0u32, 0u32);
        std::iter::from_fn(move || {
            while rest == 0 {
                rest = *words.next()?;
                end += 32;
            }
            let shift = rest.trailing_zeros() & !(self.width - 1);
            let content = (rest >> shift & self.mask()) as Content;
            rest &= !(self.mask() << shift);
            let field = (end - 32 + shift) >> self.width.trailing_zeros();
            Some((*self.cells.get(field as usize)?, content))
        })
    }
}

impl Changes {
    /// The cells that differ from the start, each with its content now.
    #[inline]
    pub(super) fn changed(position: &Position) -> impl Iterator<Item = (Cell, Content)> {
        position.box_words().iter().map(|&word| split(word))
    }

    #[inline]
    pub(super) fn at_start(&self, cell: Cell) -> Content {
        self.start.get(cell.index()).copied().unwrap_or(0)
    }

    #[inline]
    fn find(position: &Position, cell: Cell) -> Result<usize, usize> {
        position.box_words().binary_search_by_key(&cell, |&word| split(word).0)
    }

    #[inline]
    fn get(&self, position: &Position, cell: Cell) -> Content {
        match Self::find(position, cell) {
            Ok(index) => split(position.box_words()[index]).1,
            Err(_) => self.at_start(cell),
        }
    }

    fn set(&self, position: &mut Position, cell: Cell, content: Content) {
        let word = cell.get() << CONTENT_BITS | u32::from(content);
        match (Self::find(position, cell), content == self.at_start(cell)) {
            (Ok(index), true) => position.remove_box_word(index),
            (Ok(index), false) => position.box_words_mut()[index] = word,
            (Err(index), false) => position.insert_box_word(index, word),
            (Err(_), true) => {}
        }
    }

    fn boxes(&self, position: &Position) -> impl Iterator<Item = (Cell, Content)> {
        let unmoved = self.boxes.iter().filter(|&&cell| Self::find(position, cell).is_err());
        let moved = Self::changed(position).filter(|&(_, content)| content != 0);
        unmoved.map(|&cell| (cell, self.at_start(cell))).chain(moved)
    }
}

#[inline]
fn split(word: u32) -> (Cell, Content) {
    (Cell::new(word >> CONTENT_BITS), (word & ((1 << CONTENT_BITS) - 1)) as Content)
}
