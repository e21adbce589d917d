//! The list in which a store keeps its states.

use std::borrow::Cow;

use super::id::StateId;
use crate::{Meter, StopReason};

/// States in the order of their ids. A `Vec` is one; another can hold states whose size is known only at run time
/// without a byte to spare.
pub trait StateList<S: Clone> {
    /// How many states it holds.
    fn count(&self) -> usize;

    /// The state with this id, which must be one of its own.
    fn state(&self, id: StateId) -> Cow<'_, S>;

    /// Adds `state`, under the next id.
    ///
    /// # Errors
    /// The limit of `meter` that was reached, or [`StopReason::BrokenContract`] for a state that it cannot hold.
    fn add(&mut self, state: &S, meter: &mut Meter) -> Result<(), StopReason>;

    /// Forgets every state, and keeps the memory.
    fn clear(&mut self);
}

impl<S: Clone> StateList<S> for Vec<S> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn state(&self, id: StateId) -> Cow<'_, S> {
        Cow::Borrowed(&self[id.index()])
    }

    #[inline(always)]
    fn add(&mut self, state: &S, meter: &mut Meter) -> Result<(), StopReason> {
        meter.push(self, state.clone())
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }
}
