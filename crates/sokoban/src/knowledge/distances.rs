//! The distances of a lone box, in squares and bitboards.

use std::sync::OnceLock;

use puzzlekit_blocks::single_box::{BoxMoves, LoneBox, LoneBoxDistances, SidedCell};
use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_grid::{Cell, Floor};

use crate::board::Mode;

/// As many distances as a processor takes at once.
pub(crate) type Lanes = [i16; LANES];
pub(crate) const LANES: usize = 8;

/// The steps from every square and side to every goal, on a part of the floor. A box outside that
/// part cannot move.
#[derive(Debug)]
pub(crate) struct Distances<const W: usize> {
    table: LoneBoxDistances,
    narrow: OnceLock<Vec<Lanes>>,
    /// The squares on which the robot's side matters.
    pub(crate) cuts: Bitboard<W>,
    /// By goal, the squares from which a box may get there.
    pub(crate) feeders: Vec<Bitboard<W>>,
    pub(crate) live: Bitboard<W>,
}

fn cell(square: Square) -> Cell {
    Cell::new(square.index() as u32)
}

/// The cells of `floor` are numbered as the squares are.
fn lone_box<const W: usize>(floor: &Floor, open: Bitboard<W>, mode: Mode) -> LoneBox {
    let moves = if mode == Mode::Push { BoxMoves::Push } else { BoxMoves::Pull };
    LoneBox::new(floor, |cell| open.contains(Square::new(cell.index())), moves)
}

impl<const W: usize> Distances<W> {
    pub(super) fn new(floor: &Floor, open: Bitboard<W>, mode: Mode, goals: Bitboard<W>) -> Self {
        let goals: Vec<_> = goals.into_iter().map(cell).collect();
        let table = lone_box(floor, open, mode).distances(&goals, None);
        let (mut feeders, mut seen, mut cuts) =
            (vec![[0; W]; goals.len()], Bitboard::EMPTY, Bitboard::EMPTY);
        for (cell, row) in table.rows().skip(1) {
            let square = Bitboard::of(Square::new(cell.index()));
            cuts |= seen & square;
            seen |= square;
            for (words, &distance) in feeders.iter_mut().zip(row) {
                words[cell.index() / 64] |=
                    u64::from(distance != LoneBoxDistances::UNREACHABLE) << (cell.index() % 64);
            }
        }
        let feeders: Vec<_> = feeders.into_iter().map(Bitboard::from_words).collect();
        let live = feeders.iter().fold(Bitboard::EMPTY, |live, &squares| live | squares);
        Self { table, narrow: OnceLock::new(), cuts, feeders, live }
    }

    /// What `live` would be, for far less work.
    pub(super) fn live_squares(
        floor: &Floor,
        open: Bitboard<W>,
        mode: Mode,
        goals: Bitboard<W>,
    ) -> Bitboard<W> {
        let graph = lone_box(floor, open, mode);
        graph
            .cells_reaching(goals.into_iter().map(cell))
            .map(|cell| Square::new(cell.index()))
            .collect()
    }

    #[inline]
    pub(crate) fn sided(&self, square: Square, robot: Square) -> SidedCell {
        self.table.sided(cell(square), cell(robot))
    }

    /// The steps to each goal, lowest goal first.
    #[inline]
    pub(crate) fn row(&self, side: SidedCell) -> &[u32] {
        self.table.row(side)
    }

    /// By side.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.table.rows().map(|(_, row)| row)
    }

    /// The same in 16 bits, end to end, each filled up to whole vectors. The greatest number stands for no way.
    #[inline]
    pub(crate) fn narrow_rows(&self) -> &[Lanes] {
        let narrow = |part: &[u32]| {
            std::array::from_fn(|lane| {
                part.get(lane).map_or(i16::MAX, |&steps| steps.min(i16::MAX as u32) as i16)
            })
        };
        self.narrow
            .get_or_init(|| self.rows().flat_map(|row| row.chunks(LANES)).map(narrow).collect())
    }

    /// With room for the narrow rows.
    pub(crate) fn heap_bytes(&self) -> usize {
        self.table.heap_bytes() * 3 / 2 + size_of_val(&self.feeders[..])
    }
}
