//! A priority queue that keeps only its first items in order.
//!
//! Taking from a heap of millions waits for memory at every level. Here the heap stays within the processor's cache, and is filled
//! again from an unordered list of the rest.

use std::collections::BinaryHeap;

use crate::{Meter, StopReason};

/// A heap of up to so many items is left whole.
const SMALL_HEAP: usize = if cfg!(test) { 8 } else { 1 << 14 };
/// The part of the rest that is moved to the heap at a time. Each move reads them all.
const REFILL_DIVISOR: usize = 32;

/// The greatest item comes first.
#[derive(Debug)]
pub(super) struct TwoLevelHeap<T> {
    first: BinaryHeap<T>,
    /// None is above `threshold`, and none of the first is below it.
    rest: Vec<T>,
    threshold: Option<T>,
}

impl<T: Ord> Default for TwoLevelHeap<T> {
    fn default() -> Self {
        Self { first: BinaryHeap::new(), rest: Vec::new(), threshold: None }
    }
}

impl<T: Copy + Ord> TwoLevelHeap<T> {
    #[inline]
    pub(super) fn push(&mut self, item: T, meter: &mut Meter) -> Result<(), StopReason> {
        if self.threshold.is_some_and(|threshold| item < threshold) {
            return meter.push(&mut self.rest, item);
        } else if self.first.len() >= SMALL_HEAP.max(4 * self.rest.len() / REFILL_DIVISOR) {
            self.spill(meter)?;
            return self.push(item, meter);
        }
        meter.push_on_heap(&mut self.first, item)
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Option<&T> {
        if self.first.is_empty() && self.threshold.is_some() {
            self.refill();
        }
        self.first.peek()
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<T> {
        self.peek()?;
        self.first.pop()
    }

    pub(super) fn clear(&mut self) {
        self.first.clear();
        self.rest.clear();
        self.threshold = None;
    }

    /// Moves the lesser half of the heap to the rest.
    #[cold]
    fn spill(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let half = self.first.len() / 2;
        meter.make_room(&mut self.rest, half)?;
        let mut items = std::mem::take(&mut self.first).into_vec();
        self.threshold = Some(*items.select_nth_unstable(half).1);
        self.rest.extend(items.drain(..half));
        self.first = items.into();
        Ok(())
    }

    /// It takes no more than the heap has room for, so that it needs no memory.
    #[cold]
    fn refill(&mut self) {
        let count =
            (self.rest.len() / REFILL_DIVISOR).max(SMALL_HEAP / 2).min(self.first.capacity());
        let kept = self.rest.len().saturating_sub(count);
        self.threshold = (kept > 0).then(|| *self.rest.select_nth_unstable(kept).1);
        self.first.extend(self.rest.drain(kept..));
    }
}
