//! The result of enumerating a space.

use crate::{Meter, Stats, StopReason};

/// How many states lie at each depth of a space.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Exploration {
    /// The number of states at each distance in actions from the starts, for every depth that
    /// was counted to its end.
    pub depths: Vec<u64>,
    /// Why the exploration ended early, if it did.
    pub stopped: Option<StopReason>,
    /// The work done.
    pub stats: Stats,
}

impl Exploration {
    /// Runs `explore`, which lists the size of each layer as it is completed.
    pub(super) fn record(
        mut meter: Meter,
        explore: impl FnOnce(&mut Meter, &mut Vec<u64>) -> Result<(), StopReason>,
    ) -> Self {
        let mut depths = Vec::new();
        let stopped = explore(&mut meter, &mut depths).err();
        Self { depths, stopped, stats: meter.stats() }
    }

    /// The number of states at all the depths counted.
    pub fn states(&self) -> u64 {
        self.depths.iter().sum()
    }
}
