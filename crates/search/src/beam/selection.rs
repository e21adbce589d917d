//! Taking the best children of a layer without sorting them.

use crate::{Cost, Meter, StopReason};

/// A child's standing; the least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Standing(u128);

impl Standing {
    /// Of equal ranks the lower estimate is better, then a child that is on its way down from its
    /// parent's estimate, and then the later one.
    #[inline]
    pub(super) fn new(rank: u64, [estimate, parents]: [Cost; 2], index: usize) -> Self {
        let not_descending = u64::from(estimate >= parents);
        let tie = estimate.get().min((1 << 31) - 1) << 1 | not_descending;
        Self(u128::from(rank) << 64 | u128::from(tie << 32 | u64::from(!(index as u32))))
    }

    #[inline]
    fn index(self) -> u32 {
        !(self.0 as u32)
    }
}

/// The children that have not been taken yet.
#[derive(Default)]
pub(super) struct Selection {
    standings: Vec<Standing>,
    taken: usize,
    /// None of those before this place is worse than any after it.
    split: usize,
    /// By index: whether it has been taken.
    is_taken: Vec<bool>,
    /// The indices of those that were taken last.
    last: Vec<u32>,
}

impl Selection {
    pub(super) fn reset(
        &mut self,
        standings: impl Iterator<Item = Standing>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        self.standings.clear();
        (self.taken, self.split) = (0, 0);
        for standing in standings {
            meter.push(&mut self.standings, standing)?;
        }
        self.is_taken.clear();
        self.is_taken.resize(self.standings.len(), false);
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.taken == self.standings.len()
    }

    /// Takes the best `count`, and gives their indices in rising order, in which their parents are
    /// read from memory the fastest.
    pub(super) fn take(&mut self, count: usize) -> &[u32] {
        let (start, len) = (self.taken, self.standings.len());
        self.taken = len.min(start + count);
        if self.split < self.taken {
            // A few more will be asked for, in place of duplicates.
            self.split = len.min(self.taken + count / 4 + 8);
            move_best_to_front(&mut self.standings[start..], self.split - start);
        }
        move_best_to_front(&mut self.standings[start..self.split], count);
        let taken = self.standings[start..self.taken].iter().map(|standing| standing.index());
        taken.clone().for_each(|index| self.is_taken[index as usize] = true);
        self.last.clear();
        if start == 0 {
            // Most are taken at first, and a scan is then faster than a sort.
            self.last.resize(self.taken + 1, 0);
            let mut found = 0;
            for (index, &is_taken) in (0..).zip(&self.is_taken) {
                self.last[found] = index;
                found += usize::from(is_taken);
            }
            self.last.pop();
        } else {
            self.last.extend(taken);
            self.last.sort_unstable();
        }
        &self.last
    }

    /// By index, whether each has been taken.
    pub(super) fn are_taken(&self) -> &[bool] {
        &self.is_taken
    }
}

fn move_best_to_front(standings: &mut [Standing], count: usize) {
    if count < standings.len() {
        standings.select_nth_unstable(count);
    }
}
