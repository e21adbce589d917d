//! Sets of cells, a bit for each.

use std::fmt;

use bitvec::boxed::BitBox;
use bitvec::vec::BitVec;

use crate::{Cell, Shape};

const WORD_BITS: usize = usize::BITS as usize;
/// Sets over at most this many cells need no heap memory.
const INLINE_CELLS: usize = 256;

/// A set of the cells of one shape: plain words up to 256 cells, a bit vector beyond.
///
/// ```
/// use puzzlekit_grid::{Cell, CellSet, Shape};
///
/// let mut set = CellSet::new(Shape::square(8, 8).unwrap());
/// set.extend([Cell::new(9), Cell::new(3)]);
/// assert!(set.contains(Cell::new(9)));
/// assert_eq!(set.iter().next(), Some(Cell::new(3)));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CellSet {
    cell_count: u32,
    storage: Storage,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Inline([usize; INLINE_CELLS / WORD_BITS]),
    Heap(BitBox),
}

impl CellSet {
    /// The empty set of the cells of `shape`.
    pub fn new(shape: Shape) -> Self {
        let cell_count = shape.cell_count();
        let storage = if cell_count <= INLINE_CELLS {
            Storage::Inline(Default::default())
        } else {
            let words = vec![0; cell_count.div_ceil(WORD_BITS)];
            Storage::Heap(BitVec::from_vec(words).into_boxed_bitslice())
        };
        Self { cell_count: cell_count as u32, storage }
    }

    /// The set of `cells`. Those outside `shape` are left out.
    pub fn from_cells(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self::new(shape);
        set.extend(cells);
        set
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = locate(cell);
        self.words().get(word).is_some_and(|word| word & bit != 0)
    }

    /// Adds `cell`, and tells whether the set changed. A cell outside the shape is not added.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let changes = cell.get() < self.cell_count && !self.contains(cell);
        self.flip_if(changes, cell)
    }

    /// Takes `cell` out, and tells whether the set changed.
    #[inline]
    pub fn remove(&mut self, cell: Cell) -> bool {
        self.flip_if(self.contains(cell), cell)
    }

    /// Takes every cell out.
    pub fn clear(&mut self) {
        self.words_mut().fill(0);
    }

    /// The number of cells in the set.
    pub fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no cell.
    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// The cells, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.words().iter().enumerate().flat_map(|(index, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros())?;
                rest &= rest - 1;
                Some(Cell::new((index * WORD_BITS) as u32 + bit))
            })
        })
    }

    /// Adds the cells of `other`, a set over the same shape.
    pub fn union_with(&mut self, other: &Self) {
        self.combine(other, |own, other| own | other);
    }

    /// Keeps only the cells that are also in `other`, a set over the same shape.
    pub fn intersect_with(&mut self, other: &Self) {
        self.combine(other, |own, other| own & other);
    }

    /// Takes out the cells of `other`, a set over the same shape.
    pub fn subtract(&mut self, other: &Self) {
        self.combine(other, |own, other| own & !other);
    }

    fn combine(&mut self, other: &Self, operation: impl Fn(usize, usize) -> usize) {
        for (own, &other) in self.words_mut().iter_mut().zip(other.words()) {
            *own = operation(*own, other);
        }
    }

    #[inline]
    fn flip_if(&mut self, condition: bool, cell: Cell) -> bool {
        if condition {
            let (word, bit) = locate(cell);
            self.words_mut()[word] ^= bit;
        }
        condition
    }

    #[inline]
    fn words(&self) -> &[usize] {
        match &self.storage {
            Storage::Inline(words) => words,
            Storage::Heap(bits) => bits.as_raw_slice(),
        }
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [usize] {
        match &mut self.storage {
            Storage::Inline(words) => words,
            Storage::Heap(bits) => bits.as_raw_mut_slice(),
        }
    }
}

#[inline]
fn locate(cell: Cell) -> (usize, usize) {
    (cell.index() / WORD_BITS, 1 << (cell.index() % WORD_BITS))
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Cell::get)).finish()
    }
}
