//! The cost of an action or a path, which is also the unit of a heuristic's estimate.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

/// A non-negative cost, or [`Cost::INFINITE`].
///
/// Addition saturates at infinity. A search whose path costs get that far stops with
/// [`StopReason::CostOverflow`](crate::StopReason::CostOverflow).
///
/// ```
/// use puzzlekit_search::Cost;
///
/// assert_eq!(Cost::new(2) + Cost::ONE, Cost::new(3));
/// assert_eq!(Cost::INFINITE + Cost::ONE, Cost::INFINITE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Cost(u64);

impl Cost {
    /// The cost of doing nothing.
    pub const ZERO: Self = Self(0);
    /// The cost of an action unless its domain says otherwise.
    pub const ONE: Self = Self(1);
    /// The estimate for a dead end: a state from which no goal can be reached.
    pub const INFINITE: Self = Self(u64::MAX);

    /// Wraps a number; `u64::MAX` is [`Cost::INFINITE`].
    #[inline]
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The cost as a number.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// Whether this is anything but [`Cost::INFINITE`].
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.0 != u64::MAX
    }

    /// The difference, or zero if `other` is the larger.
    #[inline]
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl From<u32> for Cost {
    #[inline]
    fn from(value: u32) -> Self {
        Self(value.into())
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_finite() { self.0.fmt(f) } else { f.pad("infinite") }
    }
}
