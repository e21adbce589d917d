//! What the tables keep for a node, and how the distances of groups make its sums.

use super::view::{Lookup, PatternView};

/// The most partitions, mirror images included; their sums then fit two vector registers.
pub(super) const MOST_SUMS: usize = 16;

/// For each partition, the sum of its groups' distances.
pub(super) type Sums = [i16; MOST_SUMS];

/// A greatest sum: its value, and in the lowest bits its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Peak(i16);

impl Peak {
    pub(super) const DEAD_END: Self = Self(i16::MAX);
    /// Far above the sums of 64 cells, and a greater one would only be underestimated.
    const CAP: i16 = i16::MAX / MOST_SUMS as i16 - 1;

    #[inline(always)]
    pub(super) fn of(sums: Sums) -> Self {
        let tagged: Sums =
            std::array::from_fn(|sum| sums[sum].min(Self::CAP) << MOST_SUMS.ilog2() | sum as i16);
        Self(tagged.into_iter().fold(0, i16::max))
    }

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        self.0 as usize % MOST_SUMS
    }

    #[inline(always)]
    pub(super) fn value(self) -> u64 {
        u64::from(self.0.cast_unsigned()) / MOST_SUMS as u64
    }
}

/// A group of tiles, which several partitions may share.
#[derive(Debug)]
pub(super) struct Part {
    pub(super) view: PatternView,
    /// Its place among a memo's lookups.
    pub(super) index: usize,
    /// One for each partition that has it, and zero for the others.
    pub(super) shares: Sums,
}

impl Part {
    #[inline(always)]
    pub(super) fn added(&self, moves: i16, sums: Sums) -> Sums {
        std::array::from_fn(|sum| sums[sum].wrapping_add(moves.wrapping_mul(self.shares[sum])))
    }
}

/// What [`TilePatterns`](crate::TilePatterns) keep for a node.
#[derive(Debug)]
pub struct TilePatternsMemo {
    pub(super) lookups: Box<[Lookup]>,
    pub(super) sums: Sums,
    pub(super) peak: Peak,
}

impl Clone for TilePatternsMemo {
    fn clone(&self) -> Self {
        Self { lookups: self.lookups.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.lookups.clone_from(&source.lookups);
        (self.sums, self.peak) = (source.sums, source.peak);
    }
}
