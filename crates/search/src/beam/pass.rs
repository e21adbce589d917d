//! One beam search, of one width.

use std::hash::Hash;

use super::children::{Batch, CHUNK, Child, Expand, Known, Parent};

use super::pace::Pace;
use super::seen::{Duplicates, LOOK_UPS, Seen};
use super::selection::{Selection, Standing};
use super::trail::Trail;
use crate::incumbent::Incumbent;
use crate::outcome::Omission;
use crate::{
    Cost, Domain, Guarantee, Heuristic, MemoPolicy, Meter, Observer, Origin, StateId, StopReason,
    Threads, Visit, Weight,
};

/// How many children are kept for each place in the next layer, since some will prove duplicates.
const CHILDREN_PER_PLACE: usize = 3;
const SPARE_CHILDREN: usize = 256;
/// The parents whose children are made at once, if threads share them.
const BATCH: usize = 8192;
/// The batches of states that are made between two looks at the clock.
const BATCHES_BETWEEN_CHECKS: usize = 8;
/// The least number of layers without a lower estimate after which a beam that has forgotten
/// states gives up, as it may be going round in circles.
const PATIENCE: usize = 1024;

/// What all passes of a search have in common.
pub(super) struct Settings<'a, D: Domain, H: Heuristic<D>> {
    pub(super) domain: &'a D,
    pub(super) heuristic: &'a H,
    pub(super) weight: Weight,
    pub(super) threads: Threads,
    pub(super) duplicates: Duplicates,
    pub(super) expand: Expand<D, H>,
}

/// How long a pass goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Until {
    FirstSolution,
    NoBetterSolution,
}

/// What a pass has left out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Losses {
    /// No solution through a state for which there was no room costs less than this.
    pub(super) for_room: Cost,
    /// The same for the states that were taken for dead ends or duplicates without a proof.
    pub(super) unproved: Cost,
    omission: Omission,
    /// The memory that it held at the end.
    pub(super) bytes: usize,
}

impl Losses {
    /// Succeeds if every state that could lead to a goal was searched.
    pub(super) fn confirm_none(self) -> Result<(), StopReason> {
        if self.for_room.is_finite() {
            Err(StopReason::Incomplete)
        } else {
            self.omission.confirm_exhausted()
        }
    }
}

pub(super) struct Pass<'a, 'i, D: Domain, H: Heuristic<D>> {
    settings: &'a Settings<'a, D, H>,
    guarantee: Guarantee,
    width: usize,
    /// If set, the pass narrows as far as it must to reach the incumbent's depth within the budget.
    pace: Option<&'a mut Pace>,
    incumbent: &'a mut Incumbent<'i, D::Action>,
    meter: &'a mut Meter,
    /// What the meter held before.
    held: usize,
    layer: Vec<Parent<D, H>>,
    /// The id in the trail of the layer's first state. The others' follow.
    first_id: usize,
    /// The layer before. The next is written over it, so that its heap memory is used again.
    spare_layer: Vec<Parent<D, H>>,
    children: Vec<Child<D, H>>,
    /// The heap memory that is claimed for the states and memos of both layers and of the children.
    layer_bytes: usize,
    trail: Trail<D::Action>,
    seen: Seen<D::State>,
    losses: Losses,
}

impl<'a, 'i, D: Domain<State: Eq + Hash>, H: Heuristic<D>> Pass<'a, 'i, D, H> {
    pub(super) fn new(
        settings: &'a Settings<'a, D, H>,
        width: usize,
        pace: Option<&'a mut Pace>,
        incumbent: &'a mut Incumbent<'i, D::Action>,
        meter: &'a mut Meter,
    ) -> Result<Self, StopReason> {
        let (width, held) = (width.clamp(1, u32::MAX as usize / 16), meter.held_memory());
        let seen = Seen::new(settings.duplicates, width, meter)?;
        Ok(Self {
            settings,
            guarantee: settings.heuristic.guarantee(),
            width,
            pace,
            incumbent,
            meter,
            held,
            layer: Vec::new(),
            first_id: 0,
            spare_layer: Vec::new(),
            children: Vec::new(),
            layer_bytes: 0,
            trail: Trail::new(),
            seen,
            losses: Losses {
                for_room: Cost::INFINITE,
                unproved: Cost::INFINITE,
                omission: Omission::Nothing,
                bytes: 0,
            },
        })
    }

    /// Searches from all of `starts`, however many, and then gives its memory back.
    pub(super) fn run(
        mut self,
        starts: &[D::State],
        until: Until,
        mut observer: Option<&mut (dyn Observer<D> + '_)>,
    ) -> Result<Losses, StopReason> {
        let (widest, mut selection) = (self.width, Selection::default());
        let mut front = self.open_starts(starts)?;
        let (mut lowest_estimate, mut last_progress) = (Cost::INFINITE, 0);
        for depth in 0.. {
            if front.estimate < lowest_estimate {
                (lowest_estimate, last_progress) = (front.estimate, depth);
            }
            let bound = front.bound.min(self.losses.for_room).min(self.losses.unproved);
            self.incumbent.prove(bound, self.meter);
            let is_stuck = self.seen.may_have_forgotten()
                && depth - last_progress > PATIENCE.max(last_progress);
            let is_done = until == Until::FirstSolution && self.incumbent.cost().is_finite();
            if self.layer.is_empty() || is_stuck || is_done {
                break;
            }
            if let Some(pace) = &mut self.pace {
                let paced = pace.width(depth, self.incumbent.length().unwrap_or(0), self.meter);
                self.width = widest.min(paced);
            }
            self.make_children(&mut selection, observer.as_deref_mut())?;
            front = self.fill_layer(&mut selection)?;
        }
        self.losses.for_room = self.losses.for_room.min(front.bound);
        self.losses.bytes = self.meter.held_memory().saturating_sub(self.held);
        self.meter.hold_memory(self.held).map(|()| self.losses)
    }

    fn open_starts(&mut self, starts: &[D::State]) -> Result<Front, StopReason> {
        let &Settings { domain, heuristic, .. } = self.settings;
        let mut front = Front::EMPTY;
        for (number, state) in (0..).zip(starts) {
            self.meter.check()?;
            self.meter.generate(1);
            let (origin, estimate) = (Origin::Start(number), heuristic.estimate(domain, state));
            if domain.is_goal(state) {
                self.incumbent.offer(self.trail.path(origin, Cost::ZERO), estimate, self.meter);
            } else if self.is_promising(Cost::ZERO, estimate) {
                let start = Parent::new(state.clone(), estimate);
                if self.seen.lower(domain, std::slice::from_ref(&start), self.meter)?[0] {
                    self.trail.add(origin, self.meter)?;
                    self.meter.push(&mut self.layer, start)?;
                    front.add(self.guarantee.proved(estimate), estimate);
                } else {
                    self.lose_duplicate(Cost::ZERO, estimate);
                }
            }
        }
        Ok(front)
    }

    /// Whether a state could lead to a better solution. If that is not known, it notes the loss.
    #[inline]
    fn is_promising(&mut self, cost: Cost, estimate: Cost) -> bool {
        if !(cost + estimate).is_finite() {
            self.lose_unproved(Omission::of(estimate, self.guarantee), cost, estimate);
            return false;
        }
        cost + self.guarantee.proved(estimate) < self.incumbent.cost()
    }

    #[inline]
    fn lose_duplicate(&mut self, cost: Cost, estimate: Cost) {
        if self.settings.duplicates == Duplicates::ByHash {
            self.lose_unproved(Omission::Unproved, cost, estimate);
        }
    }

    #[inline]
    fn lose_unproved(&mut self, omission: Omission, cost: Cost, estimate: Cost) {
        self.losses.omission = self.losses.omission.max(omission);
        self.losses.unproved = self.losses.unproved.min(cost + self.guarantee.proved(estimate));
    }

    #[inline]
    fn origin_of(&self, child: &Child<D, H>) -> Origin<D::Action> {
        Origin::Step(StateId::new(self.first_id + child.parent as usize), child.action)
    }

    fn offer(&mut self, origin: Origin<D::Action>, cost: Cost, estimate: Cost) {
        self.incumbent.offer(self.trail.path(origin, cost), estimate, self.meter);
    }

    fn make_children(
        &mut self,
        selection: &mut Selection,
        mut observer: Option<&mut (dyn Observer<D> + '_)>,
    ) -> Result<(), StopReason> {
        let &Settings { domain, heuristic, threads, expand, .. } = self.settings;
        let most = CHILDREN_PER_PLACE * self.width + SPARE_CHILDREN;
        let batch_size = if threads.count() == 1 { CHUNK } else { BATCH };
        for offset in (0..self.layer.len()).step_by(batch_size) {
            let parents = &self.layer[offset..self.layer.len().min(offset + batch_size)];
            for (id, &Parent { ref state, cost, estimate, .. }) in
                (self.first_id + offset..).zip(parents)
            {
                self.meter.expand()?;
                if let Some(observer) = &mut observer {
                    let path = &|| self.trail.path(self.trail.origin(StateId::new(id)), cost);
                    observer.observe(&Visit { state, cost, estimate, path });
                }
            }
            let batch = Batch { domain, heuristic, parents, offset, meter: self.meter };
            for children in expand(&batch, threads) {
                for child @ Child { cost, estimate, .. } in children? {
                    self.meter.generate(1);
                    if matches!(child.known, Known::Goal) && cost.is_finite() {
                        self.offer(self.origin_of(&child), cost, estimate);
                    } else if self.is_promising(cost, estimate) {
                        self.meter.push(&mut self.children, child)?;
                    }
                }
                if self.children.len() > 2 * most {
                    self.rank_children(selection)?;
                    selection.take(most);
                    self.lose_for_room(selection);
                    let mut are_taken = selection.are_taken().iter();
                    self.children.retain(|_| are_taken.next() == Some(&true));
                }
            }
        }
        self.rank_children(selection)
    }

    fn rank_children(&mut self, selection: &mut Selection) -> Result<(), StopReason> {
        let standings = self.children.iter().enumerate().map(|(index, child)| {
            let estimates = [child.estimate, self.layer[child.parent as usize].estimate];
            Standing::new(self.settings.weight.rank(child.cost, child.estimate), estimates, index)
        });
        selection.reset(standings, self.meter)
    }

    fn lose_for_room(&mut self, selection: &Selection) {
        let bounds = self.children.iter().zip(selection.are_taken()).map(|(child, &is_taken)| {
            let bound = child.cost + self.guarantee.proved(child.estimate);
            std::hint::select_unpredictable(is_taken, Cost::INFINITE, bound)
        });
        self.losses.for_room = bounds.fold(self.losses.for_room, Cost::min);
    }

    /// Makes a layer of the best children that are not duplicates.
    fn fill_layer(&mut self, selection: &mut Selection) -> Result<Front, StopReason> {
        let (mut layer, mut front) = (std::mem::take(&mut self.spare_layer), Front::EMPTY);
        let (mut len, mut bytes) = (0, 0);
        while len < self.width && !selection.is_empty() {
            for (number, batch) in (1..).zip(selection.take(self.width - len).chunks(LOOK_UPS)) {
                if number % BATCHES_BETWEEN_CHECKS == 0 {
                    self.meter.check()?;
                }
                let places = len..len + batch.len();
                while layer.len() < places.end {
                    self.meter
                        .push(&mut layer, Parent::new(self.layer[0].state.clone(), Cost::ZERO))?;
                }
                for (&index, place) in batch.iter().zip(&mut layer[places.clone()]) {
                    self.make_state(&self.children[index as usize], place);
                }
                let are_new =
                    self.seen.lower(self.settings.domain, &layer[places.clone()], self.meter)?;
                for ((&index, place), is_new) in batch.iter().zip(places).zip(are_new) {
                    let Parent { cost, estimate, .. } = layer[place];
                    if !is_new {
                        self.lose_duplicate(cost, estimate);
                    } else if let Some(heap_bytes) =
                        self.admit(index as usize, &mut layer[place])?
                    {
                        if len < place {
                            layer.swap(len, place);
                        }
                        front.add(cost + self.guarantee.proved(estimate), estimate);
                        (len, bytes) = (len + 1, bytes + heap_bytes);
                    }
                }
                self.meter.claim_memory(bytes.saturating_sub(self.layer_bytes))?;
                self.layer_bytes = self.layer_bytes.max(bytes);
            }
        }
        self.lose_for_room(selection);
        self.children.clear();
        layer.truncate(len);
        self.spare_layer = std::mem::replace(&mut self.layer, layer);
        self.first_id = self.trail.compact(len, self.meter)?;
        Ok(front)
    }

    #[inline]
    fn make_state(&self, child: &Child<D, H>, place: &mut Parent<D, H>) {
        place.state.clone_from(&self.layer[child.parent as usize].state);
        self.settings.domain.apply(&mut place.state, child.action);
        (place.cost, place.estimate, place.last_action) =
            (child.cost, child.estimate, Some(child.action));
    }

    /// Completes the child of this `index`, whose state is in `place`, unless that proves a goal. Gives the
    /// heap memory that a place like it takes: in both layers, and with the memos of its children.
    #[inline]
    fn admit(
        &mut self,
        index: usize,
        place: &mut Parent<D, H>,
    ) -> Result<Option<usize>, StopReason> {
        let &Settings { domain, heuristic, .. } = self.settings;
        let child @ &Child { cost, estimate, action, parent, .. } = &self.children[index];
        let origin = self.origin_of(child);
        if matches!(child.known, Known::Previewed) && domain.is_goal(&place.state) {
            self.offer(origin, cost, estimate);
            return Ok(None);
        }
        self.trail.add(origin, self.meter)?;
        let MemoPolicy::Store { heap_bytes: memo_bytes } = heuristic.memo_policy() else {
            return Ok(Some(2 * domain.heap_bytes(&place.state)));
        };
        let memos = match &mut self.children[index].known {
            Known::Open(memo) => {
                place.memo = memo.take();
                2 * CHILDREN_PER_PLACE + 2
            }
            _ => {
                let Parent { state, memo, .. } = &self.layer[parent as usize];
                place.memo.clone_from(memo);
                let memo = place.memo.get_or_insert_with(|| heuristic.init(domain, state));
                heuristic.update_previewed(domain, memo, state, action, &place.state, estimate);
                2
            }
        };
        Ok(Some(2 * domain.heap_bytes(&place.state) + memos * memo_bytes))
    }
}

/// The best that a layer holds.
#[derive(Clone, Copy)]
struct Front {
    /// No solution through it costs less.
    bound: Cost,
    estimate: Cost,
}

impl Front {
    const EMPTY: Self = Self { bound: Cost::INFINITE, estimate: Cost::INFINITE };

    #[inline]
    fn add(&mut self, bound: Cost, estimate: Cost) {
        *self = Self { bound: self.bound.min(bound), estimate: self.estimate.min(estimate) };
    }
}
