//! Cost partitioning: a domain that pays only its share of each action.

use puzzlekit_search::{Cost, Domain, Ranked, Reversible};

/// A domain with other costs.
///
/// If several abstractions are charged so that their shares of each action add up to no more than
/// its real cost, then their distances can be added with [`Sum::additive`](crate::Sum::additive).
///
/// ```
/// use puzzlekit_heuristics::table::TableBuilder;
/// use puzzlekit_heuristics::{Charged, PatternDatabase, Sum, audit};
/// use puzzlekit_search::sample::Pancakes;
/// use puzzlekit_search::{Budget, Cost};
///
/// // One table pays for the flips of an even number of pancakes, and the other for the rest.
/// let budget = Budget::unlimited();
/// let table = |parity| {
///     let share = move |_: &[u8; 5], flipped: usize| Cost::from(u32::from(flipped % 2 == parity));
///     PatternDatabase::builder(&format!("five pancakes, parity {parity}"), Charged::new(Pancakes, share))
///         .build(|stack: &[u8; 5]| *stack, &TableBuilder::new(), &budget)
/// };
/// let sum = Sum::additive(table(0)?, table(1)?);
/// assert!(audit(&Pancakes, &sum, &[[0, 1, 2, 3, 4]], &budget).passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Charged<D, F> {
    domain: D,
    share: F,
}

impl<D: Domain, F: Fn(&D::State, D::Action) -> Cost> Charged<D, F> {
    /// `domain`, in which an action costs what `share` says of it and the state before it.
    pub fn new(domain: D, share: F) -> Self {
        Self { domain, share }
    }
}

impl<D: Domain, F: Fn(&D::State, D::Action) -> Cost> Domain for Charged<D, F> {
    type State = D::State;
    type Action = D::Action;

    fn actions(&self, state: &D::State) -> impl Iterator<Item = D::Action> {
        self.domain.actions(state)
    }

    fn apply(&self, state: &mut D::State, action: D::Action) {
        self.domain.apply(state, action);
    }

    fn is_goal(&self, state: &D::State) -> bool {
        self.domain.is_goal(state)
    }

    fn cost(&self, state: &D::State, action: D::Action) -> Cost {
        (self.share)(state, action)
    }

    fn heap_bytes(&self, state: &D::State) -> usize {
        self.domain.heap_bytes(state)
    }
}

impl<D: Reversible, F: Fn(&D::State, D::Action) -> Cost> Reversible for Charged<D, F> {
    fn goal_states(&self) -> impl Iterator<Item = D::State> {
        self.domain.goal_states()
    }

    fn actions_into(&self, state: &D::State) -> impl Iterator<Item = D::Action> {
        self.domain.actions_into(state)
    }

    fn revert(&self, state: &mut D::State, action: D::Action) {
        self.domain.revert(state, action);
    }
}

impl<D: Ranked, F: Fn(&D::State, D::Action) -> Cost> Ranked for Charged<D, F> {
    fn rank_count(&self) -> Option<u64> {
        self.domain.rank_count()
    }

    fn rank(&self, state: &D::State) -> u64 {
        self.domain.rank(state)
    }

    fn unrank(&self, rank: u64) -> D::State {
        self.domain.unrank(rank)
    }
}
