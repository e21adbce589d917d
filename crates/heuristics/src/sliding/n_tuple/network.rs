//! The network as a heuristic.

use puzzlekit_grid::Cell;
use puzzlekit_search::{Cost, Guarantee, Heuristic, MemoPolicy, Piece, Placement, Shift};
use smallvec::SmallVec;

use super::NTupleWeights;
use super::layout::{Arrangement, Layout, length, vector};
use super::tuples::{self, Class, View};
use crate::TileGoal;
use crate::sliding::movement::slides;

/// A guide for [`Beam`](puzzlekit_search::Beam) on boards of any size: an n-tuple network, after Simon
/// Lucas. It adds up fitted weights for each tile, for each two and each four that stand together, and
/// for each two and four whose homes are together, by the ways that they have to go.
///
/// It only ranks boards. Its estimates are not in moves, but some tens of times as large, and prove nothing.
///
/// ```
/// use puzzlekit_heuristics::{NTupleNetwork, NTupleWeights, TileGoal};
/// use puzzlekit_search::{Beam, Budget, Rng, Search};
/// use puzzlekit_tiles::{Board, NamedGoal, SlidingTiles};
///
/// let goal = NamedGoal::Last.board("6x6".parse()?);
/// let puzzle = SlidingTiles::new(&goal);
/// let guide = NTupleNetwork::new(&TileGoal::from_puzzle(&puzzle)?, &NTupleWeights::single_tile());
///
/// let start = puzzle.state(&Board::scramble(&goal, &mut Rng::new("six", 0)))?;
/// let report = Beam::new(&puzzle, &guide, 100).with_hash_compaction().solve(&start, &Budget::unlimited());
/// assert!(report.into_solution()?.actions.len() < 240);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NTupleNetwork {
    pub(super) layout: Layout,
    weights: NTupleWeights,
    /// By cell.
    cells: Vec<CellEntry>,
    /// By label.
    tiles: Vec<TileEntry>,
    /// By a tile's key less that of its cell.
    displacements: Vec<Displacement>,
    /// The sum of the goal, from which scores count.
    origin: i64,
}

#[derive(Clone, Copy, Debug)]
struct CellEntry {
    place: u32,
    key: u32,
    weight_of_blank: i32,
}

#[derive(Clone, Copy, Debug, Default)]
struct TileEntry {
    dual_place: u32,
    key: u32,
    /// By its distance from home, as far as that is told apart.
    reach: [i16; 8],
}

#[derive(Clone, Copy, Debug)]
struct Displacement {
    weight: i32,
    class: Class,
    distance: u8,
}

/// What [`NTupleNetwork`] keeps of a board.
#[derive(Debug, PartialEq, Eq)]
pub struct NTupleMemo {
    grids: Vec<Class>,
    blank: Cell,
    score: i64,
}

impl Clone for NTupleMemo {
    fn clone(&self) -> Self {
        Self { grids: self.grids.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.grids.clone_from(&source.grids);
        (self.blank, self.score) = (source.blank, source.score);
    }
}

/// What a tile weighs for being `distance` from home, before any fit. It grows faster than the distance,
/// so that far tiles come first and all arrive at about the same time.
fn prior(distance: usize) -> i64 {
    (625 * (distance as u64).pow(3)).isqrt() as i64
}

/// Only the goal has an estimate of zero, though others may score less.
#[inline]
fn estimate_of(score: i64) -> Cost {
    Cost::new(if score < 0 { 1 } else { score as u64 })
}

impl NTupleNetwork {
    /// The network with `weights`, aimed at `goal`. It takes no notice of what tiles cost.
    pub fn new(goal: &TileGoal, weights: &NTupleWeights) -> Self {
        let (layout, shape) = (Layout::new(goal), goal.shape);
        let [columns, rows] = [shape.width(), shape.height()].map(|side| side as i32 - 1);
        let key = |[x, y]: [i32; 2]| (y * (2 * columns + 1) + x) as u32;
        let cells = shape.cells().map(|cell| CellEntry {
            place: layout.place(View::Primal, cell) as u32,
            key: key(vector(shape, cell)),
            weight_of_blank: weights.get(tuples::of_blank(layout.reach(cell))) as i32,
        });
        let mut tiles = vec![TileEntry::default(); goal.label_count()];
        for (tile, home) in goal.tiles().map(|tile| (tile, goal.home(tile))) {
            let reach =
                |distance| weights.get(tuples::of_reach(layout.reach(home), distance)) as i16;
            tiles[tile.index()] = TileEntry {
                dual_place: layout.place(View::Dual, home) as u32,
                key: key(vector(shape, home)) + key([columns, rows]),
                reach: std::array::from_fn(reach),
            };
        }
        let ways = (-rows..=rows).flat_map(|y| (-columns..=columns).map(move |x| [x, y]));
        let displacements = ways.map(|way| Displacement {
            weight: (prior(length(way)) + weights.get(tuples::of_tile(way))) as i32,
            class: Class::of(way),
            distance: length(way).min(7) as u8,
        });
        let (cells, displacements) = (cells.collect(), displacements.collect());
        let mut network =
            Self { layout, weights: weights.clone(), cells, tiles, displacements, origin: 0 };
        network.origin = network.score(&network.layout.solved());
        network
    }

    pub(super) fn score(&self, board: &Arrangement) -> i64 {
        let distances =
            board.tiles.iter().map(|&(tile, cell)| length(self.layout.displacement(tile, cell)));
        let mut score = distances.map(prior).sum::<i64>() - self.origin;
        self.layout.features(board, |feature| score += self.weights.get(feature));
        score
    }

    /// The class of `tile` on `cell`, and what it weighs there by itself.
    #[inline(always)]
    fn single(&self, tile: Piece, cell: Cell) -> (Class, i32) {
        let tile = &self.tiles[tile.index()];
        let way = self.displacements[(tile.key - self.cells[cell.index()].key) as usize];
        (way.class, way.weight + i32::from(tile.reach[usize::from(way.distance % 8)]))
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> usize {
        self.cells[cell.index()].place as usize
    }

    #[inline(always)]
    fn dual_place(&self, tile: Piece) -> usize {
        self.tiles[tile.index()].dual_place as usize
    }

    #[inline(always)]
    fn blank_change(&self, from: Cell, to: Cell) -> i32 {
        self.cells[to.index()].weight_of_blank - self.cells[from.index()].weight_of_blank
    }

    /// What a tile's step into the blank beside it does to the score.
    #[inline(always)]
    fn change(&self, grids: &[Class], Shift { piece, from, to }: Shift<Cell>) -> i32 {
        let [(old, old_weight), (new, new_weight)] =
            [self.single(piece, from), self.single(piece, to)];
        let (left, entered) = (self.place(from), self.place(to));
        let mut ahead = self.layout.neighbors(grids, entered);
        // The grid still has the tile on the cell that it leaves.
        ahead[usize::from(left < entered) + 2 * usize::from(left.abs_diff(entered) > 1)] =
            Class::BLANK;
        let [arrival] = self.weights.around(View::Primal, [new], ahead);
        let [departure] =
            self.weights.around(View::Primal, [old], self.layout.neighbors(grids, left));
        let at_home = self.layout.neighbors(grids, self.dual_place(piece));
        let [before, after] = self.weights.around(View::Dual, [old, new], at_home);
        (new_weight + arrival + after) - (old_weight + departure + before)
            + self.blank_change(to, from)
    }

    /// Plays any action on `grids`: lifts its tiles, and puts them down again. Gives the change of the
    /// score, if that is `WANTED`.
    #[inline(always)]
    fn play<const WANTED: bool, D: Placement<Cell = Cell>>(
        &self,
        (domain, parent, action): (&D, &D::State, D::Action),
        grids: &mut [Class],
        blank: &mut Cell,
    ) -> i64 {
        let (mut change, old_blank) = (0, *blank);
        let mut set = |view, place: usize, new, weight: i32| {
            let old = std::mem::replace(&mut grids[place], new);
            if WANTED {
                let [before, after] =
                    self.weights.around(view, [old, new], self.layout.neighbors(grids, place));
                change += i64::from(weight + after - before);
            }
        };
        for Shift { piece, from, .. } in domain.shifts(parent, action) {
            set(View::Primal, self.place(from), Class::BLANK, -self.single(piece, from).1);
        }
        for Shift { piece, from, to } in domain.shifts(parent, action) {
            let (class, weight) = self.single(piece, to);
            set(View::Primal, self.place(to), class, weight);
            set(View::Dual, self.dual_place(piece), class, 0);
            // Every cell but the old and the new blank's is both left and entered.
            *blank = Cell::new(blank.get() ^ from.get() ^ to.get());
        }
        change + i64::from(self.blank_change(old_blank, *blank))
    }
}

impl<D: Placement<Cell = Cell>> Heuristic<D> for NTupleNetwork {
    type Memo = NTupleMemo;

    fn init(&self, domain: &D, state: &D::State) -> NTupleMemo {
        let board = self.layout.board_in(domain, state);
        NTupleMemo {
            grids: self.layout.grids(&board.tiles),
            blank: board.blank,
            score: self.score(&board),
        }
    }

    #[inline]
    fn value(&self, memo: &NTupleMemo) -> Cost {
        estimate_of(memo.score)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Safe
    }

    #[inline]
    fn update(
        &self,
        domain: &D,
        memo: &mut NTupleMemo,
        parent: &D::State,
        action: D::Action,
        _: &D::State,
    ) {
        memo.score +=
            self.play::<true, D>((domain, parent, action), &mut memo.grids, &mut memo.blank);
    }

    #[inline]
    fn preview(
        &self,
        domain: &D,
        memo: &NTupleMemo,
        parent: &D::State,
        action: D::Action,
    ) -> Option<Cost> {
        let change = if slides::<D>() {
            self.change(&memo.grids, domain.shifts(parent, action).next()?).into()
        } else {
            let mut grids = SmallVec::<[Class; 512]>::from_slice(&memo.grids);
            self.play::<true, D>((domain, parent, action), &mut grids, &mut { memo.blank })
        };
        Some(estimate_of(memo.score + change))
    }

    #[inline]
    fn update_previewed(
        &self,
        domain: &D,
        memo: &mut NTupleMemo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
        estimate: Cost,
    ) {
        if estimate == estimate_of(-1) {
            return self.update(domain, memo, parent, action, child);
        }
        self.play::<false, D>((domain, parent, action), &mut memo.grids, &mut memo.blank);
        memo.score = estimate.get() as i64;
    }

    fn memo_policy(&self) -> MemoPolicy {
        MemoPolicy::Store { heap_bytes: self.layout.bytes() }
    }
}
