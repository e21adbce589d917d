//! What all the phases of one run share.

use std::sync::{Arc, OnceLock};

use crate::Setup;
use crate::board::{Board, Distances, Way};
use crate::deadlock::Detector;

/// A board with its distances over the whole floor, which are found once. Clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Ground<const W: usize> {
    pub(crate) board: Board<W>,
    /// By way.
    open_floors: Arc<[OnceLock<Arc<Distances<W>>>; 2]>,
}

impl<const W: usize> Ground<W> {
    pub(crate) fn new(board: Board<W>) -> Self {
        Self { board, open_floors: Arc::default() }
    }

    pub(crate) fn open_floor(&self, way: Way) -> &Arc<Distances<W>> {
        let find = || Arc::new(Distances::new(&self.board.facing(way), self.board.grid.floor));
        self.open_floors[way.index()].get_or_init(find)
    }

    /// Deadlock tests that have learnt nothing yet.
    pub(crate) fn detector(&self, way: Way, setup: Setup) -> Detector<W> {
        Detector::new(&self.board.facing(way), Arc::clone(self.open_floor(way)), setup)
    }
}
