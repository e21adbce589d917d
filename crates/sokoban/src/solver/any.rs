//! The search for any solution: feature-space searches and greedy ones that take turns.
//!
//! A few keep their strategies for as long as memory lasts, and the others start again and again with new ones. A
//! search is done when it comes to a position that any other has reached from the other end.

use puzzlekit_search::portfolio::{Strategy, take_turns};
use puzzlekit_search::{Budget, Cost, Meter, Report, Search, Solution, Turn, Verdict};

use super::extensions::Extensions;
use super::fess_runs::{FESS_SLOTS, FessRuns};
use super::greedy_runs::GreedyRuns;
use super::meetings::Meetings;
use super::shares::HAS_ALL_METHODS;
use super::slot::{Shared, Slot};
use super::standing::{End, Standing, Track};
use super::strategies::{FessStrategy, GreedyStrategy, Series};
use crate::domain::{MacroMove, MacroMoves, Position};
use crate::knowledge::Knowledge;
use crate::technique::Technique;

/// The forward search with no plan, and one of the three that start again and again.
const FESS_SLOTS_LIKE_GREEDY: [usize; 2] = [3, 6];

/// What a slot begins with. Without a strategy of its own, it starts again and again.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Opening {
    Fess(usize, Option<FessStrategy>),
    Greedy(usize, Series, Option<GreedyStrategy>),
}

impl Opening {
    /// Those of the stock solver.
    pub(super) fn usual<const W: usize>(knowledge: &Knowledge<W>) -> Vec<Self> {
        if HAS_ALL_METHODS && knowledge.uses(Technique::Greedy) {
            Self::all()
        } else {
            Self::fess()
        }
    }

    /// The feature-space searches alone. Their nodes go furthest, and their solutions are the shorter ones.
    pub(super) fn fess() -> Vec<Self> {
        let fixed = FessStrategy::fixed();
        (0..FESS_SLOTS).map(|index| Self::Fess(index, fixed.get(index).copied())).collect()
    }

    /// Those first, less the ones whose levels the greedy searches solve sooner, and then the greedy ones.
    pub(crate) fn all() -> Vec<Self> {
        let is_needed = |opening: &Self| matches!(opening, Self::Fess(index, _) if !FESS_SLOTS_LIKE_GREEDY.contains(index));
        let fess = Self::fess().into_iter().filter(is_needed);
        let fixed = GreedyStrategy::fixed().map(|(strategy, series)| (series, Some(strategy)));
        let slots = fixed.into_iter().chain(Series::SLOTS.map(|series| (series, None)));
        fess.chain(
            slots.enumerate().map(|(index, (series, fixed))| Self::Greedy(index, series, fixed)),
        )
        .collect()
    }
}

/// The searches of one thread.
pub(crate) struct AnySolution<'k, const W: usize> {
    pub(crate) knowledge: &'k Knowledge<W>,
    pub(crate) extensions: &'k Extensions,
    pub(crate) meetings: &'k Meetings,
    pub(crate) openings: Vec<Opening>,
}

type Slots<'k, const W: usize> =
    Vec<Box<dyn Strategy<Shared<'k, W>, Verdict<Vec<MacroMove>>> + Send + 'k>>;

impl<'k, const W: usize> AnySolution<'k, W> {
    fn begin(&self, memory: Option<usize>) -> (Slots<'k, W>, Shared<'k, W>) {
        let mut slots = Slots::new();
        for (place, &opening) in self.openings.iter().enumerate() {
            match opening {
                Opening::Fess(index, fixed) => {
                    slots.push(Box::new(Slot::new(place, FessRuns::new(index, fixed))))
                }
                Opening::Greedy(index, series, fixed) if HAS_ALL_METHODS => {
                    slots.push(Box::new(Slot::new(place, GreedyRuns::new(index, series, fixed))))
                }
                Opening::Greedy(..) => {}
            }
        }
        let (&Self { knowledge, extensions, meetings, .. }, held) =
            (self, vec![0; self.openings.len()]);
        (
            slots,
            Shared {
                knowledge,
                extensions,
                meetings,
                memory,
                held,
                best_paths: Default::default(),
            },
        )
    }

    /// These searches as one among those for the best solution. A turn is that of one slot, and they end once a solution is in hand.
    pub(super) fn contender<'s, 'l: 'k>(
        &self,
        memory: Option<usize>,
    ) -> impl Strategy<&'s Standing<'l, W>, End> + Send + use<'k, 's, 'l, W> {
        let ((mut slots, mut shared), mut next) = (self.begin(memory), 0);
        move |standing: &mut &'s Standing<'l, W>, meter: &mut Meter| {
            if standing.solution(Track::Best).is_some() {
                return Ok(Turn::Exhausted);
            }
            let (slot, count) = (next, slots.len());
            next += 1;
            match slots[slot % count].take_turn(&mut shared, meter)? {
                Turn::Found(Verdict::Solved(moves)) => {
                    standing.offer_moves(Some(moves)).map(|()| standing.turn(Track::Best))
                }
                Turn::Found(Verdict::Unsolvable) => Ok(Turn::Found(End::Unsolvable)),
                Turn::Paused | Turn::Exhausted => Ok(Turn::Paused),
            }
        }
    }
}

/// Backward searches aim at the level's start, so the starts must be that.
impl<'k, const W: usize> Search<MacroMoves<'k, W>> for AnySolution<'k, W> {
    fn solve_from(&self, _: &[Position<W>], budget: &Budget) -> Report<MacroMove> {
        let (slots, mut shared) = self.begin(budget.memory());
        let slots = slots
            .into_iter()
            .map(|slot| slot as Box<dyn Strategy<_, Verdict<Vec<MacroMove>>>>)
            .collect();
        let mut meter = budget.start();
        let verdict = take_turns(slots, &mut shared, &mut meter);
        let solution = |moves: Vec<MacroMove>| {
            let pushes = moves.iter().map(|action| Cost::from(action.pushes())).sum();
            Solution::new(moves, pushes, Cost::ZERO)
        };
        meter.report(verdict.map(|verdict| verdict.map(solution).into()))
    }
}
