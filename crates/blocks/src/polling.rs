//! Passes over a whole board that heed a time limit and cancellation.

use std::ops::ControlFlow;

use puzzlekit_grid::{Cell, FloodFill, Floor};
use puzzlekit_search::{Budget, Meter, StopReason};

/// The cells or boxes between two looks at the meter: well under a millisecond of work.
const STRIDE: usize = 4096;

/// What `work` gives when nothing can stop it.
pub(crate) fn unlimited<T>(work: impl FnOnce(&Meter) -> Result<T, StopReason>) -> T {
    work(&Budget::unlimited().start()).expect("an unlimited budget stops nothing")
}

pub(crate) struct Poll<'a> {
    meter: &'a Meter,
    spent: usize,
}

impl<'a> Poll<'a> {
    pub(crate) fn new(meter: &'a Meter) -> Self {
        Self { meter, spent: 0 }
    }

    /// Counts work on so many cells or boxes.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), StopReason> {
        self.spent += work;
        if self.spent < STRIDE {
            return Ok(());
        }
        self.spent = 0;
        self.meter.check()
    }

    /// Runs `fill` from `start` until it comes to a cell that `is_end`, and gives that cell.
    pub(crate) fn flood(
        &mut self,
        fill: &mut FloodFill,
        floor: &Floor,
        start: Cell,
        is_open: impl FnMut(Cell) -> bool,
        is_end: impl Fn(Cell) -> bool,
    ) -> Result<Option<Cell>, StopReason> {
        let visit = |cell| match self.spend(1) {
            Ok(()) if !is_end(cell) => ControlFlow::Continue(()),
            polled => ControlFlow::Break(polled.map(|()| cell)),
        };
        fill.run_until(floor, [start], is_open, visit).break_value().transpose()
    }
}
