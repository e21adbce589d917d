//! Estimates that are only cheap in bulk.

use std::num::NonZeroUsize;

use crate::{Guarantee, StopReason};

/// A heuristic that is asked about many states at once, as a neural network must be. [`BatchAStar`](crate::BatchAStar)
/// takes one, and has an example.
///
/// Its estimates are real numbers, since a learnt one tells states apart by fractions.
pub trait BatchHeuristic<S> {
    /// One estimate for each of `states`. A negative one counts as zero. No state is dropped for its estimate, not even for an infinite one.
    ///
    /// # Errors
    /// Why the search must stop.
    fn estimate_all(&self, states: &[S]) -> Result<Vec<f64>, StopReason>;

    /// What the estimates promise: nothing, unless overridden.
    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    /// The most states that are expanded between two calls. A call gets all their new children.
    fn batch_size(&self) -> NonZeroUsize {
        const { NonZeroUsize::new(100).unwrap() }
    }
}

/// A [`BatchHeuristic`] that is shown each state as something else, such as a board.
#[derive(Clone, Copy, Debug)]
pub struct Viewing<'a, H, F> {
    heuristic: &'a H,
    view: F,
}

impl<'a, H, F> Viewing<'a, H, F> {
    /// `heuristic`, asked about what `view` makes of the states.
    pub fn new(heuristic: &'a H, view: F) -> Self {
        Self { heuristic, view }
    }
}

impl<S, T, H: BatchHeuristic<T>, F: Fn(&S) -> T> BatchHeuristic<S> for Viewing<'_, H, F> {
    fn estimate_all(&self, states: &[S]) -> Result<Vec<f64>, StopReason> {
        self.heuristic.estimate_all(&Vec::from_iter(states.iter().map(&self.view)))
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }

    fn batch_size(&self) -> NonZeroUsize {
        self.heuristic.batch_size()
    }
}
