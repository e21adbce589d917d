//! One iteration, as each of its workers sees it.

use std::hash::Hash;
use std::sync::Mutex;

use super::batched::BatchedDfs;
use super::problem::{Problem, Repeats};
use super::pruner::Pruner;
use super::recursive::{Interruption, RecursiveDfs};
use super::resumable::ResumableDfs;
use super::split::Split;
use super::work_queue::{SubtreeResult, WorkQueue};
use crate::threads::lock;
use crate::{Budget, Cost, Domain, Heuristic, Observer, Solution, StopReason, Visit};

/// How many nodes a recursive search expands between two looks for cancellation.
const RECURSION_STRIDE: u64 = 128;

pub(super) struct Iteration<'a, D: Domain, H: Heuristic<D>, P: Pruner<D>> {
    pub(super) search: &'a Problem<'a, D, H, P>,
    pub(super) split: &'a Split<D, H, P>,
    pub(super) bound: Cost,
    /// What was left when the iteration began.
    pub(super) budget: Budget,
    /// How many threads call [`work`](Self::work).
    pub(super) workers: usize,
    pub(super) queue: Mutex<WorkQueue<'a, D::Action>>,
}

impl<D: Domain<State: Eq + Hash>, H: Heuristic<D>, P: Pruner<D>> Iteration<'_, D, H, P> {
    /// Searches subtrees until none is left.
    pub(super) fn work(&self) {
        let stacks = self.workers.max(1) * (1 + usize::from(self.search.heuristic.prefetches()));
        let memory = self.budget.memory().map(|bytes| bytes / stacks);
        let (mut allowance, mut dfs, mut batched) =
            (0, ResumableDfs::new(memory), BatchedDfs::new(memory));
        let result = self.search_subtrees(&mut dfs, &mut batched, &mut allowance);
        let mut queue = lock(&self.queue);
        queue.meter.refund(allowance);
        let claim = queue.meter.claim_memory(dfs.peak_memory() + batched.peak_memory());
        result.and(claim).unwrap_or_else(|reason| queue.halt(reason));
    }

    fn search_subtrees(
        &self,
        dfs: &mut ResumableDfs<D, H, P>,
        batched: &mut BatchedDfs<D, H, P>,
        allowance: &mut u64,
    ) -> Result<(), StopReason> {
        let take = || lock(&self.queue).take_subtree();
        let mut next = match self.search.repeats {
            Repeats::All => take(),
            Repeats::Free if self.search.heuristic.prefetches() => {
                return self.search_in_batches(batched, dfs, allowance);
            }
            Repeats::Free => self.recurse(allowance),
        };
        while let Some(index) = next {
            self.search_in_order(index, dfs, allowance)?;
            next = take();
        }
        Ok(())
    }

    /// Searches all subtrees in order, and shows `observer` each node, with the estimate that `plain` reads
    /// from its memo.
    pub(super) fn work_observed(
        &self,
        plain: impl Fn(&H::Memo) -> Cost,
        observer: &mut dyn Observer<D>,
    ) {
        let (mut queue, mut dfs) = (lock(&self.queue), ResumableDfs::new(self.budget.memory()));
        while let Some(index) = queue.take_subtree() {
            dfs.enter(&self.split.subtrees[index].root);
            let mut search = || {
                while let Some(node) = dfs.current().filter(|_| self.can_expand(&dfs)) {
                    queue.meter.expand()?;
                    let path = &|| {
                        let mut path = Solution::new(dfs.path(), node.cost, Cost::ZERO);
                        self.split.complete(index, &mut path);
                        path
                    };
                    observer.observe(&Visit {
                        state: &node.state,
                        cost: node.cost,
                        estimate: plain(&node.memo),
                        path,
                    });
                    let generated = dfs.tally.generated;
                    dfs.generate(self.search)?;
                    queue.meter.generate(dfs.tally.generated - generated);
                    dfs.prepare(self.search);
                    dfs.select(self.search, self.bound)?;
                }
                Ok(())
            };
            match search() {
                Ok(()) => queue.hand_in(index, self.split.subtrees[index].lead_in, dfs.conclude()),
                Err(reason) => queue.halt(reason),
            }
        }
    }

    /// Recurses into one subtree after another, and returns the first that only a resumable search can search.
    fn recurse(&self, allowance: &mut u64) -> Option<usize> {
        let mut index = lock(&self.queue).take_subtree()?;
        let mut scratch =
            RecursiveDfs::scratch(self.search.domain, &self.split.subtrees[index].root, self.bound);
        loop {
            let (subtree, mut reported) = (&self.split.subtrees[index], 0);
            let mut renew = |generated: u64| {
                if *allowance == 0 || self.budget.is_cancelled() {
                    let mut queue = lock(&self.queue);
                    queue.meter.generate(generated - std::mem::replace(&mut reported, generated));
                    queue.meter.refund(std::mem::take(allowance));
                    if queue.wants(index) {
                        queue.renew(allowance);
                    }
                }
                let stride = RECURSION_STRIDE.min(*allowance);
                *allowance -= stride;
                stride
            };
            let mut dfs = RecursiveDfs::new(self.search, self.bound, &mut renew);
            let result = dfs.run(&subtree.root, &mut scratch);
            let (unspent, generated) = (dfs.allowance, dfs.tally.generated);
            *allowance += unspent;

            let mut queue = lock(&self.queue);
            queue.meter.generate(generated - reported);
            match result {
                Ok(result) => queue.hand_in(index, subtree.lead_in, result),
                Err(Interruption::Unsuitable) => return Some(index),
                Err(Interruption::CalledOff | Interruption::Goal) => return None,
            }
            index = queue.take_subtree()?;
        }
    }

    /// Rules out subtrees in batches, and searches those that cannot be with `in_order`.
    fn search_in_batches(
        &self,
        dfs: &mut BatchedDfs<D, H, P>,
        in_order: &mut ResumableDfs<D, H, P>,
        allowance: &mut u64,
    ) -> Result<(), StopReason> {
        loop {
            let mut queue = lock(&self.queue);
            queue.meter.generate(std::mem::take(&mut dfs.generated));
            for (index, tally) in dfs.take_ruled_out() {
                queue.hand_in(
                    index,
                    self.split.subtrees[index].lead_in,
                    SubtreeResult { tally, goal: None },
                );
            }
            if let Some(index) = dfs.given_back.pop() {
                drop(queue);
                self.search_in_order(index, in_order, allowance)?;
                continue;
            }
            dfs.retain(|index| queue.wants(index));
            let taken = std::iter::from_fn(|| queue.take_subtree());
            dfs.fill(self.search, taken.map(|index| (index, &self.split.subtrees[index].root)))?;
            if dfs.is_empty() {
                return Ok(());
            }
            queue.renew(allowance);
            drop(queue);
            while *allowance > 0 {
                self.check_cancellation()?;
                dfs.expand(self.search, self.bound, allowance)?;
                if dfs.has_room() || !dfs.given_back.is_empty() {
                    break;
                }
            }
        }
    }

    /// Searches the subtree of this `index` to its end, or until it is no longer wanted.
    fn search_in_order(
        &self,
        index: usize,
        dfs: &mut ResumableDfs<D, H, P>,
        allowance: &mut u64,
    ) -> Result<(), StopReason> {
        let (subtree, mut reported) = (&self.split.subtrees[index], 0);
        dfs.enter(&subtree.root);
        loop {
            let mut queue = lock(&self.queue);
            let generated = dfs.tally.generated;
            queue.meter.generate(generated - std::mem::replace(&mut reported, generated));
            if !self.can_expand(dfs) {
                queue.hand_in(index, subtree.lead_in, dfs.conclude());
                return Ok(());
            } else if !queue.wants(index) {
                return Ok(());
            }
            queue.renew(allowance);
            drop(queue);
            while *allowance > 0 && self.can_expand(dfs) {
                self.check_cancellation()?;
                *allowance -= 1;
                dfs.generate(self.search)?;
                dfs.prepare(self.search);
                dfs.select(self.search, self.bound)?;
            }
        }
    }

    #[inline]
    fn check_cancellation(&self) -> Result<(), StopReason> {
        if self.budget.is_cancelled() { Err(StopReason::Cancelled) } else { Ok(()) }
    }

    #[inline]
    fn can_expand(&self, dfs: &ResumableDfs<D, H, P>) -> bool {
        dfs.current().is_some_and(|node| !self.search.domain.is_goal(&node.state))
    }
}
