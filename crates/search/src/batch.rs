//! Many children at once, for a heuristic that waits for memory.

use std::fmt;

use crate::{Cost, Domain};

/// Children whose estimates are wanted together; see [`Heuristic::update_batch`](crate::Heuristic::update_batch).
#[non_exhaustive]
pub struct Batch<'a, D: Domain, M> {
    /// The states of their parents.
    pub parents: &'a [D::State],
    /// The memo of each parent.
    pub parent_memos: &'a [M],
    /// The children.
    pub children: &'a mut [BatchChild<D>],
    /// For each child, some memo of the same heuristic, to be written over with its own.
    pub memos: &'a mut [M],
}

/// One child of a [`Batch`].
#[non_exhaustive]
pub struct BatchChild<D: Domain> {
    /// Its parent's place in the batch.
    pub parent: usize,
    /// What leads to it.
    pub action: D::Action,
    /// Its state.
    pub state: D::State,
    /// As for [`Heuristic::finish_update`](crate::Heuristic::finish_update).
    pub limit: Cost,
    /// Where its estimate goes.
    pub estimate: Cost,
}

impl<D: Domain, M> fmt::Debug for Batch<'_, D, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("children", &self.children).finish_non_exhaustive()
    }
}

impl<D: Domain> fmt::Debug for BatchChild<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { parent, limit, estimate, .. } = self;
        f.debug_struct("BatchChild")
            .field("parent", parent)
            .field("limit", limit)
            .field("estimate", estimate)
            .finish_non_exhaustive()
    }
}
