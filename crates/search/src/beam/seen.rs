//! Duplicate detection, by states or by their hashes.

use std::hash::Hash;

use super::children::Parent;
use super::fingerprints::{Fingerprints, stable_hash};
use super::recent::RecentStates;
use crate::{Domain, Heuristic, Meter, StopReason};

// These were tuned on 15- and 24-puzzles with Manhattan distance.

/// How many layers' worth of states are remembered at least. More find a few more duplicates, and
/// crowd the cache.
const REMEMBERED_LAYERS: usize = 6;
/// A narrow beam remembers at least this many, or it would go round in circles.
const FEWEST_REMEMBERED: usize = 1 << 14;

/// The most states that are looked up together, so that they wait for memory together.
pub(super) const LOOK_UPS: usize = 32;

/// How a state is recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duplicates {
    ByState,
    ByHash,
}

pub(super) enum Seen<S> {
    States(RecentStates<S>),
    Hashes(Fingerprints),
}

impl<S: Clone + Eq + Hash> Seen<S> {
    pub(super) fn new(
        duplicates: Duplicates,
        width: usize,
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        let remembered = FEWEST_REMEMBERED.max(REMEMBERED_LAYERS * width);
        Ok(match duplicates {
            Duplicates::ByState => Self::States(RecentStates::new(remembered)),
            Duplicates::ByHash => Self::Hashes(Fingerprints::new(remembered, meter)?),
        })
    }

    pub(super) fn may_have_forgotten(&self) -> bool {
        !matches!(self, Self::States(recent) if !recent.has_forgotten)
    }

    /// Remembers the states of `batch`, and tells of each whether no way to it as cheap was remembered.
    #[inline]
    pub(super) fn lower<D: Domain<State = S>, H: Heuristic<D>>(
        &mut self,
        domain: &D,
        batch: &[Parent<D, H>],
        meter: &mut Meter,
    ) -> Result<[bool; LOOK_UPS], StopReason> {
        let mut are_new = [false; LOOK_UPS];
        match self {
            Self::States(recent) => {
                recent.touch::<LOOK_UPS>(batch.iter().map(|place| &place.state));
                for (is_new, Parent { state, cost, .. }) in are_new.iter_mut().zip(batch) {
                    *is_new = recent.lower(state, domain.heap_bytes(state), *cost, meter)?;
                }
            }
            Self::Hashes(fingerprints) => {
                let mut hashes = [0; LOOK_UPS];
                hashes
                    .iter_mut()
                    .zip(batch)
                    .for_each(|(hash, place)| *hash = stable_hash(&place.state));
                for ((is_new, place), hash) in are_new.iter_mut().zip(batch).zip(hashes) {
                    *is_new = fingerprints.lower(hash, place.cost);
                }
            }
        }
        Ok(are_new)
    }
}
