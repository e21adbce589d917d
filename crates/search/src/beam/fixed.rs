//! A beam of one width.

use std::fmt;
use std::hash::Hash;

use super::children::Batch;
use super::pass::{Losses, Pass, Settings, Until};
use super::seen::Duplicates;
use crate::incumbent::Incumbent;
use crate::{Budget, Domain, Heuristic, Observable, Observer, Report, Search, Threads, Weight};

/// Beam search: goes one action deeper at a time, and keeps only the `width` states of least cost plus
/// estimate. It ends at the first depth that has a goal.
///
/// Its memory depends on the width alone, but for the solution. It notices duplicates among the states of
/// at least the last six layers.
///
/// Its lower bound is the least that a state which it dropped could lead to. Once it has dropped one it
/// never says unsolvable, but stops as [`Incomplete`](crate::StopReason::Incomplete): when it runs out of
/// states, or has seen no lower estimate for over a thousand layers and may be going round in circles.
///
/// ```
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{Beam, Budget, Search};
///
/// let stack: [u8; 60] = std::array::from_fn(|place| (place * 37 % 60) as u8);
/// let report = Beam::new(&Pancakes, &Gaps, 20).solve(&stack, &Budget::unlimited());
/// assert!(report.solution().unwrap().proved_ratio() < 1.2);
/// ```
#[must_use]
pub struct Beam<'a, D: Domain, H: Heuristic<D>> {
    pub(super) settings: Settings<'a, D, H>,
    pub(super) width: usize,
}

impl<'a, D: Domain<State: Eq + Hash>, H: Heuristic<D>> Beam<'a, D, H> {
    /// A beam over `domain` of `width` states, or at least one, on the calling thread.
    pub fn new(domain: &'a D, heuristic: &'a H, width: usize) -> Self {
        let (weight, threads) = (Weight::ONE, Threads::ONE);
        let settings = Settings {
            domain,
            heuristic,
            weight,
            threads,
            duplicates: Duplicates::ByState,
            expand: |batch, threads| Batch::expand_alone(batch, threads),
        };
        Self { settings, width: width.max(1) }
    }

    /// Ranks states by their cost plus `weight` times their estimate. Where costs differ much, a beam may
    /// linger over cheap actions whatever its weight; it then does better on a domain that counts actions.
    pub fn with_weight(mut self, weight: Weight) -> Self {
        self.settings.weight = weight;
        self
    }

    /// Knows states by their hashes alone, which is far faster where they are large. Two states may be
    /// taken for one, so that a duplicate counts as a state that was dropped, and little is proved.
    pub fn with_hash_compaction(mut self) -> Self {
        self.settings.duplicates = Duplicates::ByHash;
        self
    }

    /// The same search, with the same answer, whose children are made and estimated on several threads.
    pub fn with_threads(mut self, threads: Threads) -> Self
    where
        D: Domain<State: Sync, Action: Send + Sync> + Sync,
        H: Heuristic<D, Memo: Send + Sync> + Sync,
    {
        self.settings.threads = threads;
        self.settings.expand = |batch, threads| batch.expand_together(threads);
        self
    }

    fn run(
        &self,
        starts: &[D::State],
        budget: &Budget,
        observer: Option<&mut dyn Observer<D>>,
    ) -> Report<D::Action> {
        let mut meter = budget.start();
        let mut incumbent = Incumbent::new(self.settings.heuristic.guarantee(), None);
        let end = Pass::new(&self.settings, self.width, None, &mut incumbent, &mut meter)
            .and_then(|pass| pass.run(starts, Until::FirstSolution, observer))
            .and_then(Losses::confirm_none);
        incumbent.report(end, &meter)
    }
}

impl<D: Domain<State: Eq + Hash>, H: Heuristic<D>> Search<D> for Beam<'_, D, H> {
    fn solve_from(&self, starts: &[D::State], budget: &Budget) -> Report<D::Action> {
        self.run(starts, budget, None)
    }
}

impl<D: Domain<State: Eq + Hash>, H: Heuristic<D>> Observable<D> for Beam<'_, D, H> {
    fn solve_observed(
        &self,
        starts: &[D::State],
        budget: &Budget,
        observer: &mut dyn Observer<D>,
    ) -> Report<D::Action> {
        self.run(starts, budget, Some(observer))
    }
}

impl<D: Domain, H: Heuristic<D>> fmt::Debug for Beam<'_, D, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Beam").field("width", &self.width).finish_non_exhaustive()
    }
}
