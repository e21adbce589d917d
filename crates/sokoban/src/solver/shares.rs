//! How many nodes each search for the best solution gets in a turn.

use puzzlekit_blocks::Metric;
use puzzlekit_search::{Cost, Meter};

use super::standing::{Standing, Track};

// These were tuned on XSokoban and on Microban I and IV.

/// The nodes of the shortest turn. Boxoban-sized levels are mostly done within the first.
const SHORTEST_TURN: u64 = 125;
/// With fewer boxes the two ends of a search soon meet; with more, a good bound may be all that helps.
const MANY_BOXES: usize = 9;

/// The turns that are left out before such a level pays for its goal room.
const LATE_TURNS: u64 = 16;

/// Each width of board is a copy of each search, and a web page has room for only some.
pub(super) const HAS_ALL_METHODS: bool = cfg!(not(target_family = "wasm"));

/// One way to work towards the best solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Lazy A* on pushes, and on pulls.
    Forward,
    Backward,
    /// BAE* on both.
    BothWays,
    /// Lazy A* on pushes, with conflicts and a packing plan.
    Informed,
    /// The conflicts of the start alone.
    Conflicts,
    /// Lazy A* and BAE* where moves count.
    Walking,
    WalkingBothWays,
    /// These only find solutions.
    Any,
    Guided,
    Improving,
}

/// What most of the nodes are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shares {
    Proving,
    Improving,
    /// Turns of one node make searches stop on their bounds, not for want of states.
    #[cfg(test)]
    SingleNodes,
}

impl Shares {
    /// The nodes for `method`, which by itself has proved `bound` in the count of `track`.
    pub(super) fn nodes<const W: usize>(
        self,
        standing: &Standing<'_, W>,
        method: Method,
        track: Track,
        bound: Cost,
    ) -> u64 {
        let metric = standing.metric(track);
        let [own, best] =
            [bound, standing.lower_bound(track)].map(|cost| metric.first_count(cost).get());
        // A search whose bound lags behind the others' is unlikely to be the one that ends it.
        let by_lag = |most: u64| (most >> (best.saturating_sub(own) / 2).min(8)).max(1);
        let has_many = has_many_boxes(standing);
        let counts_moves = standing.metric(Track::Best) != Metric::Pushes;
        let share = match (self, method) {
            #[cfg(test)]
            (Self::SingleNodes, _) => return 1,
            (Self::Improving, Method::Improving) if track == Track::Best => 96,
            (Self::Improving, Method::Improving) => 32,
            (Self::Improving, Method::Guided) if has_many => {
                if counts_moves {
                    4
                } else {
                    12
                }
            }
            (Self::Improving, Method::Conflicts) if has_many && !counts_moves => 4,
            (Self::Improving, _) => 1,
            (_, Method::Forward | Method::Backward) => by_lag(2),
            (_, Method::Walking) => by_lag(4),
            (_, Method::WalkingBothWays) => 32,
            (_, Method::BothWays) if has_many || counts_moves => by_lag(32),
            (_, Method::BothWays) => 16,
            (_, Method::Improving) if has_many => 16,
            (_, Method::Improving) => 2,
            (_, Method::Conflicts) if has_many => by_lag(16),
            (_, Method::Informed | Method::Guided) if has_many && !counts_moves => by_lag(8),
            _ => 1,
        };
        SHORTEST_TURN * share
    }

    /// The allowance of a search that is slow to set up. A level of few boxes is mostly done before that has its first turn.
    pub(super) fn late_allowance<const W: usize>(self, standing: &Standing<'_, W>) -> Allowance {
        let is_late = self == Self::Proving && !has_many_boxes(standing);
        Allowance { debt: if is_late { LATE_TURNS * SHORTEST_TURN } else { 0 } }
    }
}

fn has_many_boxes<const W: usize>(standing: &Standing<'_, W>) -> bool {
    standing.knowledge.targets().len() >= MANY_BOXES
}

/// Makes a search that cannot always pause in time pay for that with its next turns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Allowance {
    debt: u64,
}

impl Allowance {
    /// Gives `work` what is left of a turn of `nodes`, if anything.
    pub(super) fn spend<T>(
        &mut self,
        nodes: u64,
        meter: &mut Meter,
        work: impl FnOnce(u64, &mut Meter) -> T,
    ) -> Option<T> {
        let (before, left) = (meter.stats().expanded, nodes.saturating_sub(self.debt));
        let result = (left > 0).then(|| work(left, meter));
        self.debt = (self.debt + meter.stats().expanded - before).saturating_sub(nodes);
        result
    }
}
