//! Making and estimating the children of a layer: the part of a beam search that threads share.

use std::borrow::Cow;

use crate::{Cost, Domain, Heuristic, MemoPolicy, Meter, StopReason, Threads};

/// The parents that a thread takes at a time. Fewer share costly estimates more evenly; more make
/// cheap ones worth the handing over.
pub(super) const CHUNK: usize = 256;

/// A state of the beam.
pub(super) struct Parent<D: Domain, H: Heuristic<D>> {
    pub(super) state: D::State,
    /// `None` if the heuristic would rather make it again.
    pub(super) memo: Option<H::Memo>,
    pub(super) cost: Cost,
    pub(super) estimate: Cost,
    pub(super) last_action: Option<D::Action>,
}

impl<D: Domain, H: Heuristic<D>> Parent<D, H> {
    /// A start.
    pub(super) fn new(state: D::State, estimate: Cost) -> Self {
        Self { state, memo: None, cost: Cost::ZERO, estimate, last_action: None }
    }
}

/// A state that may come into the beam. Most do not, so it is only made again if it does.
pub(super) struct Child<D: Domain, H: Heuristic<D>> {
    pub(super) cost: Cost,
    pub(super) estimate: Cost,
    pub(super) known: Known<H::Memo>,
    /// Its parent's place in the layer.
    pub(super) parent: u32,
    pub(super) action: D::Action,
}

/// What is known of a child besides its estimate.
pub(super) enum Known<M> {
    /// Nothing: it has not been made.
    Previewed,
    Goal,
    /// It is no goal. It has a memo unless the heuristic would rather make that again.
    Open(Option<M>),
}

/// The children of some parents, in order; or why they were not all made.
pub(super) type Children<D, H> = Result<Vec<Child<D, H>>, StopReason>;

/// Expands a batch. It is a function, so that only a search with threads needs its parts to be `Sync`.
pub(super) type Expand<D, H> = fn(&Batch<'_, D, H>, Threads) -> Vec<Children<D, H>>;

/// Some neighbours in a layer, and what it takes to expand them.
pub(super) struct Batch<'a, D: Domain, H: Heuristic<D>> {
    pub(super) domain: &'a D,
    pub(super) heuristic: &'a H,
    pub(super) parents: &'a [Parent<D, H>],
    /// The place of the first of those.
    pub(super) offset: usize,
    pub(super) meter: &'a Meter,
}

impl<D: Domain, H: Heuristic<D>> Batch<'_, D, H> {
    pub(super) fn expand_alone(&self, _: Threads) -> Vec<Children<D, H>> {
        self.chunks().map(|first| self.expand_chunk(first)).collect()
    }

    pub(super) fn expand_together(&self, threads: Threads) -> Vec<Children<D, H>>
    where
        Self: Sync,
        Child<D, H>: Send,
    {
        let threads = Threads::at_most(threads.count().min(self.chunks().len()));
        threads.map(self.chunks(), |first| self.expand_chunk(first))
    }

    fn chunks(&self) -> impl ExactSizeIterator<Item = usize> + Send + use<D, H> {
        (0..self.parents.len()).step_by(CHUNK)
    }

    fn expand_chunk(&self, first: usize) -> Children<D, H> {
        let &Self { domain, heuristic, parents, offset, meter } = self;
        let parents = &parents[first..parents.len().min(first + CHUNK)];
        let keeps_memos = heuristic.memo_policy() != MemoPolicy::Recompute;
        let mut children = Vec::with_capacity(3 * parents.len());
        let mut made: Option<D::State> = None;
        for (place, parent) in (offset + first..).zip(parents) {
            let Parent { state, cost, last_action, .. } = parent;
            let memo = parent
                .memo
                .as_ref()
                .map_or_else(|| Cow::Owned(heuristic.init(domain, state)), Cow::Borrowed);
            let add = |action| {
                let (estimate, known) = match heuristic.preview(domain, &memo, state, action) {
                    Some(estimate) => (estimate, Known::Previewed),
                    None => {
                        if children.len() % 64 == 63 {
                            meter.check()?;
                        }
                        let child = made.get_or_insert_with(|| state.clone());
                        child.clone_from(state);
                        domain.apply(child, action);
                        let mut memo = H::Memo::clone(&memo);
                        heuristic.update(domain, &mut memo, state, action, child);
                        let estimate = heuristic.value(&memo);
                        let open = Known::Open(keeps_memos.then_some(memo));
                        (estimate, if domain.is_goal(child) { Known::Goal } else { open })
                    }
                };
                let cost = *cost + domain.cost(state, action);
                children.push(Child { cost, estimate, known, parent: place as u32, action });
                Ok(())
            };
            match *last_action {
                Some(last) => domain.actions_after(state, last).try_for_each(add)?,
                None => domain.actions(state).try_for_each(add)?,
            }
        }
        meter.check().map(|()| children)
    }
}
