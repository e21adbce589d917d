//! How a tile pattern's table is laid out.
//!
//! An entry is an *occupancy* and an [order](super::order). An occupancy is a set of cells that the pattern's
//! tiles cover, and the zone that the blank is in: the cells that it can reach for free. Occupancies are
//! numbered by the set's rank, then by the zone's first cell. Each order has a bit for each occupancy,
//! padded to whole words.

use std::sync::Arc;

use puzzlekit_grid::{Cell, FloodFill, Floor, Shape};
use puzzlekit_search::{Combinations, Meter};

use super::order::{MOST_TILES, Order, Orders};
use crate::table::{Bytes, Pages, TableError, prefetch};

pub(super) const MOST_CELLS: usize = 64;
/// Sets on boards of up to twice this many cells are ranked by two tables.
const HALF_CELLS: usize = 13;
/// A set's record holds the number of its first occupancy, and then each cell's zone in four bits. It is
/// packed this tightly because a look-up costs most when it touches another page.
const FIRST_OCCUPANCY_BYTES: usize = 4;
const MOST_ZONES: u8 = 16;

type Halves = [[u32; 1 << HALF_CELLS]; 2];

/// Where a set's record starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record(u32);

/// Which moves a table counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counted {
    /// Those of its own tiles, so that tables of disjoint patterns can be added.
    OwnMoves,
    /// All of them, so that each cell is a zone of its own.
    AllMoves,
}

/// A move of a tile, or of any tile outside the pattern, into the blank.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    /// The cells that the pattern covers afterwards.
    pub(super) cells: u64,
    /// The blank's cell afterwards.
    pub(super) blank: usize,
    pub(super) from_slot: u32,
    pub(super) to_slot: u32,
}

impl Move {
    #[inline(always)]
    pub(super) fn new(cells: u64, from: usize, to: usize) -> Self {
        if cells >> from & 1 == 0 {
            return Self { cells, blank: from, from_slot: 0, to_slot: 0 };
        }
        let others = cells ^ 1 << from;
        let slot = |cell: usize| (others & !(u64::MAX << cell)).count_ones();
        Self { cells: others | 1 << to, blank: from, from_slot: slot(from), to_slot: slot(to) }
    }
}

/// The layout that all patterns of one size on one board share. Clones share its tables.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) shape: Shape,
    pub(super) counted: Counted,
    pub(super) orders: Orders,
    pub(super) occupancy_count: usize,
    pub(super) words_per_order: usize,
    /// While the table is being built.
    pub(super) words_per_occupancy: usize,
    sets: Combinations,
    /// What the low cells add to the place of a set's record, and what the high ones do.
    halves: Option<Arc<Halves>>,
    /// By the rank of a set.
    records: Bytes,
    record_len: usize,
    neighbors: Vec<u64>,
    dark_cells: u64,
}

/// The numbers of the set bits.
pub(super) fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

pub(super) fn mask(cells: impl IntoIterator<Item = Cell>) -> u64 {
    cells.into_iter().fold(0, |mask, cell| mask | 1 << cell.index())
}

impl Layout {
    /// `shape` has at most [`MOST_CELLS`] cells, and more than `tiles`.
    pub(super) fn new(
        shape: Shape,
        tiles: usize,
        counted: Counted,
        meter: &mut Meter,
    ) -> Result<Self, TableError> {
        let cells = shape.cell_count();
        let too_large = || {
            let limit = format!("at most {MOST_TILES} tiles, and an index of 4 GiB");
            TableError::Unsupported(format!(
                "a pattern of {tiles} tiles on {cells} cells is too large: a table has {limit}"
            ))
        };
        let sets = Combinations::new(tiles, cells)
            .filter(|_| tiles <= MOST_TILES)
            .ok_or_else(too_large)?;
        let record_len = FIRST_OCCUPANCY_BYTES + cells.div_ceil(2);
        let record_bytes = u32::try_from(sets.count().saturating_mul(record_len as u64));
        let record_bytes = record_bytes.map_err(|_| too_large())? as usize;
        let words_per_occupancy = (1..=tiles).product::<usize>().div_ceil(64);

        let needed =
            (record_bytes / record_len).saturating_mul(8 * words_per_occupancy + record_len);
        if let Some(available) = meter.remaining().memory().filter(|&available| needed > available)
        {
            return Err(TableError::OverMemory {
                table: format!("{tiles} tiles on {cells} cells"),
                needed,
                available,
            });
        }
        meter.claim_memory(record_bytes)?;
        let mut records = Pages::zeroed(record_bytes)?;
        let (floor, mut fill) = (Floor::new(shape, |_| true), FloodFill::new());
        let mut occupancy_count = 0_u32;
        for (index, (set, record)) in
            all_sets(tiles).zip(records.as_mut_slice().chunks_mut(record_len)).enumerate()
        {
            if index.is_multiple_of(1024) {
                meter.check()?;
            }
            let (first_occupancy, zones) = record.split_at_mut(FIRST_OCCUPANCY_BYTES);
            first_occupancy.copy_from_slice(&occupancy_count.to_le_bytes());
            let zone_count =
                number_zones(set, counted, zones, &floor, &mut fill).ok_or_else(too_large)?;
            occupancy_count =
                occupancy_count.checked_add(zone_count.into()).ok_or_else(too_large)?;
        }
        let reach = if shape.height() > 1 { shape.width() as usize - 1 } else { 0 };
        Ok(Self {
            shape,
            counted,
            orders: Orders::new(tiles, reach, meter)?,
            occupancy_count: occupancy_count as usize,
            words_per_order: occupancy_count.div_ceil(64) as usize,
            words_per_occupancy,
            halves: (cells <= 2 * HALF_CELLS).then(|| rank_halves(&sets, tiles, record_len)),
            sets,
            records: records.into(),
            record_len,
            neighbors: shape
                .cells()
                .map(|cell| mask(shape.neighbors(cell).map(|(_, next)| next)))
                .collect(),
            dark_cells: mask(
                shape.cells().filter(|&cell| (shape.point(cell).x + shape.point(cell).y) % 2 == 1),
            ),
        })
    }

    /// The bytes that the layout itself takes.
    pub(super) fn size(&self) -> usize {
        self.records.as_slice().len()
    }

    pub(super) fn table_size(&self) -> usize {
        self.orders.count().saturating_mul(8 * self.words_per_order)
    }

    #[inline(always)]
    pub(super) fn record(&self, cells: u64) -> Record {
        let Some(halves) = &self.halves else { return self.record_of_large_set(cells) };
        let half = |bits: u64| bits as usize % (1 << HALF_CELLS);
        Record(halves[0][half(cells)] + halves[1][half(cells >> HALF_CELLS)])
    }

    #[cold]
    fn record_of_large_set(&self, cells: u64) -> Record {
        Record((self.sets.rank(ones(cells)) * self.record_len as u64) as u32)
    }

    /// Starts fetching a set's record.
    #[inline(always)]
    pub(super) fn request(&self, cells: u64) -> Record {
        let record = self.record(cells);
        prefetch(self.records.as_slice(), record.0 as usize);
        record
    }

    #[inline(always)]
    pub(super) fn occupancy(&self, cells: u64, blank: usize) -> usize {
        self.occupancy_in(self.record(cells), blank)
    }

    #[inline(always)]
    pub(super) fn occupancy_in(&self, Record(record): Record, blank: usize) -> usize {
        let bytes = &self.records.as_slice()
            [record as usize..record as usize + FIRST_OCCUPANCY_BYTES + blank / 2 + 1];
        let zone = bytes[FIRST_OCCUPANCY_BYTES + blank / 2] >> (blank % 2 * 4) & 15;
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as usize + usize::from(zone)
    }

    /// The number of the bit that stands for an order on an occupancy.
    #[inline(always)]
    pub(super) fn entry(&self, occupancy: usize, order: Order) -> u64 {
        u64::from(order) * self.words_per_order as u64 * 64 + occupancy as u64
    }

    /// The cells of the zone that `blank` is in.
    pub(super) fn zone(&self, cells: u64, blank: usize) -> u64 {
        let record = self.record(cells);
        let is_with_blank =
            |&cell: &usize| self.occupancy_in(record, cell) == self.occupancy_in(record, blank);
        (0..self.shape.cell_count()).filter(is_with_blank).fold(0, |mask, cell| mask | 1 << cell)
            & !cells
    }

    /// Each occupancy in order, as its set of cells and its zone.
    pub(super) fn occupancies(&self) -> impl Iterator<Item = (u64, u64)> {
        all_sets(self.orders.len).take(self.sets.count() as usize).flat_map(move |cells| {
            let mut free = !cells & u64::MAX >> (64 - self.shape.cell_count());
            std::iter::from_fn(move || {
                let zone = self.zone(cells, ones(free).next()?);
                free &= !zone;
                Some((cells, zone))
            })
        })
    }

    /// The counted moves out of an occupancy: those that take the blank out of its zone.
    pub(super) fn moves(&self, cells: u64, zone: u64) -> impl Iterator<Item = Move> {
        let movable = if self.counted == Counted::OwnMoves {
            cells
        } else {
            !zone & self.neighbors[zone.trailing_zeros() as usize]
        };
        ones(movable).flat_map(move |from| {
            ones(self.neighbors[from] & zone).map(move |to| Move::new(cells, from, to))
        })
    }

    /// Either 0 or 1, and the other after every counted move.
    pub(super) fn parity(&self, cells: u64, zone: u64) -> usize {
        let movers = if self.counted == Counted::OwnMoves { cells } else { zone };
        (movers & self.dark_cells).count_ones() as usize % 2
    }
}

/// The masks with `len` bits set, in rising order, without end.
fn all_sets(len: usize) -> impl Iterator<Item = u64> {
    std::iter::successors(Some((1_u64 << len) - 1), |&set| {
        let carried = set.checked_add(set & set.wrapping_neg())?;
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    })
}

/// Writes the zone of each free cell, and counts the zones; `None` if there are too many.
fn number_zones(
    set: u64,
    counted: Counted,
    zones: &mut [u8],
    floor: &Floor,
    fill: &mut FloodFill,
) -> Option<u8> {
    let mut open = !set & u64::MAX >> (64 - floor.shape().cell_count());
    for zone in 0..MOST_ZONES {
        let first = Cell::new(open.trailing_zeros());
        let is_open = |cell: Cell| counted == Counted::OwnMoves && open >> cell.index() & 1 == 1;
        fill.run(floor, [first], |cell| cell == first || is_open(cell));
        for cell in fill.cells().iter().map(|cell| cell.index()) {
            zones[cell / 2] |= zone << (cell % 2 * 4);
            open ^= 1 << cell;
        }
        if open == 0 {
            return Some(zone + 1);
        }
    }
    None
}

fn rank_halves(sets: &Combinations, len: usize, record_len: usize) -> Arc<Halves> {
    let mut halves = Box::new([[0; 1 << HALF_CELLS]; 2]);
    for bits in 0..1_u64 << HALF_CELLS {
        let Some(others) = len.checked_sub(bits.count_ones() as usize) else { continue };
        // The lowest cells add nothing to a rank, so they can stand in for the low half.
        let sets_of_halves = [bits, bits << HALF_CELLS | ((1 << others) - 1)];
        for (half, set) in halves.iter_mut().zip(sets_of_halves) {
            half[bits as usize] = (sets.rank(ones(set)) * record_len as u64) as u32;
        }
    }
    halves.into()
}
