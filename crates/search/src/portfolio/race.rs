//! Several strategies on several threads.

use std::sync::{Arc, Mutex};

use crate::threads::lock;
use crate::{Budget, CancelToken, Outcome, Progress, Report, Stats, StopReason, Stopped, Threads};

/// One thread's place in a [`race`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    index: usize,
    count: usize,
}

impl Lane {
    /// This lane's share of `items`, which are dealt out to the lanes like cards.
    pub fn share<I: IntoIterator>(self, items: I) -> impl Iterator<Item = I::Item> {
        items.into_iter().skip(self.index).step_by(self.count)
    }
}

/// Runs `work` on up to `most_lanes` threads, until one solves the puzzle or proves it unsolvable.
///
/// The lanes share the nodes and the memory of `budget` equally. Which of them wins can differ
/// from run to run, and so can the solution; with one thread it is always the same.
///
/// ```
/// use puzzlekit_search::portfolio::race;
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{AStar, Budget, Search, Threads};
///
/// let report = race(Threads::ALL, 2, &Budget::unlimited(), |lane, budget| {
///     let stacks: Vec<_> = lane.share([[2, 0, 3, 1], [3, 1, 0, 2]]).collect();
///     AStar::new(&Pancakes, &Gaps).solve_from(&stacks, budget)
/// });
/// assert!(report.solution().is_some());
/// ```
pub fn race<A: Send>(
    threads: Threads,
    most_lanes: usize,
    budget: &Budget,
    work: impl Fn(Lane, &Budget) -> Report<A> + Sync,
) -> Report<A> {
    let count = threads.count().min(most_lanes);
    if count <= 1 {
        return work(Lane { index: 0, count: 1 }, budget);
    }
    let finish = CancelToken::new();
    let mut shared = budget.start().remaining().with_cancel(finish.clone());
    shared.nodes = shared.nodes.map(|nodes| nodes / count as u64);
    shared.memory = shared.memory.map(|bytes| bytes / count);
    let latest = Arc::new(Mutex::new(vec![None; count]));
    let reports = Mutex::new(Vec::new());
    threads.for_each(0..count, |index| {
        let report = work(Lane { index, count }, &watched(&shared, index, &latest));
        let is_decided = !matches!(report.outcome, Outcome::Stopped(_));
        lock(&reports).push(report);
        if is_decided {
            finish.cancel();
        }
    });
    combine(std::mem::take(&mut lock(&reports)))
}

/// `budget`, with a progress callback that reports on all lanes together.
fn watched(budget: &Budget, lane: usize, latest: &Arc<Mutex<Vec<Option<Progress>>>>) -> Budget {
    let (Some(callback), latest) = (budget.progress.clone(), Arc::clone(latest)) else {
        return budget.clone();
    };
    budget.clone().with_progress(move |&progress| {
        let mut latest = lock(&latest);
        latest[lane] = Some(progress);
        let lanes = latest.iter().flatten();
        let lower_bound = lanes.clone().fold(progress.lower_bound, |a, b| a.max(b.lower_bound));
        callback(&Progress { stats: side_by_side(lanes.map(|lane| lane.stats)), lower_bound });
    })
}

fn side_by_side(lanes: impl Iterator<Item = Stats>) -> Stats {
    lanes.fold(Stats::default(), |mut total, mut lane| {
        lane.peak_memory += total.peak_memory;
        total += lane;
        total
    })
}

/// The first answer, or else the last stop, with the best bound that a stopped lane proved.
fn combine<A>(reports: Vec<Report<A>>) -> Report<A> {
    let stats = side_by_side(reports.iter().map(|report| report.stats));
    let mut stop = Stopped::new(StopReason::Incomplete, Default::default());
    let mut answer = None;
    for report in reports {
        match report.outcome {
            Outcome::Stopped(Stopped { reason, lower_bound }) => {
                stop.lower_bound = stop.lower_bound.max(lower_bound);
                if reason != StopReason::Incomplete {
                    stop.reason = reason;
                }
            }
            decided => answer = answer.or(Some(decided)),
        }
    }
    if let Some(Outcome::Solved(solution)) = &mut answer {
        solution.lower_bound = solution.lower_bound.max(stop.lower_bound);
    }
    Report::new(answer.unwrap_or(Outcome::Stopped(stop)), stats)
}
