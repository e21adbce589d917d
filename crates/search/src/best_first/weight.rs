//! How far from optimal a solution may be.

use std::fmt;

use crate::Cost;

const THOUSAND: u64 = 1000;

/// The factor by which weighted A* inflates estimates, and by which its solutions may exceed
/// the optimum.
///
/// ```
/// use puzzlekit_search::Weight;
///
/// assert_eq!(Weight::new(1.5).map(Weight::get), Some(1.5));
/// assert_eq!(Weight::new(0.9), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weight {
    /// A fraction in lowest terms keeps the arithmetic exact and the keys small.
    numerator: u64,
    denominator: u64,
}

impl Weight {
    /// No inflation: solutions are optimal.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// `factor` rounded down to thousandths; `None` unless it is from one to a million.
    pub fn new(factor: f64) -> Option<Self> {
        if !(1.0..=1e6).contains(&factor) {
            return None;
        }
        // The nudge keeps 1.001, whose nearest float is a hair smaller, from becoming 1.000.
        let thousandths = (factor * THOUSAND as f64 + 1e-6) as u64;
        let common = (1..=THOUSAND)
            .rfind(|&d| THOUSAND.is_multiple_of(d) && thousandths.is_multiple_of(d))?;
        Some(Self { numerator: thousandths / common, denominator: THOUSAND / common })
    }

    /// The factor.
    pub fn get(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// `cost + weight * estimate`, times the denominator.
    #[inline]
    pub(super) fn rank(self, cost: Cost, estimate: Cost) -> u64 {
        let inflated = estimate.get().saturating_mul(self.numerator);
        cost.get().saturating_mul(self.denominator).saturating_add(inflated)
    }

    /// The lower bound that follows when `rank` is the least of all open states.
    pub(super) fn lower_bound(self, rank: u64) -> Cost {
        Cost::new(rank.div_ceil(self.numerator))
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
