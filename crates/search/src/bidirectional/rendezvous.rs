//! The cheapest place where two ends have met, and what they have proved together.

use super::half::{HalfSearch, Ranking};
use crate::{Cost, Domain, Packing, StateId, StopReason, Turn};

/// A state that both ends of a [`Bidirectional`](crate::Bidirectional) search have reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meeting {
    /// The cost of the solution through it.
    pub cost: Cost,
    /// Its id in the forward tree.
    pub forward: StateId,
    /// Its id in the backward tree.
    pub backward: StateId,
}

/// What joins two [`HalfSearch`]es, between their turns.
///
/// ```
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{Budget, End, HalfSearch, Rendezvous, Turn, Unpacked, Zero};
///
/// let [mut forward, mut backward] = [[2, 0, 3, 1], [0, 1, 2, 3]].map(|stack| HalfSearch::new([stack], Unpacked));
/// let meter = &mut Budget::unlimited().start();
/// forward.advance(&mut End { domain: &Pancakes, ahead: &Gaps, behind: &Zero }, 20, meter)?;
/// backward.advance(&mut End { domain: &Pancakes, ahead: &Zero, behind: &Gaps }, 20, meter)?;
/// let turn = Rendezvous::default().update(&mut forward, &mut backward)?;
/// assert!(matches!(turn, Turn::Found(meeting) if meeting.cost.get() == 4));
/// # Ok::<(), puzzlekit_search::StopReason>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Rendezvous {
    best: Option<Meeting>,
    /// No solution that the ends have not met on costs less.
    unmet_bound: Cost,
    parity: Option<Cost>,
    upper_bound: Option<Cost>,
}

impl Rendezvous {
    /// Gives the caller's word that every solution's cost is as even or odd as `cost`, so that bounds
    /// can be rounded up.
    #[must_use]
    pub fn with_parity(self, cost: Cost) -> Self {
        Self { parity: Some(cost), ..self }
    }

    /// Gives the caller's word that a solution of this `cost` is known. From the next [update](Self::update) on, the ends store only the states that
    /// may be on a cheaper one, and are exhausted if there is none.
    pub fn prune_at(&mut self, cost: Cost) {
        self.upper_bound =
            self.upper_bound.into_iter().chain([cost]).filter(|cost| cost.is_finite()).min();
    }

    /// Takes in what the same two ends have done since the last call. It finds a meeting once that is proved cheapest,
    /// or at once if the estimates prove nothing. It does nothing until each has had a turn.
    ///
    /// # Errors
    /// Why an end that has run out of states may have missed some.
    pub fn update<F: Domain, B: Domain<State = F::State>, P: Packing<F::State>>(
        &mut self,
        forward: &mut HalfSearch<F, P>,
        backward: &mut HalfSearch<B, P>,
    ) -> Result<Turn<Meeting>, StopReason> {
        if !forward.search.has_begun() || !backward.search.has_begun() {
            return Ok(Turn::Paused);
        }
        let ahead = forward.meet(backward).map(|(cost, forward, backward)| Meeting {
            cost,
            forward,
            backward,
        });
        let behind = backward.meet(forward).map(|(cost, backward, forward)| Meeting {
            cost,
            forward,
            backward,
        });
        self.best = [self.best, ahead, behind].into_iter().flatten().min_by_key(|met| met.cost);

        let ends = [(forward.ranking, forward.bound), (backward.ranking, backward.bound)];
        let alone = |&(ranking, bound): &(Ranking, Option<Cost>)| {
            bound.filter(|bound| ranking == Ranking::Plain || !bound.is_finite())
        };
        let together = match ends {
            [(Ranking::Corrected, Some(one)), (Ranking::Corrected, Some(other))]
                if one.max(other).is_finite() =>
            {
                // The ranks of any two states on a solution, the earlier one's forward and the later one's backward, add up to at most twice its cost.
                if let Some(known) = self.upper_bound {
                    let wanted =
                        known.saturating_sub(Cost::new(1 + u64::from(self.parity.is_some())));
                    [forward.ceiling, backward.ceiling] =
                        [other, one].map(|rank| (wanted + wanted).saturating_sub(rank));
                }
                Some(one.min(other) + Cost::new(one.get().abs_diff(other.get()).div_ceil(2)))
            }
            _ => ends.iter().filter_map(alone).max(),
        };
        self.unmet_bound = together.unwrap_or(Cost::ZERO);
        if let Some(parity) = self.parity {
            self.unmet_bound += Cost::new((parity.get() ^ self.unmet_bound.get()) & 1);
        }
        self.unmet_bound = self.unmet_bound.min(self.upper_bound.unwrap_or(Cost::INFINITE));
        match self.best {
            Some(best) if together.is_none_or(|_| best.cost <= self.unmet_bound) => {
                Ok(Turn::Found(best))
            }
            _ if [forward.exhaustion, backward.exhaustion].contains(&Some(Ok(()))) => {
                Ok(Turn::Exhausted)
            }
            best => match (forward.exhaustion, backward.exhaustion) {
                (Some(one), Some(other)) => best
                    .map(Turn::Found)
                    .ok_or(one.and(other).err().unwrap_or(StopReason::Incomplete)),
                _ => Ok(Turn::Paused),
            },
        }
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> Cost {
        self.best.map_or(self.unmet_bound, |best| best.cost.min(self.unmet_bound))
    }

    /// The cheapest meeting so far.
    pub fn best(&self) -> Option<Meeting> {
        self.best
    }
}
