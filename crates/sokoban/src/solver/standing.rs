//! What the searches for the best solution share: the best solutions so far, and the bounds.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use puzzlekit_blocks::Metric;
use puzzlekit_search::{Cost, Meter, StopReason, Turn};

use super::extensions::Extensions;
use crate::domain::MacroMove;
use crate::improve::PushSequence;
use crate::knowledge::Knowledge;

/// Why the searches are over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// The lower bound has met the solution in hand.
    Proved,
    Unsolvable,
    Limit(StopReason),
}

/// A search that takes turns with others on a [`Standing`].
pub(crate) type Contender<'s, 'k, const W: usize> =
    Box<dyn puzzlekit_search::portfolio::Strategy<&'s Standing<'k, W>, End> + Send + 's>;

/// Which of the solutions in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Track {
    /// The best in the metric of the run.
    Best,
    /// One with the fewest pushes so far, from which one with few moves is often not far.
    FewestPushes,
}

#[derive(Default)]
struct Records<'k, const W: usize> {
    /// By track.
    solutions: [Option<Arc<PushSequence<'k, W>>>; 2],
    bounds: [Cost; 2],
    /// The highest bound on pushes from conflicts.
    informed_bound: Cost,
}

pub(crate) struct Standing<'k, const W: usize> {
    pub(crate) knowledge: &'k Knowledge<W>,
    pub(crate) extensions: &'k Extensions,
    metric: Metric,
    records: Mutex<Records<'k, W>>,
}

impl<'k, const W: usize> Standing<'k, W> {
    pub(crate) fn new(
        knowledge: &'k Knowledge<W>,
        extensions: &'k Extensions,
        metric: Metric,
    ) -> Self {
        Self { knowledge, extensions, metric, records: Mutex::default() }
    }

    fn records(&self) -> MutexGuard<'_, Records<'k, W>> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn metric(&self, track: Track) -> Metric {
        if track == Track::Best { self.metric } else { Metric::Pushes }
    }

    pub(crate) fn solution(&self, track: Track) -> Option<Arc<PushSequence<'k, W>>> {
        self.records().solutions[track as usize].clone()
    }

    /// The cost of that solution; infinite if there is none.
    pub(crate) fn upper_bound(&self, track: Track) -> Cost {
        self.solution(track).map_or(Cost::INFINITE, |solution| solution.cost(self.metric(track)))
    }

    pub(crate) fn lower_bound(&self, track: Track) -> Cost {
        self.records().bounds[track as usize]
    }

    /// Whether the solution on `track` is proved best.
    pub(crate) fn is_settled(&self, track: Track) -> bool {
        self.lower_bound(track) >= self.upper_bound(track)
    }

    /// Keeps `solution` on each track where it is the best so far. Fewer moves, and then pushes, break ties.
    pub(crate) fn offer(&self, solution: PushSequence<'k, W>) {
        let (solution, mut records) = (Arc::new(solution), self.records());
        for track in [Track::Best, Track::FewestPushes] {
            let merit = |solution: &PushSequence<W>| {
                [self.metric(track), Metric::MovesThenPushes].map(|metric| solution.cost(metric))
            };
            let kept = &mut records.solutions[track as usize];
            if kept.as_ref().is_none_or(|kept| merit(&solution) < merit(kept)) {
                *kept = Some(Arc::clone(&solution));
            }
        }
    }

    /// The same for the solution with these `moves`, which a search has vouched for.
    pub(crate) fn offer_moves(&self, moves: Option<Vec<MacroMove>>) -> Result<(), StopReason> {
        let solution = moves.and_then(|moves| PushSequence::of_moves(self.knowledge, &moves));
        solution.map(|solution| self.offer(solution)).ok_or(StopReason::BrokenContract)
    }

    /// Records that no solution costs less than `bound` in the metric of `track`.
    pub(crate) fn raise(&self, track: Track, bound: Cost, meter: &mut Meter) {
        let in_metric = match track {
            Track::Best => bound,
            // Each push is a move too.
            Track::FewestPushes => self.metric.cost(bound.get(), bound.get()),
        };
        let mut records = self.records();
        for (track, bound) in [(track, bound), (Track::Best, in_metric)] {
            records.bounds[track as usize] = records.bounds[track as usize].max(bound);
        }
        drop(records);
        meter.raise_lower_bound(self.metric.first_count(in_metric));
    }

    /// As [`raise`](Self::raise), for a bound on pushes that rests on conflicts.
    pub(crate) fn raise_informed(&self, pushes: Cost, meter: &mut Meter) {
        self.raise(Track::FewestPushes, pushes, meter);
        let mut records = self.records();
        records.informed_bound = records.informed_bound.max(pushes);
    }

    /// The highest of those. Where it lags behind the others, conflicts are a poor guide too.
    pub(crate) fn informed_bound(&self) -> Cost {
        self.records().informed_bound
    }

    /// How the turn of a search ends that works on `track`.
    pub(crate) fn turn(&self, track: Track) -> Turn<End> {
        if self.is_settled(Track::Best) {
            Turn::Found(End::Proved)
        } else if self.is_settled(track) {
            Turn::Exhausted
        } else {
            Turn::Paused
        }
    }
}
