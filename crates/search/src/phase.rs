//! A part of some work, with a share of its nodes.

use crate::{Budget, Meter, StopReason};

/// One search among the several of a solver, which gets a share of the nodes that are left.
///
/// ```
/// use puzzlekit_search::sample::Pancakes;
/// use puzzlekit_search::{Bfs, Budget, Outcome, Search};
///
/// let mut meter = Budget::unlimited().with_nodes(15).start();
/// for more_can_follow in [true, false] {
///     let phase = meter.phase(10);
///     let report = Bfs::new(&Pancakes).solve(&[5, 2, 7, 0, 3, 6, 1, 4], phase.budget());
///     meter.absorb(report.stats);
///     let Outcome::Stopped(stopped) = report.outcome else { unreachable!() };
///     assert_eq!(phase.has_only_spent_its_share(stopped.reason), more_can_follow);
/// }
/// ```
#[derive(Debug)]
pub struct Phase {
    budget: Budget,
    has_all_nodes: bool,
}

impl Meter {
    /// A phase with what [remains](Self::remaining), but at most `nodes`; `u64::MAX` is no cap.
    pub fn phase(&self, nodes: u64) -> Phase {
        let rest = self.remaining();
        let has_all_nodes = rest.nodes().unwrap_or(u64::MAX) <= nodes;
        Phase { budget: if has_all_nodes { rest } else { rest.with_nodes(nodes) }, has_all_nodes }
    }
}

impl Phase {
    /// What the phase may spend. Hand its statistics to [`Meter::absorb`] afterwards.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Whether a stop for `reason` ends this phase alone, and not the whole work.
    pub fn has_only_spent_its_share(&self, reason: StopReason) -> bool {
        reason == StopReason::NodeLimit && !self.has_all_nodes
    }
}
