//! What feature-space search needs to know of a puzzle.

/// A puzzle as [`Fess`](super::Fess) sees it. The methods may learn and cache as they go.
pub trait FeatureSpace {
    /// A position of the puzzle, which should own no heap memory.
    type State;
    /// A move, often a long one.
    type Action: Copy;
    /// The kinds of progress that name a cell. Less is better.
    type Features: Copy + Ord;

    /// Judges a state. It is called once, when the state is first reached, so it may be costly.
    fn appraise(&mut self, state: &Self::State) -> Appraisal<Self::Features>;

    /// Adds the moves from a live state to `moves`. It may be called again for the same state.
    fn list_actions(&mut self, state: &Self::State, moves: &mut Vec<Candidate<Self::Action>>);

    /// The state that `chosen` leads to.
    fn play(&mut self, state: &Self::State, chosen: Self::Action) -> Self::State;

    /// The cell of a state with `features` whose parent is in the cell `parent`. By default it is
    /// the better of the two, so that a setback stays in the cell that it may yet improve on.
    fn cell(&self, parent: Self::Features, features: Self::Features) -> Self::Features {
        parent.min(features)
    }
}

/// What a [`FeatureSpace`] makes of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Appraisal<F> {
    /// The search is over.
    Goal,
    /// No goal can be reached from it.
    Dead,
    /// It is worth searching, and has these features.
    Live(F),
}

/// A move, with what decides when it is played.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Candidate<A> {
    pub(super) weight: u8,
    pub(super) rank: u64,
    pub(super) chosen: A,
}

impl<A> Candidate<A> {
    /// A move that adds one to the weight of its path. Among moves of equal weight, the lowest
    /// `rank` is played first.
    pub fn new(chosen: A, rank: u64) -> Self {
        Self { weight: 1, rank, chosen }
    }

    /// Makes the move weigh nothing.
    pub fn advised(self) -> Self {
        Self { weight: 0, ..self }
    }

    pub(super) fn order(&self) -> (u8, u64) {
        (self.weight, self.rank)
    }
}
