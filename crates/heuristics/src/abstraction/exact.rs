//! Exact distance in a relaxed domain, for spaces that have no ranking.

use std::hash::Hash;

use puzzlekit_search::{
    Budget, Cost, Distances, Domain, Guarantee, Heuristic, Reversible, StopReason,
};

/// The exact distance of a state's image in a relaxed domain, from a hash table of all of that.
///
/// It declares itself consistent. That is true if goals map to goals, and each action to no move
/// or to a path that costs no more; [`audit`](crate::audit()) checks it on a small case.
///
/// ```
/// use puzzlekit_heuristics::ExactDistance;
/// use puzzlekit_search::{Budget, Cost, Heuristic};
/// use puzzlekit_tiles::{Board, Relaxation, RelaxedTiles, SlidingTiles};
///
/// let goal: Board = "12/34/50".parse()?;
/// let puzzle = SlidingTiles::new(&goal);
/// let relaxed = RelaxedTiles::new(&goal, Relaxation::AnyCell);
/// let image = |state: &_| RelaxedTiles::state(&puzzle.board(state));
/// let misplaced = ExactDistance::new(&relaxed, image, &Budget::unlimited())?;
///
/// let state = puzzle.state(&"12/04/35".parse()?)?;
/// assert_eq!(misplaced.estimate(&puzzle, &state), Cost::new(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactDistance<S, F> {
    distances: Distances<S>,
    project: F,
}

impl<S: Clone + Eq + Hash, F> ExactDistance<S, F> {
    /// Searches all of `relaxed`, into which `project` maps the real puzzle's states.
    ///
    /// # Errors
    /// The limit that was reached before the relaxed domain was exhausted.
    pub fn new<T>(
        relaxed: &impl Reversible<State = S>,
        project: F,
        budget: &Budget,
    ) -> Result<Self, StopReason>
    where
        F: Fn(&T) -> S,
    {
        Ok(Self { distances: Distances::to_goals(relaxed, budget)?, project })
    }
}

impl<D: Domain, S: Clone + Eq + Hash, F: Fn(&D::State) -> S> Heuristic<D> for ExactDistance<S, F> {
    type Memo = Cost;

    fn init(&self, _domain: &D, state: &D::State) -> Cost {
        self.distances.get(&(self.project)(state))
    }

    fn value(&self, memo: &Cost) -> Cost {
        *memo
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
