//! A budget while it is being spent.

use std::collections::{BinaryHeap, TryReserveError};
use std::time::{Duration, Instant};

use crate::allocator::{LARGEST_COPIED_BLOCK, release_free_pages};
use crate::budget::TimeLimit;
use crate::{
    Budget, Cost, Outcome, Progress, Report, Solution, Stats, StopReason, Stopped, Verdict,
};

/// The most nodes between two polls of the clock and the progress callback.
const LONGEST_STRIDE: u64 = 4096;
/// Under a time limit, the stride adapts so that polls are about this far apart.
const POLL_PERIOD: Duration = Duration::from_millis(1);
/// How many items of a long list are written between two looks at the clock.
const FILL_CHUNK: usize = 1 << 20;
/// Less memory than this is not worth a call to the system, nor counting twice while it is copied.
const SMALL_BLOCK: usize = 1 << 20;
const LARGEST_DOUBLING: usize = 8 << 20;

/// A [`Budget`] that is being spent, for search loops and for solvers with several phases.
///
/// ```
/// use puzzlekit_search::{Budget, StopReason};
///
/// let mut meter = Budget::unlimited().with_nodes(2).start();
/// assert_eq!(meter.expand(), Ok(()));
/// assert_eq!(meter.remaining().nodes(), Some(1));
/// assert_eq!(meter.expand(), Ok(()));
/// assert_eq!(meter.expand(), Err(StopReason::NodeLimit));
/// ```
#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    clock: Option<Clock>,
    stats: Stats,
    lower_bound: Cost,
    held_memory: usize,
    /// The bytes that have been claimed since free pages were released.
    turnover: usize,
    stride: u64,
    /// The count of expanded nodes at which the next poll is due.
    next_poll: u64,
    /// The count at which the search that has the turn is to pause.
    turn_end: u64,
}

#[derive(Debug)]
struct Clock {
    deadline: Instant,
    last_poll: Instant,
}

impl Clock {
    /// `None` for a deadline too far off to represent, which is as good as no deadline.
    fn start(limit: TimeLimit) -> Option<Self> {
        let now = Instant::now();
        let deadline = match limit {
            TimeLimit::After(time) => now.checked_add(time)?,
            TimeLimit::At(deadline) => deadline,
        };
        Some(Self { deadline, last_poll: now })
    }
}

impl Budget {
    /// Starts spending the budget. Only those who write a search loop of their own need this.
    pub fn start(&self) -> Meter {
        Meter::new(self.clone())
    }
}

impl Meter {
    fn new(budget: Budget) -> Self {
        let clock = budget.time.and_then(Clock::start);
        let stride = if clock.is_some() { 1 } else { LONGEST_STRIDE };
        Self {
            budget,
            clock,
            stats: Stats::default(),
            lower_bound: Cost::ZERO,
            held_memory: 0,
            turnover: 0,
            stride,
            next_poll: 0,
            turn_end: u64::MAX,
        }
    }

    /// Pays for one expansion. Cheap enough to call for every node.
    ///
    /// # Errors
    /// The limit that forbids it.
    #[inline]
    pub fn expand(&mut self) -> Result<(), StopReason> {
        if self.stats.expanded >= self.next_poll {
            self.next_poll = self.stats.expanded + self.poll()?;
        } else if self.budget.is_cancelled() {
            return Err(StopReason::Cancelled);
        }
        self.stats.expanded += 1;
        Ok(())
    }

    /// Gives `work` a turn of `nodes`. Unlike a limit it stops nothing: work that can be paused asks
    /// whether its turn [is over](Self::is_turn_over).
    pub fn turn<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer =
            std::mem::replace(&mut self.turn_end, self.stats.expanded.saturating_add(nodes));
        let result = work(self);
        self.turn_end = outer;
        result
    }

    /// Whether the nodes of the present [turn](Self::turn) are spent.
    #[inline]
    pub fn is_turn_over(&self) -> bool {
        self.stats.expanded >= self.turn_end
    }

    /// Counts `nodes` generated nodes.
    #[inline]
    pub fn generate(&mut self, nodes: u64) {
        self.stats.generated += nodes;
    }

    /// Looks at the clock and for cancellation, in work that is not counted in nodes.
    ///
    /// # Errors
    /// The limit that has been reached.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.budget.is_cancelled() {
            Err(StopReason::Cancelled)
        } else if self.clock.as_ref().is_some_and(|clock| Instant::now() >= clock.deadline) {
            Err(StopReason::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Asks to hold `bytes` of memory in all. Call it before growing.
    ///
    /// # Errors
    /// [`StopReason::MemoryLimit`] if that is more than the budget allows.
    #[inline]
    pub fn hold_memory(&mut self, bytes: usize) -> Result<(), StopReason> {
        if self.budget.memory.is_some_and(|limit| bytes > limit) {
            return Err(StopReason::MemoryLimit);
        }
        self.turn_over(bytes.saturating_sub(self.held_memory));
        self.held_memory = bytes;
        self.stats.peak_memory = self.stats.peak_memory.max(bytes);
        Ok(())
    }

    /// Counts `bytes` that may leave a hole in the heap, and keeps the holes a small part of the limit.
    #[inline]
    fn turn_over(&mut self, bytes: usize) {
        self.turnover = self.turnover.saturating_add(bytes);
        if self.budget.memory.is_some_and(|limit| self.turnover > (limit / 32).max(SMALL_BLOCK)) {
            self.turnover = 0;
            release_free_pages();
        }
    }

    /// The memory that is held.
    #[inline]
    pub fn held_memory(&self) -> usize {
        self.held_memory
    }

    /// Asks to hold `bytes` more than now.
    ///
    /// # Errors
    /// [`StopReason::MemoryLimit`] if that is more than the budget allows.
    #[inline]
    pub fn claim_memory(&mut self, bytes: usize) -> Result<(), StopReason> {
        self.hold_memory(self.held_memory.saturating_add(bytes))
    }

    /// Gives back `bytes` of the memory that is held.
    #[inline]
    pub fn release_memory(&mut self, bytes: usize) {
        self.held_memory = self.held_memory.saturating_sub(bytes);
    }

    /// Pushes onto `list`, claiming memory first if it must grow.
    ///
    /// # Errors
    /// [`StopReason::MemoryLimit`] if the budget or the system refuses the memory.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), StopReason> {
        if list.len() == list.capacity() {
            self.grow(list)?;
        }
        list.push(item);
        Ok(())
    }

    /// Makes room in `list` for `extra` more items, claiming memory first if it must grow.
    ///
    /// # Errors
    /// As for [`push`](Self::push).
    #[inline]
    pub fn make_room<T>(&mut self, list: &mut Vec<T>, extra: usize) -> Result<(), StopReason> {
        let spare = list.capacity() - list.len();
        if spare < extra {
            self.reserve(list, extra.max(list.len() / 4))?;
            self.release_memory(spare * size_of::<T>());
        }
        Ok(())
    }

    /// As [`push`](Self::push), for a heap.
    ///
    /// # Errors
    /// The same.
    #[inline]
    pub fn push_on_heap<T: Ord>(
        &mut self,
        heap: &mut BinaryHeap<T>,
        item: T,
    ) -> Result<(), StopReason> {
        if heap.len() == heap.capacity() {
            let extra = (heap.len() / 4).max(4);
            self.grow_block(heap.len() * size_of::<T>(), extra * size_of::<T>(), || {
                heap.try_reserve_exact(extra)
            })?;
        }
        heap.push(item);
        Ok(())
    }

    /// A list of `len` copies of `item`, whose memory is claimed first.
    ///
    /// # Errors
    /// [`StopReason::MemoryLimit`] if the budget or the system refuses the memory, or whatever
    /// limit is reached while a long list is filled.
    pub fn filled<T: Clone>(&mut self, item: T, len: usize) -> Result<Vec<T>, StopReason> {
        let mut list = Vec::new();
        self.reserve(&mut list, len)?;
        while list.len() < len {
            self.check()?;
            list.resize(len.min(list.len() + FILL_CHUNK), item.clone());
        }
        Ok(list)
    }

    /// Lists double while that is a small matter, and then grow by an eighth, so that little of a
    /// memory limit goes to spare capacity.
    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>) -> Result<(), StopReason> {
        let len = list.len();
        let small_matter =
            self.budget.memory.map_or(LARGEST_DOUBLING, |limit| LARGEST_DOUBLING.min(limit / 64));
        self.reserve(list, len.min(small_matter / size_of::<T>().max(1)).max(len / 8).max(4))
    }

    fn reserve<T>(&mut self, list: &mut Vec<T>, extra: usize) -> Result<(), StopReason> {
        let (old, more) = (size_of_val(list.as_slice()), extra.saturating_mul(size_of::<T>()));
        self.grow_block(old, more, || list.try_reserve_exact(extra))
    }

    #[cold]
    fn grow_block(
        &mut self,
        old: usize,
        more: usize,
        grow: impl FnOnce() -> Result<(), TryReserveError>,
    ) -> Result<(), StopReason> {
        let copy = if (SMALL_BLOCK..LARGEST_COPIED_BLOCK).contains(&old) { old } else { 0 };
        self.claim_memory(more.saturating_add(copy))?;
        grow().map_err(|_| StopReason::MemoryLimit)?;
        self.release_memory(copy);
        Ok(())
    }

    /// Records the proof that no solution costs less than `bound`.
    #[inline]
    pub fn raise_lower_bound(&mut self, bound: Cost) {
        if bound > self.lower_bound {
            self.lower_bound = bound;
            self.report_progress();
        }
    }

    /// The best lower bound recorded.
    pub fn lower_bound(&self) -> Cost {
        self.lower_bound
    }

    /// The work counted so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// What is left, as the budget of a phase. Its progress reports include the work done so
    /// far. Hand the phase's statistics to [`absorb`](Self::absorb) afterwards.
    pub fn remaining(&self) -> Budget {
        let mut budget = self.budget.clone();
        budget.nodes = self.nodes_left();
        budget.memory = budget.memory.map(|limit| limit.saturating_sub(self.held_memory));
        budget.time = self.clock.as_ref().map(|clock| TimeLimit::At(clock.deadline));
        let Some(callback) = budget.progress.take() else { return budget };
        let before = self.progress();
        budget.with_progress(move |phase| {
            let mut total = before;
            total.stats += phase.stats;
            total.lower_bound = total.lower_bound.max(phase.lower_bound);
            callback(&total);
        })
    }

    /// Counts the work of a phase that ran on its own meter.
    pub fn absorb(&mut self, mut phase: Stats) {
        phase.peak_memory = phase.peak_memory.saturating_add(self.held_memory);
        self.stats += phase;
    }

    /// Counts the work and the bound of a search that was given what [remains](Self::remaining), and
    /// gives its verdict.
    ///
    /// # Errors
    /// Why it stopped.
    pub fn conclude<A>(&mut self, report: Report<A>) -> Result<Verdict<Solution<A>>, StopReason> {
        self.absorb(report.stats);
        if report.lower_bound().is_finite() {
            self.raise_lower_bound(report.lower_bound());
        }
        match report.outcome {
            Outcome::Solved(solution) => Ok(Verdict::Solved(solution)),
            Outcome::Unsolvable => Ok(Verdict::Unsolvable),
            Outcome::Stopped(stopped) => Err(stopped.reason),
        }
    }

    /// A stop for `reason`, with the lower bound recorded so far.
    pub fn stopped(&self, reason: StopReason) -> Stopped {
        let is_trusted = reason != StopReason::BrokenContract;
        Stopped::new(reason, if is_trusted { self.lower_bound } else { Cost::ZERO })
    }

    /// The report of work that ended with `result`, an error being a stop.
    pub fn report<A>(&self, result: Result<Outcome<A>, StopReason>) -> Report<A> {
        let outcome = result.unwrap_or_else(|reason| Outcome::Stopped(self.stopped(reason)));
        Report::new(outcome, self.stats)
    }

    /// This meter, with `bytes` that were claimed on another.
    pub(crate) fn holding(self, bytes: usize) -> Self {
        Self { held_memory: bytes, ..self }
    }

    /// Pays ahead for a batch of expansions, for a loop that shares this meter between threads.
    pub(crate) fn grant(&mut self) -> Result<u64, StopReason> {
        let nodes = self.poll()?;
        self.stats.expanded += nodes;
        Ok(nodes)
    }

    /// Takes back the part of a grant that was not used.
    pub(crate) fn refund(&mut self, nodes: u64) {
        self.stats.expanded -= nodes;
    }

    /// Checks every limit, and returns how many nodes may be expanded before the next poll.
    #[cold]
    fn poll(&mut self) -> Result<u64, StopReason> {
        self.report_progress();
        self.check()?;
        if let Some(clock) = &mut self.clock {
            let now = Instant::now();
            let quick = now - std::mem::replace(&mut clock.last_poll, now) < POLL_PERIOD;
            let stride = if quick { self.stride * 2 } else { self.stride / 4 };
            self.stride = stride.clamp(1, LONGEST_STRIDE);
        }
        match self.nodes_left() {
            Some(0) => Err(StopReason::NodeLimit),
            left => Ok(left.map_or(self.stride, |left| left.min(self.stride))),
        }
    }

    fn nodes_left(&self) -> Option<u64> {
        self.budget.nodes.map(|limit| limit.saturating_sub(self.stats.expanded))
    }

    fn progress(&self) -> Progress {
        Progress { stats: self.stats, lower_bound: self.lower_bound }
    }

    fn report_progress(&self) {
        if let Some(callback) = &self.budget.progress {
            callback(&self.progress());
        }
    }
}
