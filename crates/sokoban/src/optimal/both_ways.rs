//! A search from both ends, in which each end makes up for the error of the other's estimate.
//!
//! This is BAE*, by Samir Sadhukhan. A state is ranked by its cost plus its estimate, plus what the
//! estimate of the way back falls short of that cost. As the matchings are consistent, a solution
//! that has not been met yet costs at least the mean of the two lowest ranks.

use std::sync::Arc;

use puzzlekit_search::portfolio::{Child, Finding, LazySpace, Strategy, Turn};
use puzzlekit_search::{Cost, Meter, StopReason};

use super::matching::{Matcher, with_parity};
use super::pushes::{Method, Proof, Shared, Tree, pushes};
use crate::board::{Distances, Haul, Position, Way, joined};
use crate::deadlock::Detector;
use crate::limits::check_if_wide;
use crate::pi_corral::Boxes;

#[derive(Default)]
pub(super) struct BothWays<const W: usize> {
    /// By way.
    trees: Option<[Tree<W>; 2]>,
    /// For the way ahead and the way back, at each end.
    matchers: [[Matcher<W>; 2]; 2],
    /// The cheapest solution so far, and a state on it that both ends know.
    meeting: Option<(u32, Position<W>)>,
}

struct Space<'a, const W: usize> {
    detector: &'a mut Detector<W>,
    behind: Arc<Distances<W>>,
    matchers: &'a mut [Matcher<W>; 2],
    opposite: &'a Tree<W>,
    meeting: &'a mut Option<(u32, Position<W>)>,
}

impl<const W: usize> Strategy<Shared<W>, Proof> for BothWays<W> {
    fn take_turn(
        &mut self,
        shared: &mut Shared<W>,
        meter: &mut Meter,
    ) -> Result<Turn<Proof>, StopReason> {
        let is_new = self.trees.is_none();
        let [forward, backward] =
            self.trees.get_or_insert_with(|| [Way::Push, Way::Pull].map(|way| shared.tree(way)));
        let (nodes, mut is_exhausted) = (shared.turn_nodes(Method::BothWays).div_ceil(2), false);
        // An empty first turn stores the backward starts, so that they can be met.
        let turns = [(Way::Pull, 0), (Way::Push, nodes), (Way::Pull, nodes)];
        for (way, nodes) in turns.into_iter().skip(usize::from(!is_new)) {
            let (tree, opposite) = if way == Way::Push {
                (&mut *forward, &*backward)
            } else {
                (&mut *backward, &*forward)
            };
            let behind = Arc::clone(&shared.detector(way.opposite()).open_floor);
            let (matchers, meeting) = (&mut self.matchers[way.index()], &mut self.meeting);
            let mut space =
                Space { detector: shared.detector(way), behind, matchers, opposite, meeting };
            is_exhausted |= tree.advance(&mut space, nodes, meter)? == Turn::Exhausted;
        }
        let detector = shared.detector(Way::Push);
        let matching = self.matchers[0][0].cost(&detector.open_floor, &detector.board.start());
        let mean = pushes(forward.lower_bound() + backward.lower_bound()).div_ceil(2);
        let unmet = matching.filter(|_| !is_exhausted).map(|matching| with_parity(mean, matching));
        let Some(bound) = unmet.into_iter().chain(self.meeting.map(|(cost, _)| cost)).min() else {
            return Ok(Turn::Found(Proof::Unsolvable));
        };
        let is_met = shared.prove(Method::BothWays, bound.into(), meter);
        let best = self.meeting.filter(|&(cost, _)| Cost::from(cost) <= meter.lower_bound());
        let halves = best.and_then(|(_, at)| forward.path_to(&at).zip(backward.path_to(&at)));
        let proof = halves.map(|(pushed, pulled)| Proof::Best(joined(Way::Push, pushed, pulled)));
        Ok(proof.or(is_met).map_or(Turn::Paused, Turn::Found))
    }
}

impl<const W: usize> LazySpace for Space<'_, W> {
    type State = Position<W>;
    type Action = Haul;

    fn examine(
        &mut self,
        position: &Position<W>,
        cost: Cost,
        estimate: Cost,
        children: &mut Vec<Child<Position<W>, Haul>>,
        meter: &mut Meter,
    ) -> Result<Finding, StopReason> {
        check_if_wide::<W>(meter)?;
        let (cost, estimate) = (pushes(cost), pushes(estimate));
        let [to_go, so_far] = &mut *self.matchers;
        let Some(ahead) = to_go.cost(&self.detector.open_floor, position) else {
            return Ok(Finding::Expanded);
        };
        let error = cost.saturating_sub(so_far.cost(&self.behind, position).unwrap_or(cost));
        if ahead + error > estimate {
            return Ok(Finding::Deferred((ahead + error).into()));
        }
        if let Some(rest) = self.opposite.cost_to(position).map(pushes)
            && self.meeting.is_none_or(|(best, _)| cost + rest < best)
        {
            *self.meeting = Some((cost + rest, *position));
        }
        let view = self.detector.board.view(position);
        if self.detector.is_dead(&view, None) {
            return Ok(Finding::Expanded);
        }
        // Tunnels stay unfolded: the ends could pass each other inside one without meeting.
        let (detector, board) = (&*self.detector, &self.detector.board);
        for shove in detector.shoves(&view, Boxes::All).iter() {
            let moved = board.shoved(view.boxes, shove);
            let haul = Haul { from: shove.from, to: board.target(shove), robot: moved.robot };
            if let Some(ahead) =
                to_go.after(haul, 1).filter(|_| !detector.is_plainly_dead(&moved, haul.to))
            {
                let error = error.max((cost + 1).saturating_sub(so_far.at_most_after(haul)));
                let next = board.after(&view, shove).position();
                let child = Child::new(next, haul, Cost::ONE, (ahead + error).into());
                children.push(child.with_tie(ahead));
            }
        }
        Ok(Finding::Expanded)
    }
}
