//! Reading the tables of classes.

use std::sync::Arc;

use puzzlekit_grid::{Cell, Symmetry};
use puzzlekit_search::{Cost, Guarantee, Heuristic, Piece, Placement};

use super::arrangements::{Arrangements, MOST_CELLS, MOST_CLASSES};
use super::pattern::{ClassPattern, UNREACHED, keeps_axes, place};
use super::turns;
use crate::sliding::{Axis, Explain, Explanation, Reason, Term, TileGoal};
use crate::table::{Bytes, Table, prefetch};

/// The most look-ups for a board: as many words as one vector register holds.
pub(super) const MOST_VIEWS: usize = 4;
/// A power of two above the highest label.
const LABELS: usize = 2 * MOST_CELLS;

/// For the multi-tile metric, up to 16 cells: the fewest moves if the tiles fell into up to four
/// classes, and those of one class were alike. It is the greatest over some such partitions and their
/// mirror images, and is consistent. A [`TileClassesPlan`](crate::TileClassesPlan) makes it.
///
/// It is strongest, and fastest, on `AlternatingMultiTile`.
///
/// ```
/// use puzzlekit_heuristics::table::TableBuilder;
/// use puzzlekit_heuristics::{Partition, TileClassesPlan, TileGoal};
/// use puzzlekit_search::{Budget, Cost, IdaStar, Search};
/// use puzzlekit_tiles::{AlternatingMultiTile, MultiTile, SlidingTiles};
///
/// let tiles = SlidingTiles::new(&"123/456/780".parse()?);
/// let (goal, budget) = (TileGoal::from_puzzle(&tiles)?, Budget::unlimited());
/// let plan = TileClassesPlan::new(&goal, &[Partition::from_sizes(&goal, &[2, 2, 2, 2])?])?;
/// let heuristic = plan.load(&TableBuilder::new(), &budget)?;
///
/// let puzzle = AlternatingMultiTile::new(MultiTile::new(tiles));
/// let report = IdaStar::new(&puzzle, &heuristic).solve(&puzzle.state(&"012/453/786".parse()?)?, &budget);
/// assert_eq!(report.into_solution()?.cost, Cost::new(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileClasses {
    goal: TileGoal,
    views: Vec<View>,
    /// By axis and cell.
    cells: Arc<[[CellBits; MOST_CELLS]; 2]>,
    table_size: usize,
}

/// A table, as one mirror shows it.
#[derive(Clone, Debug)]
struct View {
    bytes: Bytes,
    orders: Arc<Arrangements>,
    classes: Vec<Vec<Piece>>,
}

/// What a cell means to each view.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct CellBits {
    /// By label: the tile's class, at the cell's place in the word.
    tiles: [[u32; MOST_VIEWS]; LABELS],
    /// The bits of the places before it.
    before: [u32; MOST_VIEWS],
    /// The first entry of its line.
    line_start: [u32; MOST_VIEWS],
}

/// What [`TileClasses`] keeps for a node.
#[derive(Clone, Copy, Debug)]
pub struct TileClassesMemo {
    entries: [u32; MOST_VIEWS],
    estimate: Cost,
}

impl TileClasses {
    pub(super) fn new<'a>(
        goal: &TileGoal,
        views: impl Iterator<Item = (&'a ClassPattern, &'a Table, Symmetry)>,
        table_size: usize,
    ) -> Self {
        let mut cells = [[CellBits::default(); MOST_CELLS]; 2];
        let view =
            |(index, (pattern, table, mirror)): (usize, (&ClassPattern, &Table, Symmetry))| {
                let class = |tile| pattern.classes[mirror.cell(goal.home(tile)).index()];
                for (axis, cells) in Axis::BOTH.into_iter().zip(&mut cells) {
                    let axis = if keeps_axes(mirror) { axis } else { axis.other() };
                    for (cell, bits) in goal.shape.cells().map(|cell| mirror.cell(cell)).zip(cells)
                    {
                        let shift = 2 * place(goal.shape, axis, cell);
                        for tile in goal.tiles() {
                            bits.tiles[tile.index()][index] = u32::from(class(tile)) << shift;
                        }
                        bits.before[index] = (1 << shift) - 1;
                        bits.line_start[index] =
                            (pattern.line(axis, cell) * pattern.orders.count) as u32;
                    }
                }
                let mut classes = vec![Vec::new(); MOST_CLASSES];
                goal.tiles().for_each(|tile| classes[usize::from(class(tile))].push(tile));
                classes.retain(|class| !class.is_empty());
                View { bytes: table.bytes().clone(), orders: Arc::clone(&pattern.orders), classes }
            };
        let views = views.enumerate().map(view).collect();
        Self { goal: goal.clone(), views, cells: Arc::new(cells), table_size }
    }

    /// The bytes of its tables.
    pub fn table_size(&self) -> usize {
        self.table_size
    }

    /// Each view's entry for `state`, if the next move goes along `axis`. It starts to fetch them.
    ///
    /// Reading all cells has no branches, and so is faster than following the tiles that moved.
    #[inline(always)]
    fn entries<D: Placement<Cell = Cell>>(
        &self,
        domain: &D,
        state: &D::State,
        axis: Axis,
    ) -> [u32; MOST_VIEWS] {
        let cells = &self.cells[axis.index()];
        let add = |words: [u32; MOST_VIEWS], cell: usize| {
            let label = domain.piece_at(state, Cell::new(cell as u32)).map_or(0, Piece::index);
            let bits = &cells[cell % MOST_CELLS].tiles[label % LABELS];
            std::array::from_fn(|view| words[view] | bits[view])
        };
        let words = match self.goal.shape.cell_count() {
            // A loop of known length is unrolled.
            MOST_CELLS => (0..MOST_CELLS).fold([0; MOST_VIEWS], add),
            count => (0..count).fold([0; MOST_VIEWS], add),
        };
        let blank = &cells[self.goal.blank_in(domain, state).index() % MOST_CELLS];
        let mut entries = blank.line_start;
        for (index, view) in (0..MOST_VIEWS).zip(&self.views) {
            let (word, before) = (words[index], blank.before[index]);
            entries[index] += view.orders.rank(word & before | word >> 2 & !before);
            prefetch(view.bytes.as_slice(), entries[index] as usize);
        }
        entries
    }

    /// What each view makes of `state`, whose `entries` these are.
    #[inline(always)]
    fn moves<D: Placement<Cell = Cell>>(
        &self,
        domain: &D,
        state: &D::State,
        entries: [u32; MOST_VIEWS],
    ) -> impl Iterator<Item = Cost> {
        self.views.iter().zip(entries).map(move |(view, entry)| {
            match view.bytes.as_slice()[entry as usize] {
                UNREACHED => Cost::INFINITE,
                // The goal shares its entry with the boards that are one move from it.
                1 if self.goal.blank_in(domain, state) == self.goal.blank => Cost::ZERO,
                moves => Cost::new(moves.into()),
            }
        })
    }

    /// The open axis with the least estimate, and its memo.
    fn best_start<D: Placement<Cell = Cell>>(
        &self,
        domain: &D,
        state: &D::State,
    ) -> (Axis, TileClassesMemo) {
        let start = |axis| {
            let entries = self.entries(domain, state, axis);
            let estimate = self.moves(domain, state, entries).max().unwrap_or(Cost::ZERO);
            (axis, TileClassesMemo { entries, estimate })
        };
        let axes = turns::open_axes(&self.goal, domain, state);
        axes[1..].iter().map(|&axis| start(axis)).fold(start(axes[0]), |best, other| {
            std::cmp::min_by_key(best, other, |(_, memo)| memo.estimate)
        })
    }
}

impl<D: Placement<Cell = Cell>> Heuristic<D> for TileClasses {
    type Memo = TileClassesMemo;

    fn init(&self, domain: &D, state: &D::State) -> TileClassesMemo {
        self.best_start(domain, state).1
    }

    #[inline]
    fn value(&self, memo: &TileClassesMemo) -> Cost {
        memo.estimate
    }

    fn guarantee(&self) -> Guarantee {
        turns::guarantee::<D>(Guarantee::Consistent)
    }

    #[inline]
    fn update(
        &self,
        domain: &D,
        memo: &mut TileClassesMemo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
    ) {
        self.begin_update(domain, memo, parent, action, child);
        self.finish_update(domain, memo, parent, action, child, Cost::INFINITE);
    }

    #[inline(always)]
    fn begin_update(
        &self,
        domain: &D,
        memo: &mut TileClassesMemo,
        parent: &D::State,
        _action: D::Action,
        child: &D::State,
    ) {
        if turns::alternates::<D>() {
            let blanks = [self.goal.blank_in(domain, parent), self.goal.blank_in(domain, child)];
            memo.entries = self.entries(domain, child, turns::axis_after(&self.goal, blanks));
        }
    }

    #[inline(always)]
    fn finish_update(
        &self,
        domain: &D,
        memo: &mut TileClassesMemo,
        _parent: &D::State,
        _action: D::Action,
        child: &D::State,
        _limit: Cost,
    ) -> Cost {
        if turns::alternates::<D>() {
            memo.estimate = self.moves(domain, child, memo.entries).fold(Cost::ZERO, Cost::max);
        } else {
            *memo = self.init(domain, child);
        }
        memo.estimate
    }

    fn prefetches(&self) -> bool {
        turns::alternates::<D>()
    }
}

impl<D: Placement<Cell = Cell>> Explain<D> for TileClasses {
    fn explain(&self, domain: &D, state: &D::State) -> Explanation {
        let (first, memo) = self.best_start(domain, state);
        let sum = |(view, cost): (&View, Cost)| {
            vec![Term { cost, reason: Reason::Classes { classes: view.classes.clone(), first } }]
        };
        let sums = self.views.iter().zip(self.moves(domain, state, memo.entries)).map(sum);
        Explanation { sums: sums.collect() }
    }
}
