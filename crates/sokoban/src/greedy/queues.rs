//! The moves that a greedy search has yet to play, in its [`Order`].

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use puzzlekit_search::{Meter, StopReason};

use super::config::Order;
use crate::board::MacroMove;

/// Under [`Order::Cells`], positions with more regions than this share a cell.
const MOST_REGIONS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The estimate, and what the move's lack of novelty adds to it.
    pub(super) priority: u16,
    pub(super) estimate: u16,
    /// The number of the node that it is played in, with its bits flipped where the newest comes first.
    pub(super) tie: u32,
    pub(super) action: MacroMove,
    /// The class of positions among which it must be new.
    pub(super) class: u16,
    /// Whether the estimate rests on a lower bound for the matching, and may yet rise.
    pub(super) is_optimistic: bool,
}

impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |entry: &Self| u64::from(entry.priority) << 32 | u64::from(entry.tie);
        key(other).cmp(&key(self))
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}

#[derive(Debug)]
pub(super) struct Queues {
    order: Order,
    heaps: Vec<BinaryHeap<Entry>>,
    /// No heap before this one holds anything.
    first: usize,
    /// Where the round of all heaps has got to, and the count of nodes when it got there.
    current: usize,
    arrival: usize,
    /// The nodes that a sweep expands at each depth.
    width: usize,
    /// The least estimate of this sweep, and its depth.
    lowest: (u16, usize),
}

impl Queues {
    pub(super) fn new(order: Order) -> Self {
        let heaps = Vec::new();
        Self { order, heaps, first: 0, current: 0, arrival: 0, width: 2, lowest: (u16::MAX, 0) }
    }

    /// The [`Entry::tie`] of the node with this number, and the other way round.
    #[inline]
    pub(super) fn tie(&self, node: u32) -> u32 {
        if self.order == Order::Oldest { node } else { !node }
    }

    /// The heap for a move at `depth`, which leaves these counts.
    #[inline]
    pub(super) fn heap_for(&self, depth: u32, misplaced: u16, regions: u16) -> usize {
        match self.order {
            Order::Newest | Order::Oldest => 0,
            Order::Cells => {
                usize::from(misplaced) * MOST_REGIONS + usize::from(regions).clamp(1, MOST_REGIONS)
                    - 1
            }
            Order::Sweeps(_) => depth as usize,
        }
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        heap: usize,
        entry: Entry,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        while self.heaps.len() <= heap {
            meter.push(&mut self.heaps, BinaryHeap::new())?;
        }
        self.first = self.first.min(heap);
        meter.push_on_heap(&mut self.heaps[heap], entry)
    }

    /// The next move and its heap, once so many `nodes` have been expanded.
    #[inline]
    pub(super) fn pop(&mut self, nodes: usize) -> Option<(usize, Entry)> {
        self.first = self.filled_from(self.first)?;
        let heap = match self.order {
            Order::Cells if nodes % 2 == 1 => self.next_cell(nodes),
            Order::Sweeps(patience) => self.next_layer(nodes, patience.into()),
            _ => self.first,
        };
        let entry = self.heaps[heap].pop()?;
        Some((heap, entry))
    }

    /// Notes that a move with this `estimate` has been played from `heap`.
    #[inline]
    pub(super) fn note_played(&mut self, heap: usize, estimate: u16) {
        self.lowest = self.lowest.min((estimate, heap));
    }

    #[inline]
    fn filled_from(&self, start: usize) -> Option<usize> {
        (start..self.heaps.len()).find(|&heap| !self.heaps[heap].is_empty())
    }

    fn next_cell(&mut self, nodes: usize) -> usize {
        let start = self.current + usize::from(nodes > self.arrival);
        (self.current, self.arrival) = (self.filled_from(start).unwrap_or(self.first), nodes);
        self.current
    }

    fn next_layer(&mut self, nodes: usize, patience: usize) -> usize {
        if nodes >= self.arrival + self.width || self.heaps[self.current].is_empty() {
            let next = self.filled_from(self.current + 1);
            let next = next.filter(|&depth| depth <= self.lowest.1 + patience);
            if next.is_none() {
                self.width = (self.width + self.width / 2).min(nodes.max(2));
                self.lowest = (u16::MAX, self.first);
            }
            (self.current, self.arrival) = (next.unwrap_or(self.first), nodes);
        }
        self.current
    }
}
