//! The tree of a search that stores its states: how each was reached, and the way back.

use std::borrow::{Borrow, Cow};
use std::fmt;

use super::{Arrival, Packing, StateId, StateStore, Unpacked};
use crate::{Cost, Domain, Meter, Solution, StopReason};

/// How a state was reached. No other case will be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin<A> {
    /// It is the start with this number.
    Start(u32),
    /// By an action from a parent.
    Step(StateId, A),
}

impl<A: Copy> Origin<A> {
    /// Follows `origins`, which are by id, back from this one, and shows `on_step` each parent with the
    /// action played in it. Gives the number of the start, and the actions in playing order.
    pub(crate) fn trace(
        mut self,
        origins: &[Self],
        mut on_step: impl FnMut(StateId, A),
    ) -> (usize, Vec<A>) {
        let mut actions = Vec::new();
        loop {
            match self {
                Self::Step(parent, action) => {
                    on_step(parent, action);
                    actions.push(action);
                    self = origins[parent.index()];
                }
                Self::Start(start) => {
                    actions.reverse();
                    return (start as usize, actions);
                }
            }
        }
    }
}

/// The states that a search has met, each once, with its [`Origin`].
///
/// ```
/// use puzzlekit_search::sample::Pancakes;
/// use puzzlekit_search::{Budget, Origin, SearchTree, Unpacked};
///
/// let (mut tree, meter) = (SearchTree::new(Unpacked), &mut Budget::unlimited().start());
/// let start = tree.add(&Pancakes, &[1, 0], Origin::Start(0), meter)?.id();
/// let goal = tree.add(&Pancakes, &[0, 1], Origin::Step(start, 2), meter)?.id();
/// assert_eq!(tree.path_to(&Pancakes, goal).actions, [2]);
/// # Ok::<(), puzzlekit_search::StopReason>(())
/// ```
pub struct SearchTree<S: Clone, A, P: Packing<S> = Unpacked> {
    pub(crate) store: StateStore<P::Packed, P::List>,
    origins: Vec<Origin<A>>,
    packing: P,
}

impl<S: Clone, A: Copy, P: Packing<S>> SearchTree<S, A, P> {
    /// A tree with no states, which stores them by `packing`.
    pub fn new(packing: P) -> Self {
        Self { store: StateStore::with_list(packing.list()), origins: Vec::new(), packing }
    }

    /// Adds `state` unless it is known.
    ///
    /// # Errors
    /// The limit of `meter` that was reached as the tree grew. Nothing must be added after that.
    #[inline(always)]
    pub fn add(
        &mut self,
        domain: &impl Domain<State = S>,
        state: &S,
        origin: Origin<A>,
        meter: &mut Meter,
    ) -> Result<Arrival, StopReason> {
        let arrival =
            self.store.insert(&self.packing.pack(state), domain.heap_bytes(state), meter)?;
        if let Arrival::New(_) = arrival {
            meter.push(&mut self.origins, origin)?;
        }
        Ok(arrival)
    }

    /// The id of `state`, if it is here.
    #[inline]
    pub fn find(&self, state: &S) -> Option<StateId> {
        self.store.find(&self.packing.pack(state))
    }

    /// The state with this id.
    #[inline(always)]
    pub fn state(&self, id: StateId) -> Cow<'_, S> {
        match self.store.state(id) {
            Cow::Borrowed(packed) => self.packing.unpack(packed),
            Cow::Owned(packed) => Cow::Owned(self.packing.unpack(&packed).into_owned()),
        }
    }

    /// Every state, in the order of their ids.
    pub fn states(&self) -> impl Iterator<Item = Cow<'_, S>> {
        self.ids().map(|id| self.state(id))
    }

    /// Every id, in order. A state comes after its parent, unless its [origin was set](Self::set_origin).
    pub fn ids(&self) -> impl ExactSizeIterator<Item = StateId> + use<S, A, P> {
        (0..self.origins.len()).map(StateId::new)
    }

    /// How the state with this id was reached.
    #[inline]
    pub fn origin(&self, id: StateId) -> Origin<A> {
        self.origins[id.index()]
    }

    /// The action by which the state with this id was reached, unless it is a start.
    #[inline]
    pub fn last_action(&self, id: StateId) -> Option<A> {
        match self.origin(id) {
            Origin::Start(_) => None,
            Origin::Step(_, action) => Some(action),
        }
    }

    /// Records another way to a state, which must not lead through that state.
    pub fn set_origin(&mut self, id: StateId, origin: Origin<A>) {
        self.origins[id.index()] = origin;
    }

    /// The way from `id` back to its start: each earlier state, with the action played in it.
    pub fn way_back(&self, mut id: StateId) -> impl Iterator<Item = (S, A)> {
        std::iter::from_fn(move || {
            let Origin::Step(parent, action) = self.origin(id) else { return None };
            id = parent;
            Some((self.state(id).into_owned(), action))
        })
    }

    /// The way from a start to `id`, of which nothing is proved.
    pub fn path_to(&self, domain: &impl Domain<State = S, Action = A>, id: StateId) -> Solution<A> {
        let mut cost = Cost::ZERO;
        let pay = |parent, action| cost += domain.cost(&self.state(parent), action);
        let (start, actions) = self.origin(id).trace(&self.origins, pay);
        Solution { start, ..Solution::new(actions, cost, Cost::ZERO) }
    }

    /// The id here of the state that has `id` in `other`, whose packing must be like this one's.
    #[inline]
    pub(crate) fn find_from<B>(&self, other: &SearchTree<S, B, P>, id: StateId) -> Option<StateId> {
        self.store.find(&other.store.state(id))
    }

    pub(crate) fn clear(&mut self) {
        self.store.clear();
        self.origins.clear();
    }

    /// Readies the look-ups of the first `N` of `states`, so that they wait for memory together.
    #[inline]
    pub(crate) fn touch<const N: usize>(&self, states: impl Iterator<Item: Borrow<S>>) {
        self.store.touch::<N>(states.map(|state| self.packing.pack(state.borrow()).into_owned()));
    }

    /// Replaces `actions` with those worth trying in `state`, which has this id.
    #[inline(always)]
    pub(crate) fn list_actions(
        &self,
        domain: &impl Domain<State = S, Action = A>,
        id: StateId,
        state: &S,
        actions: &mut Vec<A>,
    ) {
        actions.clear();
        match self.origin(id) {
            Origin::Start(_) => actions.extend(domain.actions(state)),
            Origin::Step(_, last) => actions.extend(domain.actions_after(state, last)),
        }
    }
}

impl<S: Clone, A, P: Packing<S>> fmt::Debug for SearchTree<S, A, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchTree").field("states", &self.origins.len()).finish_non_exhaustive()
    }
}
