//! The priority queue of the searches that go by cost: a stack for each pair of small keys, and
//! heaps for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::two_level_heap::TwoLevelHeap;
use crate::{Meter, StateId, StopReason};

/// Keys below this have buckets of their own. More would make a search of a few nodes slow to set up.
const BUCKETS: u64 = 1024;
/// The most states that wait in one sorted list, which spares the smallest searches making buckets.
/// Tuned on the proofs of corral deadlocks in Microban I.
const FEW: usize = 32;

/// Lower comes first; `tie` decides between equal values of `rank`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) rank: u64,
    pub(super) tie: u64,
}

/// The states of one rank, by tie. No bucket below `first` holds anything.
#[derive(Debug, Default)]
struct Row {
    buckets: Vec<Vec<StateId>>,
    first: usize,
    large_ties: BinaryHeap<(Reverse<u64>, StateId)>,
}

/// Among equal keys the newest state comes first, which runs straight down a plateau.
#[derive(Debug, Default)]
pub(super) struct BucketQueue {
    /// The states of the buckets until there are any, with the first one last.
    few: Vec<(Key, StateId)>,
    rows: Vec<Row>,
    /// No row below this holds anything.
    first: usize,
    large_ranks: TwoLevelHeap<(Reverse<Key>, StateId)>,
}

impl BucketQueue {
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        key: Key,
        id: StateId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if self.rows.is_empty() {
            self.push_among_few(key, id, meter)
        } else {
            self.file(key, id, meter)
        }
    }

    #[inline(never)]
    fn push_among_few(
        &mut self,
        key: Key,
        id: StateId,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        if self.few.len() < FEW && key.rank.max(key.tie) < BUCKETS {
            let place =
                self.few.iter().rposition(|&(other, _)| other >= key).map_or(0, |at| at + 1);
            meter.push(&mut self.few, (key, id))?;
            self.few[place..].rotate_right(1);
            return Ok(());
        }
        let mut all = std::mem::take(&mut self.few).into_iter().chain([(key, id)]);
        all.try_for_each(|(key, id)| self.file(key, id, meter))
    }

    #[inline(always)]
    fn file(&mut self, key: Key, id: StateId, meter: &mut Meter) -> Result<(), StopReason> {
        if key.rank >= BUCKETS {
            return self.large_ranks.push((Reverse(key), id), meter);
        }
        let rank = key.rank as usize;
        while self.rows.len() <= rank {
            meter.push(&mut self.rows, Row::default())?;
        }
        self.first = self.first.min(rank);
        let row = &mut self.rows[rank];
        if key.tie >= BUCKETS {
            return meter.push_on_heap(&mut row.large_ties, (Reverse(key.tie), id));
        }
        let tie = key.tie as usize;
        while row.buckets.len() <= tie {
            meter.push(&mut row.buckets, Vec::new())?;
        }
        row.first = row.first.min(tie);
        meter.push(&mut row.buckets[tie], id)
    }

    /// The rank of the first state. It also moves on to the bucket that holds it.
    #[inline]
    pub(super) fn least_rank(&mut self) -> Option<u64> {
        while let Some(row) = self.rows.get_mut(self.first) {
            while row.buckets.get(row.first).is_some_and(Vec::is_empty) {
                row.first += 1;
            }
            if row.first < row.buckets.len() || !row.large_ties.is_empty() {
                return Some(self.first as u64);
            }
            self.first += 1;
        }
        let first = self.few.last().map(|(key, _)| key);
        first.or(self.large_ranks.peek().map(|(Reverse(key), _)| key)).map(|key| key.rank)
    }

    /// Takes out the first state.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Key, StateId)> {
        let rank = self.least_rank()?;
        let Some(row) = self.rows.get_mut(self.first) else {
            let large = || self.large_ranks.pop().map(|(Reverse(key), id)| (key, id));
            return self.few.pop().or_else(large);
        };
        let (tie, id) = match row.buckets.get_mut(row.first) {
            Some(bucket) => (row.first as u64, bucket.pop()?),
            None => row.large_ties.pop().map(|(Reverse(tie), id)| (tie, id))?,
        };
        Some((Key { rank, tie }, id))
    }

    pub(super) fn clear(&mut self) {
        self.few.clear();
        self.large_ranks.clear();
        for row in self.rows.iter_mut().skip(self.first) {
            row.buckets.iter_mut().skip(row.first).for_each(Vec::clear);
            row.large_ties.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Rng};

    #[test]
    fn states_come_out_as_from_a_sorted_list() {
        for seed in 0..300 {
            let (mut rng, meter) = (Rng::new("queue", seed), &mut Budget::unlimited().start());
            let (mut queue, mut list) = (BucketQueue::default(), Vec::new());
            let scale = [1, 3, 400, 2_000][rng.below(4)];
            for index in 0..200 {
                if rng.below(100) == 0 {
                    queue.clear();
                    list.clear();
                } else if rng.below(3) == 0 {
                    list.sort_by_key(|&(key, id)| (Reverse(key), id));
                    assert_eq!(queue.least_rank(), list.last().map(|(key, _): &(Key, _)| key.rank));
                    assert_eq!(queue.pop(), list.pop());
                } else {
                    let [rank, tie] = [(); 2].map(|()| scale * rng.below(4) as u64);
                    list.push((Key { rank, tie }, StateId::new(index)));
                    queue.push(Key { rank, tie }, StateId::new(index), meter).unwrap();
                }
            }
        }
    }
}
