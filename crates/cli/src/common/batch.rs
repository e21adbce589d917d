//! Running every input of a file, and printing the results in order as they come.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};
use puzzlekit::search::{Budget, Progress, Threads};

use super::context::Context;
use super::record::Record;
use super::status::{Failure, Status};
use super::threads::STACK_BYTES;

/// Work that ends sooner than this shows no progress line.
const QUIET_TIME: Duration = Duration::from_millis(500);

/// What the threads are spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parallelism {
    /// Several inputs at a time, each on one thread. A single input still gets them all.
    OverInputs,
    /// One input at a time, on all threads.
    WithinInput,
}

/// One input's place in its file, and what it may spend.
#[derive(Debug)]
pub(crate) struct Job {
    /// From 1.
    pub(crate) index: usize,
    /// The user's limits, signals, and the progress line.
    pub(crate) budget: Budget,
    pub(crate) threads: Threads,
}

impl Context {
    /// The inputs that `--level` and `--shard` ask for, each with its index from 1.
    pub(crate) fn select<I: ExactSizeIterator>(
        &self,
        inputs: I,
    ) -> Result<impl Iterator<Item = (usize, I::Item)>, Failure> {
        let count = inputs.len();
        if let Some(range) = self.options.level.iter().find(|range| *range.start() > count) {
            return Err(Failure::new(format!(
                "--level asks for input {}, but the last is {count}",
                range.start()
            )));
        }
        Ok((1..).zip(inputs).filter(|&(index, _)| self.options.selects(index)))
    }

    /// How many of `count` inputs are asked for.
    pub(crate) fn count_selected(&self, count: usize) -> Result<usize, Failure> {
        self.select(0..count).map(Iterator::count)
    }

    /// Runs `work` on each selected input, prints the records, and returns the worst status.
    pub(crate) fn batch<I: ExactSizeIterator<Item: Send> + Send>(
        &self,
        inputs: I,
        parallelism: Parallelism,
        work: impl Fn(&Job, I::Item) -> Record + Sync,
    ) -> Result<Status, Failure> {
        self.batch_with(inputs, parallelism, work, |record| self.print(record))
    }

    /// As [`batch`](Self::batch), but `consume` gets each result, in input order.
    pub(crate) fn batch_with<I: ExactSizeIterator<Item: Send> + Send, R: Send>(
        &self,
        inputs: I,
        parallelism: Parallelism,
        work: impl Fn(&Job, I::Item) -> R + Sync,
        mut consume: impl FnMut(R) -> Result<Status, Failure> + Send,
    ) -> Result<Status, Failure> {
        self.batch_until(inputs, parallelism, work, |result| consume(result).map(Continue))
    }

    /// As [`batch_with`](Self::batch_with), but `consume` may say that it wants no more.
    pub(crate) fn batch_until<I: ExactSizeIterator<Item: Send> + Send, R: Send>(
        &self,
        inputs: I,
        parallelism: Parallelism,
        work: impl Fn(&Job, I::Item) -> R + Sync,
        consume: impl FnMut(R) -> Result<ControlFlow<Status, Status>, Failure> + Send,
    ) -> Result<Status, Failure> {
        let mut selected = self.select(inputs)?;
        let thread_count = self.thread_count();
        let most_workers =
            if parallelism == Parallelism::OverInputs { thread_count.get() } else { 1 };
        let first: Vec<_> = selected.by_ref().take(most_workers).collect();
        let workers = first.len();
        let threads =
            if workers == 1 { Threads::at_most(thread_count.get()) } else { Threads::ONE };

        let queue = Mutex::new(first.into_iter().chain(selected).enumerate());
        let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let next = || if self.cancel().is_cancelled() { None } else { take() };
        // Workers hand in their own results. Waking another thread for each would cost small inputs
        // a tenth of their time, and this way they also wait for a slow reader.
        let results = Mutex::new(OrderedResults {
            early: BTreeMap::new(),
            turn: 0,
            consume,
            worst: Ok(Continue(Status::Success)),
        });
        let run_worker = || {
            while let Some((turn, (index, input))) = next() {
                let budget = self.with_progress_line(self.budget_among(workers), index);
                let result = work(&Job { index, budget, threads }, input);
                let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
                results.hand_in(turn, result);
                if !matches!(results.worst, Ok(Continue(_))) {
                    self.cancel().cancel();
                }
            }
        };
        std::thread::scope(|scope| {
            let spawn = || {
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run_worker)
            };
            // If the system refuses a thread, this one does its part, and no more are asked for.
            if (0..workers).any(|_| spawn().is_err()) {
                run_worker();
            }
        });
        Ok(match results.into_inner().unwrap_or_else(PoisonError::into_inner).worst? {
            Continue(status) if take().is_some() => status.max(Status::Undecided),
            Continue(status) | Break(status) => status,
        })
    }

    /// Adds a progress line that appears once the work has taken a while, and goes with the budget.
    fn with_progress_line(&self, budget: Budget, index: usize) -> Budget {
        if self.bars().is_hidden() {
            return budget;
        }
        let (bars, bar, start) = (self.bars().clone(), OnceLock::new(), Instant::now());
        budget.with_progress(move |&Progress { stats, lower_bound, .. }| {
            let elapsed = start.elapsed();
            if elapsed >= QUIET_TIME {
                let rate = HumanCount((stats.expanded as f64 / elapsed.as_secs_f64()) as u64);
                let nodes = HumanCount(stats.expanded);
                let line = format!("{index}: bound {lower_bound}, {nodes} nodes, {rate} a second");
                bar.get_or_init(|| bars.add(ProgressBar::new_spinner())).set_message(line);
            }
        })
    }
}

/// Takes results numbered from 0 in any order, and consumes them in order until that fails or breaks.
struct OrderedResults<R, C> {
    early: BTreeMap<usize, R>,
    turn: usize,
    consume: C,
    worst: Result<ControlFlow<Status, Status>, Failure>,
}

impl<R, C: FnMut(R) -> Result<ControlFlow<Status, Status>, Failure>> OrderedResults<R, C> {
    fn hand_in(&mut self, turn: usize, result: R) {
        self.early.insert(turn, result);
        while let Ok(Continue(worst)) = self.worst
            && let Some(result) = self.early.remove(&self.turn)
        {
            self.worst = (self.consume)(result).map(|flow| match flow {
                Continue(status) => Continue(worst.max(status)),
                Break(status) => Break(worst.max(status)),
            });
            self.turn += 1;
        }
    }
}
