//! The lower bounds on pushes, one by one.

use std::fmt;

use puzzlekit_search::{Cost, Evaluation, Evaluator, Heuristic, Meter, Node, Search};

use super::any::{AnySolution, Opening};
use super::extensions::Extensions;
use super::meetings::Meetings;
use crate::bound::{ConflictBound, MatchingBound, NearestBound};
use crate::domain::SingleMoves;
use crate::knowledge::Knowledge;

/// Once the conflicts have added this much to the matching, it is worth asking whether the level can be
/// solved at all: boxes that are dead but can still move add to it without end. Few levels waste as much.
const SUSPICIOUS_WASTE: Cost = Cost::new(64);
/// The nodes for that question: enough to exhaust a small level, in a few seconds at most.
const SOLVING_NODES: u64 = 100_000;

/// A lower bound on the pushes that a level needs. Each is at least as high as the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bound {
    /// The distance of each box from its nearest target.
    Nearest,
    /// The least total distance with a target of its own for each box.
    Matching,
    /// The matching, plus what it costs the boxes to get out of each other's way, and to be parked
    /// until others are on their targets. This takes a search, which can be long.
    Conflicts,
}

impl Bound {
    /// Every bound, weakest first.
    pub const ALL: &[Self] = &[Self::Nearest, Self::Matching, Self::Conflicts];
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Nearest => "nearest",
            Self::Matching => "matching",
            Self::Conflicts => "conflicts",
        })
    }
}

impl Bound {
    /// As much of it as can be proved with `meter`.
    pub(super) fn of<const W: usize>(self, knowledge: &Knowledge<W>, meter: &mut Meter) -> Cost {
        let (pushes, start) = (SingleMoves::pushes(knowledge), knowledge.start());
        if self == Self::Nearest {
            return NearestBound.estimate(&pushes, &start);
        }
        let matching = MatchingBound::on_open_floor().estimate(&pushes, &start);
        let mut bounds = match self {
            Self::Nearest | Self::Matching => vec![],
            Self::Conflicts => vec![ConflictBound::new(), ConflictBound::with_goal_room()],
        };
        let (mut node, mut may_be_dead) = (Node::new(&start), true);
        node.estimate = matching;
        while let Some(conflicts) = bounds.last_mut().filter(|_| node.estimate.is_finite()) {
            match conflicts.evaluate(&pushes, node, meter) {
                Ok(Evaluation::Live(more)) if more > node.estimate => node.estimate = more,
                Ok(Evaluation::Dead) => node.estimate = Cost::INFINITE,
                _ => _ = bounds.pop(),
            }
            if node.estimate > matching + SUSPICIOUS_WASTE
                && node.estimate.is_finite()
                && std::mem::take(&mut may_be_dead)
            {
                let extensions = Extensions::default();
                let (meetings, openings) = (&Meetings::within(meter), Opening::fess());
                let search = AnySolution { knowledge, extensions: &extensions, meetings, openings };

                let report = search
                    .solve(&start, &meetings.rest_of(&meter.phase(SOLVING_NODES).budget().start()));
                meter.absorb(report.stats);
                node.estimate = node.estimate.max(report.lower_bound());
            }
        }
        node.estimate
    }
}
