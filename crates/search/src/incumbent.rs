//! The best solution so far of a search that goes on to better it.

use crate::{Cost, Guarantee, Meter, Outcome, Report, Solution, StopReason};

/// What is told of each better solution.
pub(crate) type OnImprovement<'a, A> = Option<&'a (dyn Fn(&Solution<A>) + Sync)>;

pub(crate) struct Incumbent<'a, A> {
    best: Option<Solution<A>>,
    on_improvement: OnImprovement<'a, A>,
    guarantee: Guarantee,
    /// Whether the heuristic was caught breaking its promise, so that no bound holds.
    is_refuted: bool,
}

impl<'a, A> Incumbent<'a, A> {
    /// No solution yet, for a search whose heuristic gives `guarantee`.
    pub(crate) fn new(guarantee: Guarantee, on_improvement: OnImprovement<'a, A>) -> Self {
        Self { best: None, on_improvement, guarantee, is_refuted: false }
    }

    /// The cost to beat.
    #[inline]
    pub(crate) fn cost(&self) -> Cost {
        self.best.as_ref().map_or(Cost::INFINITE, |best| best.cost)
    }

    /// How many actions the solution has.
    pub(crate) fn length(&self) -> Option<usize> {
        self.best.as_ref().map(|best| best.actions.len())
    }

    /// Records the proof that no solution costs less than `bound`, unless the one in hand does.
    pub(crate) fn prove(&self, bound: Cost, meter: &mut Meter) {
        let bound = bound.min(self.cost());
        if bound.is_finite() {
            meter.raise_lower_bound(bound);
        }
    }

    /// Keeps `solution` if it is better. The heuristic makes `estimate_at_goal` of its last state.
    pub(crate) fn offer(&mut self, solution: Solution<A>, estimate_at_goal: Cost, meter: &Meter) {
        self.is_refuted |= solution.cost < meter.lower_bound()
            || (self.guarantee >= Guarantee::Admissible && estimate_at_goal > Cost::ZERO);
        if solution.cost < self.cost() {
            let solution = solution.with_lower_bound(self.lower_bound(meter));
            self.on_improvement.inspect(|callback| callback(&solution));
            self.best = Some(solution);
        }
    }

    /// The report of a search that has come to `end`. Without an error or a solution it has proved
    /// that there is none.
    pub(crate) fn report(self, end: Result<(), StopReason>, meter: &Meter) -> Report<A> {
        let bound = self.lower_bound(meter);
        meter.report(match self.best {
            Some(best) => Ok(Outcome::Solved(best.with_lower_bound(bound))),
            None => end.map(|()| Outcome::Unsolvable),
        })
    }

    fn lower_bound(&self, meter: &Meter) -> Cost {
        if self.is_refuted { Cost::ZERO } else { meter.lower_bound() }
    }
}
