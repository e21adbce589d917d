//! The K of Push-K.

use std::fmt;
use std::num::NonZeroU32;

/// The most boxes that one step may move.
///
/// ```
/// use puzzlekit_blocks::Limit;
///
/// assert_eq!(Limit::new(0), None);
/// assert!(Limit::new(2).unwrap() < Limit::UNLIMITED);
/// assert_eq!(Limit::UNLIMITED.to_string(), "star");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Limit(NonZeroU32);

impl Limit {
    /// One box at a time.
    pub const ONE: Self = Self(NonZeroU32::MIN);
    /// Any number of boxes.
    pub const UNLIMITED: Self = Self(NonZeroU32::MAX);

    /// At most `boxes`, which must not be zero.
    pub const fn new(boxes: u32) -> Option<Self> {
        match NonZeroU32::new(boxes) {
            Some(boxes) => Some(Self(boxes)),
            None => None,
        }
    }

    /// The number of boxes; `u32::MAX` for [`Limit::UNLIMITED`].
    #[inline]
    pub const fn get(self) -> u32 {
        self.0.get()
    }
}

impl From<Limit> for NonZeroU32 {
    fn from(limit: Limit) -> Self {
        limit.0
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::UNLIMITED { f.pad("star") } else { self.0.fmt(f) }
    }
}
