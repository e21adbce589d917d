//! Fewest pushes: several searches that take turns, and share their bound.

use puzzlekit_search::portfolio::{LazyAStar, Strategy, take_turns};
use puzzlekit_search::{Cost, Meter, StopReason};

use super::both_ways::BothWays;
use super::one_way::OneWay;
use crate::board::{Haul, Position, View, Way};
use crate::deadlock::Detector;
use crate::ground::Ground;
use crate::{Setup, Technique};

/// How many times longer the turn is of the search that last raised the bound.
const LEADER_FACTOR: u64 = 4;
/// The longest turn, in shortest ones.
const LARGEST_SHARE: u64 = 24;
/// With fewer boxes the two ends of a search soon meet; with more, only a good bound helps.
const MANY_BOXES: usize = 9;

pub(super) type Tree<const W: usize> = LazyAStar<Position<W>, Haul>;

/// A cost of a [`Tree`], which keeps them within 32 bits.
pub(super) fn pushes(cost: Cost) -> u32 {
    cost.get() as u32
}

/// One way to search. Each is complete and optimal by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Forward,
    Backward,
    BothWays,
    /// Forwards, with conflicts and a packing plan, which pay where there are many boxes.
    Informed,
}

impl Method {
    /// Those that need little set-up.
    pub(crate) const PLAIN: &[Self] = &[Self::Forward, Self::Backward];
    pub(crate) const ALL: &[Self] =
        &[Self::Informed, Self::BothWays, Self::Forward, Self::Backward];
}

/// How a search for fewest pushes ended.
#[derive(Debug)]
pub(crate) enum Proof {
    Best(Vec<Haul>),
    /// No solution is cheaper than the one in hand.
    NoBetter,
    Unsolvable,
}

/// What the searches share.
pub(super) struct Shared<const W: usize> {
    ground: Ground<W>,
    setup: Setup,
    /// By way.
    detectors: [Option<Detector<W>>; 2],
    in_hand: Cost,
    /// The search that last raised the lower bound.
    leader: Option<Method>,
}

/// Searches until it has a best solution, or has shown that none costs less than `in_hand`.
pub(crate) fn fewest_pushes<const W: usize>(
    ground: &Ground<W>,
    setup: Setup,
    methods: &[Method],
    in_hand: Cost,
    meter: &mut Meter,
) -> Result<Proof, StopReason> {
    let seat = |&method: &Method| -> Option<Box<dyn Strategy<Shared<W>, Proof>>> {
        match method {
            Method::Backward | Method::BothWays if !setup.has(Technique::Backward) => None,
            Method::BothWays => Some(Box::new(BothWays::default())),
            _ => Some(Box::new(OneWay::new(method, setup))),
        }
    };
    let mut shared =
        Shared { ground: ground.clone(), setup, detectors: [None, None], in_hand, leader: None };
    take_turns(methods.iter().filter_map(seat).collect(), &mut shared, meter)
}

impl<const W: usize> Shared<W> {
    pub(super) fn detector(&mut self, way: Way) -> &mut Detector<W> {
        self.detectors[way.index()].get_or_insert_with(|| self.ground.detector(way, self.setup))
    }

    pub(super) fn tree(&mut self, way: Way) -> Tree<W> {
        Tree::new(self.detector(way).board.openings().iter().map(View::position))
    }

    pub(super) fn turn_nodes(&self, method: Method) -> u64 {
        let share = match (method, self.ground.board.goals.len() >= MANY_BOXES) {
            (Method::Informed, true) => LARGEST_SHARE,
            (Method::Informed, false) => 1,
            (Method::BothWays, false) => 16,
            _ => 2,
        };
        let factor = if self.leader == Some(method) { LEADER_FACTOR } else { 1 };
        self.setup.turn * (share * factor).min(LARGEST_SHARE)
    }

    /// Records the bound that `method` has proved, and tells whether the solution in hand meets it.
    pub(super) fn prove(
        &mut self,
        method: Method,
        bound: Cost,
        meter: &mut Meter,
    ) -> Option<Proof> {
        if bound > meter.lower_bound() {
            self.leader = Some(method);
            meter.raise_lower_bound(bound);
        }
        (meter.lower_bound() >= self.in_hand).then_some(Proof::NoBetter)
    }
}
