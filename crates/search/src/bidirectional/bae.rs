//! BAE* for any reversible domain.

use std::hash::Hash;

use super::checks::{CheckedBackward, replay};
use super::corrected::End;
use super::half::Half;
use super::meeting::Bidirectional;
use crate::{
    Backward, Budget, Eager, FnHeuristic, Heuristic, Meter, Observable, Observer, Outcome, Report,
    Reversible, Search, StopReason, Turn, Unpacked,
};

/// The nodes of one end before the other has its turn. The search can run on for twice as many after
/// its proof is complete; fewer would spend more time on changing ends.
const TURN: u64 = 16;

/// BAE*, by Samir Sadhukhan: A* from both ends, in which each makes up for the error of the other's
/// estimate.
///
/// A state is ranked by its cost plus its estimate, plus what the estimate of the way back falls short
/// of that cost. With consistent heuristics, a solution that has not been met yet costs at least the
/// mean of the two lowest ranks. With admissible ones it is plain A* from both ends, and still optimal.
///
/// It checks each action that it takes back, and replays its solution forwards. If they do not agree
/// it stops with [`StopReason::BrokenContract`].
///
/// ```
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{BaeStar, Budget, Search, Zero};
///
/// let search = BaeStar::new(&Pancakes, &Gaps, |_starts| Zero);
/// let report = search.solve(&[5, 2, 7, 0, 3, 6, 1, 4], &Budget::unlimited());
/// assert!(report.solution().unwrap().is_optimal());
/// ```
#[derive(Debug)]
#[must_use]
pub struct BaeStar<'a, D, H, F> {
    domain: &'a D,
    to_goal: &'a H,
    to_start: F,
    parity: Parity,
}

/// Whether the costs of all solutions are alike in being even or odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Parity {
    Any,
    Fixed,
}

impl<'a, D: Reversible<State: Eq + Hash>, H: Heuristic<D>, F> BaeStar<'a, D, H, F> {
    /// BAE* over `domain`. `to_goal` guides it forwards. Given the starts, `to_start` makes the
    /// heuristic that guides it backwards, to the nearest of them.
    pub fn new<G>(domain: &'a D, to_goal: &'a H, to_start: F) -> Self
    where
        F: Fn(&[D::State]) -> G,
        G: Heuristic<Backward<'a, D>>,
    {
        Self { domain, to_goal, to_start, parity: Parity::Any }
    }

    /// Gives the caller's word that the costs of any two solutions differ by an even number, as in sliding
    /// tiles. The proof then ends sooner.
    pub fn with_fixed_parity(self) -> Self {
        Self { parity: Parity::Fixed, ..self }
    }

    fn search(
        &self,
        to_start: &impl Heuristic<Backward<'a, D>>,
        starts: &[D::State],
        meter: &mut Meter,
        mut after_step: impl FnMut(&Half<D, Unpacked>),
    ) -> Result<Outcome<D::Action>, StopReason> {
        let (domain, reversed, checked) =
            (self.domain, Backward::new(self.domain), CheckedBackward::new(self.domain));
        let ahead = |state: &D::State| self.to_goal.estimate(domain, state);
        let behind = |state: &D::State| to_start.estimate(&reversed, state);
        let to_goal = FnHeuristic::new(self.to_goal.guarantee(), ahead);
        let to_start = FnHeuristic::new(to_start.guarantee(), behind);
        let forward = &mut End { domain, ahead: Eager::new(self.to_goal), behind: &to_start };
        let backward =
            &mut End { domain: &checked, ahead: Eager::new(&to_start), behind: &to_goal };

        let mut goals = Vec::new();
        domain
            .goal_states()
            .try_for_each(|goal| meter.check().and_then(|()| meter.push(&mut goals, goal)))?;
        let mut search = Bidirectional::new(starts.iter().cloned(), goals, Unpacked);
        loop {
            let turn = search.advance_watched(forward, backward, TURN, meter, &mut after_step);
            checked.check()?;
            let meeting = match turn? {
                Turn::Exhausted => return Ok(Outcome::Unsolvable),
                Turn::Found(meeting) => meeting,
                Turn::Paused => {
                    meter.raise_lower_bound(search.lower_bound());
                    if let (Parity::Fixed, Some(best)) = (self.parity, search.best()) {
                        search = search.with_parity(best.cost);
                    }
                    continue;
                }
            };
            let tree = search.forward_tree();
            let rest = search.backward_tree().way_back(meeting.backward).map(|(state, _)| state);
            let middle = tree.state(meeting.forward).into_owned();
            let solution = replay(domain, tree.path_to(domain, meeting.forward), middle, rest)?;
            let at_ends = ahead(&solution.end(domain, starts)).max(behind(&starts[solution.start]));
            return solution
                .with_lower_bound(search.lower_bound())
                .check_promise(|| at_ends)
                .into_outcome();
        }
    }
}

impl<'a, D, H, F, G> Search<D> for BaeStar<'a, D, H, F>
where
    D: Reversible<State: Eq + Hash>,
    H: Heuristic<D>,
    F: Fn(&[D::State]) -> G,
    G: Heuristic<Backward<'a, D>>,
{
    fn solve_from(&self, starts: &[D::State], budget: &Budget) -> Report<D::Action> {
        let mut meter = budget.start();
        let outcome = self.search(&(self.to_start)(starts), starts, &mut meter, |_| ());
        meter.report(outcome)
    }
}

/// Shows the expansions of the forward end.
impl<'a, D, H, F, G> Observable<D> for BaeStar<'a, D, H, F>
where
    D: Reversible<State: Eq + Hash>,
    H: Heuristic<D>,
    F: Fn(&[D::State]) -> G,
    G: Heuristic<Backward<'a, D>>,
{
    fn solve_observed(
        &self,
        starts: &[D::State],
        budget: &Budget,
        observer: &mut dyn Observer<D>,
    ) -> Report<D::Action> {
        let mut meter = budget.start();
        let show = |end: &Half<D, _>| end.show_with(self.domain, self.to_goal, observer);
        let outcome = self.search(&(self.to_start)(starts), starts, &mut meter, show);
        meter.report(outcome)
    }
}
