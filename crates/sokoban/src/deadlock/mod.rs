//! Proofs that a position cannot be solved, cheapest first.

mod learnt;
mod report;
mod subsets;
mod supply;

use std::sync::Arc;

pub use report::{Deadlock, DeadlockKind, Deadlocks, NotAPosition};
use subsets::Subsets;
use supply::Supply;

use crate::board::{Bits, Board, Distances, Position, Shoves, Square, View};
use crate::cache::Cache;
use crate::pi_corral::Boxes;
use crate::{Setup, Technique};

/// The deadlock tests of one board, with what they have learnt about it.
#[derive(Debug)]
pub(crate) struct Detector<const W: usize> {
    pub(crate) board: Board<W>,
    pub(crate) setup: Setup,
    /// The distances over the whole floor.
    pub(crate) open_floor: Arc<Distances<W>>,
    /// The distances over what frozen boxes leave of it.
    walled: Cache<Bits<W>, Arc<Distances<W>>>,
    supply: Supply<W>,
    subsets: Subsets<W>,
}

impl<const W: usize> Detector<W> {
    pub(crate) fn new(board: &Board<W>, open_floor: Arc<Distances<W>>, setup: Setup) -> Self {
        let board = Board { live: open_floor.live, ..*board };
        Self {
            board,
            setup,
            open_floor,
            walled: Cache::new(setup.allowance),
            supply: Supply::new(),
            subsets: Subsets::new(&board, setup),
        }
    }

    /// The shoves that a search must try, unless it counts moves.
    #[inline]
    pub(crate) fn shoves(&self, view: &View<W>, boxes: Boxes) -> Shoves<W> {
        match self.setup.has(Technique::PiCorrals) {
            true => self.board.urgent_shoves(view, boxes),
            false => self.board.shoves(view),
        }
    }

    /// Whether a box that has just come to `moved` makes a freeze or completes a learnt set. This
    /// holds for any part of a position's boxes too.
    #[inline]
    pub(crate) fn is_plainly_dead(&self, position: &Position<W>, moved: Square) -> bool {
        (self.setup.has(Technique::Freezes) && self.board.has_freeze(position.boxes))
            || self.subsets.learnt.find_at(moved, position.boxes, position.robot).is_some()
    }

    /// Whether the boxes round a closed area next to `moved` are dead. This holds for any part of a
    /// position's boxes too.
    #[inline]
    pub(crate) fn has_dead_corral(&mut self, view: &View<W>, moved: Option<Square>) -> bool {
        let grid = &self.board.grid;
        let near = moved.map_or(grid.floor, |square| grid.ring(grid.around(Bits::of(square))));
        self.setup.has(Technique::Corrals) && self.subsets.find_corral(view, near).is_some()
    }

    /// Whether the boxes near `moved` can never all get clear of each other.
    pub(crate) fn has_dead_tangle(&mut self, view: &View<W>, moved: Square) -> bool {
        self.setup.has(Technique::Tangles)
            && self.subsets.find_tangle(view, Bits::of(moved)).is_some()
    }

    pub(crate) fn has_learnt_set(&self, view: &View<W>) -> bool {
        self.subsets.learnt.find(view.boxes, view.robot()).is_some()
    }

    /// Every test but for tangles, on a whole position. Corrals are looked for only near `moved`,
    /// if it is given.
    pub(crate) fn is_dead(&mut self, view: &View<W>, moved: Option<Square>) -> bool {
        let Some(distances) = self.distances(view) else { return true };
        self.has_learnt_set(view)
            || self.supply.surplus(&distances, view.boxes, view.robot()).is_some()
            || self.has_dead_corral(view, moved)
    }

    /// The distances with frozen boxes as walls; `None` if one of those is not on a goal.
    pub(crate) fn distances(&mut self, view: &View<W>) -> Option<Arc<Distances<W>>> {
        let frozen = self.board.frozen(view.boxes);
        if self.setup.has(Technique::Freezes) && !frozen.is_within(self.board.goals) {
            return None;
        }
        if frozen.is_empty() || !self.setup.has(Technique::FrozenWalls) {
            return Some(Arc::clone(&self.open_floor));
        }
        let floor = self.board.keeping(view, frozen).reach;
        if let Some(known) = self.walled.get(&floor) {
            return Some(Arc::clone(known));
        }
        let distances = Arc::new(Distances::new(&self.board, floor));
        self.walled.insert_owning(floor, Arc::clone(&distances), distances.bytes());
        Some(distances)
    }
}
