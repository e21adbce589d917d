//! Many short lists in one long one, so that the budget knows their memory and they go at once.

use std::ops::Index;

use puzzlekit_search::{Meter, StopReason};

pub(super) struct Lists<T> {
    items: Vec<T>,
    /// Where each list ends in `items`.
    ends: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T> Lists<T> {
    /// The number of lists that are closed.
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Adds `item` to the list that is still open.
    pub(super) fn push(&mut self, item: T, meter: &mut Meter) -> Result<(), StopReason> {
        meter.push(&mut self.items, item)
    }

    /// Closes that list, and opens the next.
    pub(super) fn close(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        meter.push(&mut self.ends, self.items.len())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| &self[index])
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, index: usize) -> &[T] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start..self.ends[index]]
    }
}
