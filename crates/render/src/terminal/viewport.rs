//! The part of a board that fits a terminal.

use std::ops::Range;

/// The room that a board has in a terminal. Of one that needs more, the part round the robot is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    pub(super) columns: u32,
    pub(super) lines: u32,
}

impl Viewport {
    pub(super) const UNLIMITED: Self = Self::new(u32::MAX, u32::MAX);

    /// So many characters by so many lines.
    pub const fn new(columns: u32, lines: u32) -> Self {
        Self { columns, lines }
    }
}

/// At most `room` of the numbers below `length`, with `centre` as near their middle as can be.
pub(super) fn around(centre: u32, room: u32, length: u32) -> Range<u32> {
    let shown = room.min(length);
    let start = centre.saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}
