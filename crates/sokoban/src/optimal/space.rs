//! Single shoves and their bounds, for A*.

use puzzlekit_search::portfolio::{Child, Finding, LazySpace};
use puzzlekit_search::{Cost, Meter, StopReason};

use super::conflicts::{Conflicts, Interruption, Probe};
use super::matching::{Matcher, with_parity};
use super::pushes::pushes;
use crate::any::{Outlook, Plan};
use crate::board::{Bits, Board, Distances, Haul, Hauler, Position, View};
use crate::deadlock::Detector;
use crate::limits::check_if_wide;
use crate::pi_corral::Boxes;
use crate::tunnel::Tunnels;

type Children<const W: usize> = Vec<Child<Position<W>, Haul>>;

/// What one search works with.
#[derive(Debug)]
pub(super) struct Tools<const W: usize> {
    pub(super) matcher: Matcher<W>,
    pub(super) tunnels: Tunnels<W>,
    pub(super) conflicts: Option<Conflicts<W>>,
    pub(super) guide: Option<Guide<W>>,
}

/// Among equally promising states, those further along a packing plan come first.
#[derive(Debug)]
pub(super) struct Guide<const W: usize> {
    plan: Plan<W>,
    hauler: Hauler<W>,
    outlook: Outlook<W>,
}

impl<const W: usize> Guide<W> {
    pub(super) fn new(board: &Board<W>, seed: u64, meter: &mut Meter) -> Result<Self, StopReason> {
        Ok(Self {
            plan: Plan::rough(board, seed, meter)?,
            hauler: Hauler::new(board),
            outlook: Outlook::new(),
        })
    }
}

pub(super) struct Space<'a, const W: usize> {
    pub(super) detector: &'a mut Detector<W>,
    pub(super) tools: &'a mut Tools<W>,
    pub(super) pause: u64,
    /// Whether to search corrals, which pays only once a search has gone on for a while.
    pub(super) is_thorough: bool,
}

impl<const W: usize> LazySpace for Space<'_, W> {
    type State = Position<W>;
    type Action = Haul;

    fn examine(
        &mut self,
        position: &Position<W>,
        cost: Cost,
        estimate: Cost,
        children: &mut Children<W>,
        meter: &mut Meter,
    ) -> Result<Finding, StopReason> {
        check_if_wide::<W>(meter)?;
        let (cost, estimate) = (pushes(cost), pushes(estimate));
        let view = self.detector.board.view(position);
        if self.detector.board.is_finished(&view) {
            return Ok(Finding::Goal);
        }
        let Some(distances) = self.detector.distances(&view) else { return Ok(Finding::Expanded) };
        let Some(matching) = self.tools.matcher.cost(&distances, position) else {
            return Ok(Finding::Expanded);
        };
        // No solution beats what any search has proved, so a fresh start need not climb there again.
        let proved = (meter.lower_bound().get() as u32).saturating_sub(cost);
        let bound = if self.tools.guide.is_some() { matching.max(proved) } else { matching };
        if bound > estimate {
            return Ok(Finding::Deferred(bound.into()));
        }
        if self.is_thorough && self.detector.has_dead_corral(&view, None) {
            return Ok(Finding::Expanded);
        }
        if let Some(conflicts) = &mut self.tools.conflicts {
            let mut probe = Probe { conflicts, detector: self.detector, meter, pause: self.pause };
            match probe.bound(&view, estimate) {
                Ok(None) => return Ok(Finding::Expanded),
                Ok(Some(bound)) if bound > estimate => {
                    return Ok(Finding::Deferred(with_parity(bound, matching).into()));
                }
                Ok(Some(_)) => {}
                Err(Interruption::Pause) => return Ok(Finding::Deferred(estimate.into())),
                Err(Interruption::Limit(reason)) => return Err(reason),
            }
        }
        self.list_children(&view, &distances, estimate, children);
        Ok(Finding::Expanded)
    }
}

impl<const W: usize> Space<'_, W> {
    fn list_children(
        &mut self,
        view: &View<W>,
        distances: &Distances<W>,
        estimate: u32,
        children: &mut Children<W>,
    ) {
        let (detector, Tools { matcher, tunnels, guide, .. }) = (&*self.detector, &mut *self.tools);
        let (board, shoves) = (&detector.board, detector.shoves(view, Boxes::All));
        let bound = |haul: Haul, count: u32| {
            let bound = matcher.after(haul, count)?.max(estimate.saturating_sub(count));
            (!detector.is_plainly_dead(&haul.moved(view.boxes), haul.to)).then_some(bound)
        };
        let mut add = |plan: Option<&Plan<W>>, child: View<W>, haul, count, bound: u32| {
            let progress = plan.map_or(0, |plan| {
                let standing = plan.standing(child.boxes);
                let early = ((child.boxes & board.goals) - plan.boxes(standing)).len() as u32;
                u32::from(standing.left).min(0xfff) << 6 | early.min(0x3f)
            });
            let tie = progress << 14 | bound.min(0x3fff);
            children.push(
                Child::new(child.position(), haul, Cost::from(count), bound.into()).with_tie(tie),
            );
        };
        for shove in shoves.iter() {
            let Some((haul, count)) = tunnels.run(board, view.boxes, shove) else { continue };
            let Some(bound) = bound(haul, count) else { continue };
            let child = if count == 1 {
                board.after(view, shove)
            } else {
                board.view(&haul.moved(view.boxes))
            };
            add(guide.as_ref().map(|guide| &guide.plan), child, haul, count, bound);
        }
        // Short cuts along the plan. They only add to the moves, so no solution is lost.
        let Some(Guide { plan, hauler, outlook }) = guide else { return };
        let now = plan.standing(view.boxes);
        hauler.survey(view);
        let is_placed = |square| plan.boxes(now).contains(square).into();
        for from in hauler.queue(shoves.boxes(), is_placed) {
            plan.look(view.boxes, from, outlook);
            let wanted: Bits<W> = outlook
                .gainful
                .into_iter()
                .filter(|&to| outlook.with(plan, to).0 < now.left)
                .collect();
            if wanted.is_empty() {
                continue;
            }
            for prospect in hauler
                .hauls(view, from, distances.live)
                .0
                .iter()
                .filter(|next| wanted.contains(next.haul.to))
            {
                let (haul, count) = (prospect.haul, u32::from(prospect.shoves));
                if let Some(bound) = bound(haul, count) {
                    add(Some(plan), board.view(&haul.moved(view.boxes)), haul, count, bound);
                }
            }
        }
    }
}
