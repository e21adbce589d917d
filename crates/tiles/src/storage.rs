//! How a search state holds its tiles: the smaller the board, the faster it can be.

use std::fmt::Debug;
use std::hash::Hash;

/// A way to hold the tiles of a [`TileState`](crate::TileState): [`UpTo16`], [`UpTo30`] or
/// [`AnySize`]. It cannot be implemented elsewhere.
pub trait Storage: sealed::Cells {}

pub(crate) mod sealed {
    use super::{Debug, Hash};

    /// Numbers by cell, with 0 for the blank.
    pub trait Cells: Clone + Debug + Eq + Hash + Send + Sync {
        const MAX_CELLS: usize;

        fn pack(numbers: &[u16]) -> Self;

        fn get(&self, cell: usize) -> u16;

        /// Moves the tile on `from` into the blank on `to`.
        fn slide(&mut self, from: usize, to: usize);

        /// Takes the blank from the cell `start` to the cell `end`, in steps of `stride` cells.
        #[inline]
        fn slide_line(&mut self, start: usize, end: usize, stride: usize) {
            let mut blank = start;
            while blank != end {
                let tile = if blank < end { blank + stride } else { blank - stride };
                self.slide(tile, blank);
                blank = tile;
            }
        }

        #[inline]
        fn heap_bytes(&self) -> usize {
            0
        }
    }
}

/// Boards of up to 16 cells, in one machine word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(2))]
pub struct UpTo16(u64);

impl Storage for UpTo16 {}

impl sealed::Cells for UpTo16 {
    const MAX_CELLS: usize = 16;

    fn pack(numbers: &[u16]) -> Self {
        Self(numbers.iter().rev().fold(0, |word, &number| word << 4 | u64::from(number)))
    }

    #[inline]
    fn get(&self, cell: usize) -> u16 {
        (self.0 >> (4 * cell) & 15) as u16
    }

    #[inline]
    fn slide(&mut self, from: usize, to: usize) {
        let tile = u64::from(self.get(from));
        self.0 ^= tile << (4 * from) | tile << (4 * to);
    }

    #[inline]
    fn slide_line(&mut self, start: usize, end: usize, stride: usize) {
        /// By stride: the bits of the first cell, and of each that is a multiple of the stride on.
        const LINES: [u64; 16] = {
            let (mut lines, mut index) = ([0; 16], 16);
            while index < 16 * 16 {
                let (stride, cell) = (index / 16, index % 16);
                lines[stride] |= if cell % stride == 0 { 15 << (4 * cell) } else { 0 };
                index += 1;
            }
            lines
        };
        let (first, last) = (start.min(end), start.max(end));
        let moved = self.0 & LINES[stride % 16] << (4 * first) & u64::MAX >> (60 - 4 * last);
        let bits = 4 * stride as u32;
        let turn = std::hint::select_unpredictable(start < end, bits, bits.wrapping_neg());
        self.0 = self.0 ^ moved | moved.rotate_right(turn);
    }
}

/// Boards of up to 30 cells, a byte for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UpTo30([u8; 30]);

impl Storage for UpTo30 {}

impl sealed::Cells for UpTo30 {
    const MAX_CELLS: usize = 30;

    fn pack(numbers: &[u16]) -> Self {
        Self(std::array::from_fn(|cell| numbers.get(cell).map_or(0, |&number| number as u8)))
    }

    #[inline]
    fn get(&self, cell: usize) -> u16 {
        self.0[cell].into()
    }

    #[inline]
    fn slide(&mut self, from: usize, to: usize) {
        self.0[to] = std::mem::take(&mut self.0[from]);
    }
}

/// Boards of any size, on the heap.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct AnySize(Vec<u16>);

impl Clone for AnySize {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Storage for AnySize {}

impl sealed::Cells for AnySize {
    const MAX_CELLS: usize = crate::Size::MAX_CELLS;

    fn pack(numbers: &[u16]) -> Self {
        Self(numbers.to_vec())
    }

    #[inline]
    fn get(&self, cell: usize) -> u16 {
        self.0[cell]
    }

    #[inline]
    fn slide(&mut self, from: usize, to: usize) {
        self.0.swap(from, to);
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
