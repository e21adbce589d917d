//! The two ways that a line of tiles can run.

/// The way that a move of tiles runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Along a row.
    Horizontal,
    /// Along a column.
    Vertical,
}

impl Axis {
    /// In the order of [`index`](Self::index).
    pub(super) const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub(super) fn pick<T>(self, horizontal: T, vertical: T) -> T {
        if self == Self::Horizontal { horizontal } else { vertical }
    }

    #[inline(always)]
    pub(super) fn other(self) -> Self {
        self.pick(Self::Vertical, Self::Horizontal)
    }
}
