//! How new a move is to a search, after the width-based planners of Lipovetzky and Geffner.

use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{Meter, StateStore, StopReason};

use crate::board::MacroMove;

/// For each class of positions and each way for a move to end, the squares on which boxes have stood then.
#[derive(Debug, Default)]
pub(super) struct NoveltyTable<const W: usize> {
    endings: StateStore<u64>,
    /// By the id of the ending.
    seen: Vec<Bitboard<W>>,
}

#[inline]
fn ending(class: u16, action: MacroMove) -> u64 {
    u64::from(class) << 32 | (action.to.index() << 16 | action.robot.index()) as u64
}

impl<const W: usize> NoveltyTable<W> {
    /// Zero if no move has ended as `action` does, one if none has with all of `boxes`, and otherwise two.
    #[inline]
    pub(super) fn staleness(&self, class: u16, action: MacroMove, boxes: Bitboard<W>) -> u16 {
        let known = self.endings.find(&ending(class, action));
        known.map_or(0, |id| 1 + u16::from(boxes.is_within(self.seen[id.index()])))
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        class: u16,
        action: MacroMove,
        boxes: Bitboard<W>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let id = self.endings.insert(&ending(class, action), 0, meter)?.id();
        match self.seen.get_mut(id.index()) {
            Some(seen) => *seen |= boxes,
            None => meter.push(&mut self.seen, boxes)?,
        }
        Ok(())
    }
}
