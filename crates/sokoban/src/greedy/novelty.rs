//! How new a move is to a search, after the width-based planners of Lipovetzky and Geffner.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use puzzlekit_grid::bitboard::{BitFloor, Bitboard};
use puzzlekit_search::{Meter, StateStore, StopReason};

use crate::board::MacroMove;

/// What has stood round each way for a move to end, in each class of positions.
#[derive(Debug, Default)]
pub(super) struct NoveltyTable<const W: usize> {
    endings: StateStore<u64>,
    /// By the id of the ending, the squares on which boxes have stood then.
    seen: Vec<Bitboard<W>>,
    /// By square, the squares within half the radius and within all of it. Empty if there is no radius.
    windows: Vec<[Bitboard<W>; 2]>,
    /// The hashes of the endings, each with the boxes in one of its windows.
    arrangements: StateStore<u64>,
}

#[inline]
fn ending(class: u16, action: MacroMove) -> u64 {
    u64::from(class) << 32 | (action.to.index() << 16 | action.robot.index()) as u64
}

#[inline]
fn arrangement<const W: usize>(ending: u64, window: Bitboard<W>, boxes: Bitboard<W>) -> u64 {
    FixedState::default().hash_one((ending, window - boxes))
}

impl<const W: usize> NoveltyTable<W> {
    pub(super) fn new(grid: &BitFloor<W>, radius: Option<u8>) -> Self {
        let Some(radius) = radius else { return Self::default() };
        let mut windows = vec![[Bitboard::EMPTY; 2]; Bitboard::<W>::SQUARES];
        let widen = |window, _| grid.ring(window) & grid.squares();
        for square in grid.squares() {
            windows[square.index()] = [radius.div_ceil(2), radius]
                .map(|size| (0..size).fold(Bitboard::of(square), widen));
        }
        Self { windows, ..Self::default() }
    }

    /// Zero if no move has ended as `action` does, and one if none has with all of `boxes`. Then one more for each
    /// window in which they have stood just so.
    #[inline]
    pub(super) fn staleness(&self, class: u16, action: MacroMove, boxes: Bitboard<W>) -> u16 {
        let ending = ending(class, action);
        let Some(seen) = self.endings.find(&ending).map(|id| self.seen[id.index()]) else {
            return 0;
        };
        let Some(windows) = self.windows.get(action.to.index()) else {
            return 1 + u16::from(boxes.is_within(seen));
        };
        if !(boxes & windows[1]).is_within(seen) {
            return 1;
        }
        let is_known = |&&window: &&Bitboard<W>| {
            self.arrangements.find(&arrangement(ending, window, boxes)).is_some()
        };
        2 + windows.iter().take_while(is_known).count() as u16
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        class: u16,
        action: MacroMove,
        boxes: Bitboard<W>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let ending = ending(class, action);
        for &window in self.windows.get(action.to.index()).into_iter().flatten() {
            self.arrangements.insert(&arrangement(ending, window, boxes), 0, meter)?;
        }
        let id = self.endings.insert(&ending, 0, meter)?.id();
        match self.seen.get_mut(id.index()) {
            Some(seen) => *seen |= boxes,
            None => meter.push(&mut self.seen, boxes)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU16;

    use puzzlekit_grid::bitboard::Square;
    use puzzlekit_search::Budget;

    use super::*;

    #[test]
    fn with_a_radius_only_the_boxes_nearby_make_a_move_new() {
        let set =
            |squares: &[usize]| squares.iter().copied().map(Square::new).collect::<Bitboard<1>>();
        let row = BitFloor::new(set(&Vec::from_iter(0..20)), 21).unwrap();
        let [from, to] = [9, 10].map(Square::new);
        let action = MacroMove { from, to, robot: from, pushes: NonZeroU16::MIN };
        let staleness = |radius, boxes: &[usize]| {
            let (mut table, meter) =
                (NoveltyTable::new(&row, radius), &mut Budget::unlimited().start());
            for played in [[10, 11, 13], [10, 12, 14]] {
                table.record(0, action, set(&played), meter).unwrap();
            }
            assert_eq!(table.staleness(1, action, set(boxes)), 0);
            table.staleness(0, action, set(boxes))
        };
        let cases: [&[usize]; 4] = [&[7, 10], &[10, 11, 12], &[10, 11, 14], &[10, 11, 13, 19]];
        assert_eq!(cases.map(|boxes| staleness(Some(4), boxes)), [1, 2, 3, 4]);
        assert_eq!(cases.map(|boxes| staleness(None, boxes)), [1, 2, 2, 1]);
    }
}
