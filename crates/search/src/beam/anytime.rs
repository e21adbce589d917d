//! A beam that widens.

use std::fmt;
use std::hash::Hash;

use super::fixed::Beam;
use super::pace::Pace;
use super::pass::{Pass, Until};
use crate::incumbent::{Incumbent, OnImprovement};
use crate::{
    Budget, Domain, Heuristic, Meter, Observable, Observer, Report, Search, Solution, StopReason,
    Threads, Weight,
};

/// How much wider each paced pass is than the last. They only measure the depth and the speed for the
/// final one, and should take little of its budget.
const PACED_GROWTH: usize = 8;
/// The share of the memory that a paced pass is planned to take.
const PACED_MEMORY: f64 = 0.75;

/// How the width grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Growth {
    Doubling,
    Paced,
}

/// Anytime beam search, after Weixiong Zhang: a [`Beam`] that starts again at twice the width, and drops
/// whatever cannot beat its best solution.
///
/// It ends when no state for which it had no room could have done better. With an admissible heuristic that
/// proves its solution optimal, or that there is none. If a limit comes first it gives the best so far.
///
/// ```
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{AnytimeBeam, Budget, Search, Solution};
///
/// let show = |found: &Solution<_>| println!("{} flips, within {}", found.cost, found.proved_ratio());
/// let search = AnytimeBeam::new(&Pancakes, &Gaps).with_improvements(&show);
/// let report = search.solve(&[11, 5, 2, 9, 7, 0, 3, 10, 6, 1, 8, 4], &Budget::unlimited());
/// assert!(report.solution().unwrap().is_optimal());
/// ```
#[must_use]
pub struct AnytimeBeam<'a, D: Domain, H: Heuristic<D>> {
    first: Beam<'a, D, H>,
    widest: usize,
    growth: Growth,
    good_enough: Weight,
    on_improvement: OnImprovement<'a, D::Action>,
}

impl<'a, D: Domain<State: Eq + Hash>, H: Heuristic<D>> AnytimeBeam<'a, D, H> {
    /// A search over `domain` that begins at a width of one, on the calling thread.
    pub fn new(domain: &'a D, heuristic: &'a H) -> Self {
        Self {
            first: Beam::new(domain, heuristic, 1),
            widest: usize::MAX,
            growth: Growth::Doubling,
            good_enough: Weight::ONE,
            on_improvement: None,
        }
    }

    /// Begins at the first of `widths`, and ends after the last, which fixes its memory.
    pub fn with_widths(mut self, widths: std::ops::RangeInclusive<usize>) -> Self {
        self.first.width = (*widths.start()).max(1);
        Self { widest: *widths.end(), ..self }
    }

    /// Spends most of the budget on one last pass, as wide as the nodes, time and memory allow, in place
    /// of losing it to a pass that is cut off. That pass narrows on its way if it falls behind, so
    /// under a time limit the answer depends on the machine's speed.
    ///
    /// ```
    /// use puzzlekit_search::sample::{Gaps, Pancakes};
    /// use puzzlekit_search::{AnytimeBeam, Budget, Search};
    ///
    /// let stack: [u8; 60] = std::array::from_fn(|place| (place * 37 % 60) as u8);
    /// let report = AnytimeBeam::new(&Pancakes, &Gaps).paced().solve(&stack, &Budget::unlimited().with_nodes(2000));
    /// assert!(report.solution().is_some() && report.stats.expanded < 2000);
    /// ```
    pub fn paced(self) -> Self {
        Self { growth: Growth::Paced, ..self }
    }

    /// As [`Beam::with_hash_compaction`].
    pub fn with_hash_compaction(self) -> Self {
        Self { first: self.first.with_hash_compaction(), ..self }
    }

    /// Ends with the width at which a solution is proved within `weight` times the optimum.
    pub fn down_to(self, weight: Weight) -> Self {
        Self { good_enough: weight, ..self }
    }

    /// As [`Beam::with_weight`].
    pub fn with_weight(self, weight: Weight) -> Self {
        Self { first: self.first.with_weight(weight), ..self }
    }

    /// As [`Beam::with_threads`].
    pub fn with_threads(self, threads: Threads) -> Self
    where
        D: Domain<State: Sync, Action: Send + Sync> + Sync,
        H: Heuristic<D, Memo: Send + Sync> + Sync,
    {
        Self { first: self.first.with_threads(threads), ..self }
    }

    /// Calls `callback` with each better solution, as it is found.
    pub fn with_improvements(self, callback: &'a (dyn Fn(&Solution<D::Action>) + Sync)) -> Self {
        Self { on_improvement: Some(callback), ..self }
    }

    fn run(
        &self,
        starts: &[D::State],
        budget: &Budget,
        observer: Option<&mut dyn Observer<D>>,
    ) -> Report<D::Action> {
        let mut meter = budget.start();
        let mut incumbent =
            Incumbent::new(self.first.settings.heuristic.guarantee(), self.on_improvement);
        let end = self.widen(starts, &mut incumbent, &mut meter, observer);
        incumbent.report(end, &meter)
    }

    fn widen(
        &self,
        starts: &[D::State],
        incumbent: &mut Incumbent<'_, D::Action>,
        meter: &mut Meter,
        mut observer: Option<&mut dyn Observer<D>>,
    ) -> Result<(), StopReason> {
        let (mut width, mut pace) = (self.first.width, Pace::default());
        loop {
            let paced = (self.growth == Growth::Paced).then_some(&mut pace);
            let pass = Pass::new(&self.first.settings, width, paced, incumbent, meter)?;
            let losses = pass.run(starts, Until::NoBetterSolution, observer.as_deref_mut())?;
            let wider = match self.growth {
                Growth::Doubling => width.saturating_mul(2),
                Growth::Paced => {
                    let affordable = incumbent.length().map(|depth| pace.width(0, depth, meter));
                    paced_width(width, affordable, losses.bytes, meter)
                }
            };
            if losses.for_room.max(meter.lower_bound()) >= incumbent.cost()
                || self.good_enough.is_met(incumbent.cost(), meter.lower_bound())
                || wider.min(self.widest) <= width
            {
                return losses.confirm_none();
            }
            width = wider.min(self.widest);
        }
    }
}

/// The width of the pass after one of `width` that took `bytes`, if the budget lasts for a width that is
/// `affordable`.
fn paced_width(width: usize, affordable: Option<usize>, bytes: usize, meter: &Meter) -> usize {
    let wanted = match affordable {
        None => width.saturating_mul(2),
        // The last pass may turn out faster or shorter than is expected, and then widens.
        Some(last) if last / PACED_GROWTH < width.saturating_mul(PACED_GROWTH) => {
            last.saturating_add(last / 2)
        }
        Some(_) => width.saturating_mul(PACED_GROWTH),
    };
    let fitting = meter.remaining().memory().map_or(usize::MAX, |memory| {
        (PACED_MEMORY * memory as f64 / bytes.max(1) as f64 * width as f64) as usize
    });
    // A pass that is hardly wider than the last is not worth its time.
    Some(wanted.min(fitting)).filter(|&next| next > width + width / 2).unwrap_or(width)
}

impl<D: Domain<State: Eq + Hash>, H: Heuristic<D>> Search<D> for AnytimeBeam<'_, D, H> {
    fn solve_from(&self, starts: &[D::State], budget: &Budget) -> Report<D::Action> {
        self.run(starts, budget, None)
    }
}

impl<D: Domain<State: Eq + Hash>, H: Heuristic<D>> Observable<D> for AnytimeBeam<'_, D, H> {
    fn solve_observed(
        &self,
        starts: &[D::State],
        budget: &Budget,
        observer: &mut dyn Observer<D>,
    ) -> Report<D::Action> {
        self.run(starts, budget, Some(observer))
    }
}

impl<D: Domain, H: Heuristic<D>> fmt::Debug for AnytimeBeam<'_, D, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnytimeBeam")
            .field("widths", &(self.first.width..=self.widest))
            .finish_non_exhaustive()
    }
}
