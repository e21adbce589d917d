//! What is known of the [waste](super::reduced_costs) of sets of boxes.

use puzzlekit_grid::bitboard::{Bitboard, Square};

use super::cache::Cache;
use super::reduced_costs::{Charge, ENDLESS, ReducedCosts};
use crate::board::{BoxStep, Position};

/// Some boxes, and the waste that they need even when they are alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict<const W: usize> {
    pub(crate) waste: u32,
    pub(crate) boxes: Bitboard<W>,
}

impl<const W: usize> Conflict<W> {
    pub(crate) const NONE: Self = Self { waste: 0, boxes: Bitboard::EMPTY };

    pub(crate) fn dead(boxes: Bitboard<W>) -> Self {
        Self { waste: ENDLESS, boxes }
    }

    /// Together with one among other boxes.
    pub(crate) fn and(self, other: Self) -> Self {
        Self { waste: (self.waste + other.waste).min(ENDLESS), boxes: self.boxes | other.boxes }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct KnownWaste<const W: usize> {
    pub(crate) conflict: Conflict<W>,
    /// A search that allows this much will prove no more.
    pub(crate) enough: u32,
    /// The step with which that search went on.
    pub(crate) step: Option<BoxStep>,
}

impl<const W: usize> KnownWaste<W> {
    pub(crate) fn settles(&self, allowed: u32) -> bool {
        self.conflict.waste > allowed || self.enough <= allowed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key<const W: usize> {
    boxes: Bitboard<W>,
    robot: Square,
    charge: Charge,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    waste: u32,
    enough: u32,
    /// A bit for each of the key's first boxes that is in the conflict. Any later ones all are.
    members: u32,
    step: Option<BoxStep>,
}

#[derive(Debug)]
pub(crate) struct WasteTable<const W: usize>(Cache<Key<W>, Entry, 64>);

fn key<const W: usize>(position: &Position<W>, charge: Charge) -> Key<W> {
    Key { boxes: position.boxes, robot: position.robot(), charge }
}

impl<const W: usize> WasteTable<W> {
    pub(crate) fn new(bytes: usize) -> Self {
        Self(Cache::new(bytes))
    }

    #[inline]
    pub(crate) fn get(&self, position: &Position<W>, charge: Charge) -> Option<KnownWaste<W>> {
        let Entry { waste, enough, members, step } = self.0.get(&key(position, charge))?;
        let is_member = |&(place, _): &(u32, Square)| {
            members.checked_shr(place).is_none_or(|rest| rest & 1 == 1)
        };
        let boxes = (0..).zip(position.boxes).filter(is_member).map(|(_, square)| square).collect();
        Some(KnownWaste { conflict: Conflict { waste, boxes }, enough, step })
    }

    #[inline]
    pub(crate) fn insert(&self, position: &Position<W>, charge: Charge, known: KnownWaste<W>) {
        let KnownWaste { conflict: Conflict { waste, boxes }, enough, step } = known;
        let bit = |(place, square)| u32::from(boxes.contains(square)) << place;
        let members = (0..u32::BITS).zip(position.boxes).map(bit).sum();
        self.0.insert(key(position, charge), Entry { waste, enough, members, step });
    }
}

/// The squares in which the last boxes hinder each other, and what that costs.
#[derive(Debug)]
pub(crate) struct GoalRoom<const W: usize> {
    pub(crate) squares: Bitboard<W>,
    /// That of the steps onto its squares, from any position that has no box there.
    pub(crate) waste: u32,
    /// The costs of the other steps.
    pub(crate) outside: ReducedCosts<W>,
}
