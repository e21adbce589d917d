//! One group of tiles, seen in the orientation of its table.
//!
//! Neighbouring entries differ by exactly one, so the table keeps only the second bit of each
//! distance: it tells one more from one less. The first distance is found by walking downhill.

use puzzlekit_grid::{Cell, Symmetry};
use puzzlekit_search::{Piece, Shift};

use super::layout::{Counted, MOST_CELLS, Move, Record, mask};
use super::order::Order;
use super::pattern::Pattern;
use crate::TileGoal;
use crate::sliding::Reason;
use crate::table::{Table, prefetch};

/// A walk downhill that is longer than any distance in a table has started from an entry that the
/// goal cannot reach.
const LONGEST_WALK: i16 = 1 << 12;

/// A group's part of a node's memo.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lookup {
    cells: u64,
    order: Order,
    /// In the table's orientation. It may have left that cell since, but not its zone.
    blank: u8,
    pub(super) distance: i16,
}

impl Lookup {
    /// The last stage of a move: reads the new entry, and gives the change in the distance.
    #[inline(always)]
    pub(super) fn finish(&mut self, bit: Bit<'_>) -> i16 {
        let change = 1 - 2 * ((self.distance + 1) >> 1 & 1 ^ bit.get());
        self.distance += change;
        change
    }
}

/// An entry of a table.
#[derive(Clone, Copy)]
pub(super) struct Bit<'a> {
    byte: &'a u8,
    place: u8,
}

impl Bit<'_> {
    /// Stands in until the entry is known.
    pub(super) const UNKNOWN: Self = Self { byte: &0, place: 0 };
    #[inline(always)]
    pub(super) fn prefetch(self) {
        prefetch(std::slice::from_ref(self.byte), 0);
    }

    #[inline(always)]
    fn get(self) -> i16 {
        (u32::from(*self.byte) >> self.place & 1) as i16
    }
}

#[derive(Clone, Debug)]
pub(super) struct PatternView {
    pattern: Pattern,
    pub(super) table: Table,
    /// Where each cell of the board is in the table's orientation.
    cell_map: [u8; MOST_CELLS],
    /// In the order of their homes in that orientation.
    pub(super) tiles: Vec<Piece>,
}

impl PatternView {
    pub(super) fn new(
        goal: &TileGoal,
        homes: &[Cell],
        symmetry: Symmetry,
        pattern: Pattern,
        table: Table,
    ) -> Self {
        let mut cell_map = [0; MOST_CELLS];
        goal.shape
            .cells()
            .for_each(|cell| cell_map[cell.index()] = symmetry.cell(cell).get() as u8);
        let mut homes = homes.to_vec();
        homes.sort_by_key(|&home| symmetry.cell(home));
        Self {
            pattern,
            table,
            cell_map,
            tiles: homes.iter().filter_map(|&home| goal.resident(home)).collect(),
        }
    }

    /// Whether a move of `tile` changes the distance.
    pub(super) fn counts(&self, tile: Piece) -> bool {
        self.pattern.layout.counted == Counted::AllMoves || self.tiles.contains(&tile)
    }

    #[inline(always)]
    fn turned(&self, cell: Cell) -> usize {
        usize::from(self.cell_map[cell.index() % MOST_CELLS]) % MOST_CELLS
    }

    /// What its distance stands for.
    pub(super) fn reason(&self) -> Reason {
        let mut tiles = self.tiles.clone();
        tiles.sort_unstable();
        match self.pattern.layout.counted {
            Counted::OwnMoves => Reason::Pattern(tiles),
            Counted::AllMoves => Reason::Fringe(tiles),
        }
    }

    /// The lookup where each tile is on `cells[label]`; `None` if the goal cannot be reached.
    pub(super) fn read(&self, cells: &[Cell], blank: Cell) -> Option<Lookup> {
        let lookup = self.find(cells, blank);
        Some(Lookup { distance: self.walk_downhill(lookup)?, ..lookup })
    }

    /// The same without its distance.
    pub(super) fn find(&self, cells: &[Cell], blank: Cell) -> Lookup {
        let layout = &self.pattern.layout;
        let cell_of =
            |index: usize| Cell::new(self.turned(cells[self.tiles[index].index()]) as u32);
        let mut by_cell: Vec<usize> = (0..self.tiles.len()).collect();
        by_cell.sort_unstable_by_key(|&index| cell_of(index));
        let cells = mask(by_cell.iter().map(|&index| cell_of(index)));
        let (order, blank) = (layout.orders.rank(by_cell), self.turned(blank));
        Lookup { cells, order, blank: blank as u8, distance: 0 }
    }

    fn walk_downhill(&self, mut at: Lookup) -> Option<i16> {
        let Pattern { layout, cells: homes, blank: last_blank, .. } = &self.pattern;
        let goal = layout.entry(layout.occupancy(*homes, *last_blank), 0);
        let zone = |at: &Lookup| layout.zone(at.cells, at.blank.into());
        let goal_parity = layout.parity(*homes, layout.zone(*homes, *last_blank));
        // Only the distance modulo four is known here, and that is all that a step needs.
        at.distance =
            2 * self.bit(&at).get() + (layout.parity(at.cells, zone(&at)) ^ goal_parity) as i16;
        for steps in 0..LONGEST_WALK {
            if self.entry(&at) == goal {
                return Some(steps);
            }
            at = layout.moves(at.cells, zone(&at)).find_map(|step| {
                let mut next = at;
                self.play(&mut next, step);
                (next.finish(self.bit(&next)) < 0).then_some(next)
            })?;
        }
        None
    }

    /// The first stage of a move: gives the record of the new cells, and starts fetching it.
    #[inline(always)]
    pub(super) fn begin(&self, lookup: &mut Lookup, shift: Shift<Cell>) -> Record {
        self.play(lookup, Move::new(lookup.cells, self.turned(shift.from), self.turned(shift.to)));
        self.pattern.layout.request(lookup.cells)
    }

    /// The second stage: gives the new entry, and starts fetching it.
    #[inline(always)]
    pub(super) fn request(&self, lookup: &Lookup, record: Record) -> Bit<'_> {
        let bit = self.bit_of(self.entry_by(lookup, record));
        bit.prefetch();
        bit
    }

    #[inline(always)]
    fn play(&self, lookup: &mut Lookup, step: Move) {
        lookup.order = self.pattern.layout.orders.moved(lookup.order, step.from_slot, step.to_slot);
        (lookup.cells, lookup.blank) = (step.cells, step.blank as u8);
    }

    /// The number of the lookup's entry in the table.
    #[inline(always)]
    pub(super) fn entry(&self, lookup: &Lookup) -> u64 {
        self.entry_by(lookup, self.pattern.layout.record(lookup.cells))
    }

    #[inline(always)]
    fn entry_by(&self, lookup: &Lookup, record: Record) -> u64 {
        let layout = &self.pattern.layout;
        layout.entry(layout.occupancy_in(record, lookup.blank.into()), lookup.order)
    }

    /// The lookup's entry, which is not read yet.
    #[inline(always)]
    pub(super) fn bit(&self, lookup: &Lookup) -> Bit<'_> {
        self.bit_of(self.entry(lookup))
    }

    #[inline(always)]
    fn bit_of(&self, entry: u64) -> Bit<'_> {
        Bit { byte: &self.table.bytes().as_slice()[(entry / 8) as usize], place: entry as u8 % 8 }
    }
}
