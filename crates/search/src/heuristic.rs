//! Estimates of the cost that remains, and what they promise.

use crate::{Batch, BatchChild, Cost, Domain};

/// What a heuristic promises about its estimates. Each level includes the one before.
///
/// A search calls a solution optimal, or a puzzle unsolvable, only when that follows from the
/// promise. It withdraws its bound if the goal that it finds has an estimate above zero, but
/// otherwise takes the heuristic's word; `puzzlekit_heuristics::audit` checks that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Guarantee {
    /// The estimate may be anything.
    None,
    /// The estimate may be too high, but is infinite only where no goal can be reached.
    Safe,
    /// The estimate never exceeds the cheapest way to a goal.
    Admissible,
    /// Admissible, and no action lowers the estimate by more than the action costs.
    Consistent,
}

impl Guarantee {
    /// What is sure to remain to be paid from a state with `estimate`.
    #[inline]
    pub(crate) fn proved(self, estimate: Cost) -> Cost {
        let needed = if estimate.is_finite() { Self::Admissible } else { Self::Safe };
        if self >= needed { estimate } else { Cost::ZERO }
    }
}

/// How a search that stores its nodes treats a heuristic's memo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemoPolicy {
    /// Keep one with every node.
    Store {
        /// The heap memory that one memo owns, which counts against a memory limit.
        heap_bytes: usize,
    },
    /// Call [`Heuristic::init`] again when a node is expanded.
    Recompute,
}

/// An estimate of the cost from a state to the nearest goal.
///
/// Only [`init`](Self::init) and [`value`](Self::value) are required; the other methods make a
/// heuristic trusted or faster. For a closure, see [`FnHeuristic`].
///
/// ```
/// use puzzlekit_search::{Cost, Domain, Guarantee, Heuristic};
///
/// /// Any state that is not a goal needs at least one more action.
/// struct Blind;
///
/// impl<D: Domain> Heuristic<D> for Blind {
///     type Memo = Cost;
///
///     fn init(&self, domain: &D, state: &D::State) -> Cost {
///         if domain.is_goal(state) { Cost::ZERO } else { Cost::ONE }
///     }
///     fn value(&self, memo: &Cost) -> Cost {
///         *memo
///     }
///     fn guarantee(&self) -> Guarantee {
///         Guarantee::Consistent // where no action is free
///     }
/// }
/// ```
pub trait Heuristic<D: Domain> {
    /// What is kept for each node, so that a child's estimate follows from its parent's.
    type Memo: Clone;

    /// The memo of `state`, computed from nothing.
    fn init(&self, domain: &D, state: &D::State) -> Self::Memo;

    /// The estimate that a memo holds; [`Cost::INFINITE`] for a dead end.
    fn value(&self, memo: &Self::Memo) -> Cost;

    /// What the estimates promise: nothing, unless overridden.
    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    /// Turns the memo of `parent` into that of `child`, which `action` leads to.
    /// Searches never update the memo of a dead end.
    #[inline]
    fn update(
        &self,
        domain: &D,
        memo: &mut Self::Memo,
        _parent: &D::State,
        _action: D::Action,
        child: &D::State,
    ) {
        *memo = self.init(domain, child);
    }

    /// The estimate of the state that `action` leads to, if that can be had without making the state or
    /// its memo. A beam then makes them only for the children that it keeps, with
    /// [`update_previewed`](Self::update_previewed), which pays where they are large.
    #[inline]
    fn preview(
        &self,
        _domain: &D,
        _memo: &Self::Memo,
        _parent: &D::State,
        _action: D::Action,
    ) -> Option<Cost> {
        None
    }

    /// As [`update`](Self::update), for a child whose estimate is known from a [`preview`](Self::preview).
    #[inline]
    fn update_previewed(
        &self,
        domain: &D,
        memo: &mut Self::Memo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
        _estimate: Cost,
    ) {
        self.update(domain, memo, parent, action, child);
    }

    /// The first stage of an [`update`](Self::update) that is split in three, for a heuristic that
    /// reads large tables: work out where to look, and prefetch it. With other work in between, the
    /// search then calls [`continue_update`](Self::continue_update) and
    /// [`finish_update`](Self::finish_update) with the same arguments.
    #[inline]
    fn begin_update(
        &self,
        _domain: &D,
        _memo: &mut Self::Memo,
        _parent: &D::State,
        _action: D::Action,
        _child: &D::State,
    ) {
    }

    /// The second stage, for a heuristic that needs one read to know the address of the next.
    #[inline]
    fn continue_update(
        &self,
        _domain: &D,
        _memo: &mut Self::Memo,
        _parent: &D::State,
        _action: D::Action,
        _child: &D::State,
    ) {
    }

    /// The last stage, which returns the child's estimate.
    ///
    /// Once the estimate is known to exceed `limit`, this may return any number above `limit`
    /// and not above the estimate, and leave the memo unfinished.
    #[inline]
    fn finish_update(
        &self,
        domain: &D,
        memo: &mut Self::Memo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
        _limit: Cost,
    ) -> Cost {
        self.update(domain, memo, parent, action, child);
        self.value(memo)
    }

    /// Gives each child of `batch` its estimate and its memo, as [`finish_update`](Self::finish_update) does.
    /// By default it takes them all through one stage after another. An override can also put off
    /// copying a memo until its child is known to be within its limit.
    #[inline]
    fn update_batch(&self, domain: &D, batch: Batch<'_, D, Self::Memo>) {
        batch.update_in_stages(domain, self);
    }

    /// Whether [`begin_update`](Self::begin_update) starts reads that are worth waiting for.
    /// If so, IDA* asks for its estimates a [batch](Self::update_batch) at a time.
    fn prefetches(&self) -> bool {
        false
    }

    /// Whether A* stores memos. By default it does unless they own heap memory.
    fn memo_policy(&self) -> MemoPolicy {
        if std::mem::needs_drop::<Self::Memo>() {
            MemoPolicy::Recompute
        } else {
            MemoPolicy::Store { heap_bytes: 0 }
        }
    }

    /// The estimate for `state`, computed from nothing.
    #[inline]
    fn estimate(&self, domain: &D, state: &D::State) -> Cost {
        self.value(&self.init(domain, state))
    }
}

impl<D: Domain, M: Clone> Batch<'_, D, M> {
    /// Takes all children through each of the three stages of an update in turn.
    #[inline]
    pub fn update_in_stages<H: Heuristic<D, Memo = M> + ?Sized>(self, domain: &D, heuristic: &H) {
        let Self { parents, parent_memos, children, memos } = self;
        for (BatchChild { parent, action, state, .. }, memo) in children.iter().zip(&mut *memos) {
            memo.clone_from(&parent_memos[*parent]);
            heuristic.begin_update(domain, memo, &parents[*parent], *action, state);
        }
        for (BatchChild { parent, action, state, .. }, memo) in children.iter().zip(&mut *memos) {
            heuristic.continue_update(domain, memo, &parents[*parent], *action, state);
        }
        for (BatchChild { parent, action, state, limit, estimate }, memo) in
            children.iter_mut().zip(memos)
        {
            *estimate =
                heuristic.finish_update(domain, memo, &parents[*parent], *action, state, *limit);
        }
    }
}

macro_rules! forward_heuristic {
    ($($pointer:ty),*) => {$(
        impl<D: Domain, H: Heuristic<D> + ?Sized> Heuristic<D> for $pointer {
            type Memo = H::Memo;

            #[inline]
            fn init(&self, domain: &D, state: &D::State) -> H::Memo {
                (**self).init(domain, state)
            }
            #[inline]
            fn value(&self, memo: &H::Memo) -> Cost {
                (**self).value(memo)
            }
            fn guarantee(&self) -> Guarantee {
                (**self).guarantee()
            }
            #[inline]
            fn update(
                &self, domain: &D, memo: &mut H::Memo,
                parent: &D::State, action: D::Action, child: &D::State,
            ) {
                (**self).update(domain, memo, parent, action, child);
            }
            #[inline]
            fn preview(
                &self, domain: &D, memo: &H::Memo, parent: &D::State, action: D::Action,
            ) -> Option<Cost> {
                (**self).preview(domain, memo, parent, action)
            }
            #[inline]
            fn update_previewed(
                &self, domain: &D, memo: &mut H::Memo,
                parent: &D::State, action: D::Action, child: &D::State, estimate: Cost,
            ) {
                (**self).update_previewed(domain, memo, parent, action, child, estimate);
            }
            #[inline]
            fn begin_update(
                &self, domain: &D, memo: &mut H::Memo,
                parent: &D::State, action: D::Action, child: &D::State,
            ) {
                (**self).begin_update(domain, memo, parent, action, child);
            }
            #[inline]
            fn continue_update(
                &self, domain: &D, memo: &mut Self::Memo,
                parent: &D::State, action: D::Action, child: &D::State,
            ) {
                (**self).continue_update(domain, memo, parent, action, child);
            }
            #[inline]
            fn finish_update(
                &self, domain: &D, memo: &mut H::Memo,
                parent: &D::State, action: D::Action, child: &D::State, limit: Cost,
            ) -> Cost {
                (**self).finish_update(domain, memo, parent, action, child, limit)
            }
            #[inline]
            fn update_batch(&self, domain: &D, batch: Batch<'_, D, H::Memo>) {
                (**self).update_batch(domain, batch);
            }
            fn prefetches(&self) -> bool {
                (**self).prefetches()
            }
            fn memo_policy(&self) -> MemoPolicy {
                (**self).memo_policy()
            }
        }
    )*};
}

forward_heuristic!(&H, Box<H>, std::sync::Arc<H>);

/// The heuristic that knows nothing: every estimate is zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<D: Domain> Heuristic<D> for Zero {
    type Memo = ();

    #[inline]
    fn init(&self, _domain: &D, _state: &D::State) {}

    #[inline]
    fn value(&self, _memo: &()) -> Cost {
        Cost::ZERO
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// A closure as a heuristic.
///
/// ```
/// use puzzlekit_search::{Cost, FnHeuristic, Guarantee};
///
/// let distance_to_ten = |n: &u32| Cost::from(n.abs_diff(10));
/// let heuristic = FnHeuristic::new(Guarantee::Consistent, distance_to_ten);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FnHeuristic<F> {
    guarantee: Guarantee,
    estimate: F,
}

impl<F> FnHeuristic<F> {
    /// Wraps `estimate`, for which the caller gives the `guarantee`.
    pub fn new<S>(guarantee: Guarantee, estimate: F) -> Self
    where
        F: Fn(&S) -> Cost,
    {
        Self { guarantee, estimate }
    }
}

impl<D: Domain, F: Fn(&D::State) -> Cost> Heuristic<D> for FnHeuristic<F> {
    type Memo = Cost;

    #[inline]
    fn init(&self, _domain: &D, state: &D::State) -> Cost {
        (self.estimate)(state)
    }

    #[inline]
    fn value(&self, memo: &Cost) -> Cost {
        *memo
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }
}
