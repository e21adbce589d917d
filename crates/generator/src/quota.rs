//! How much work goes into a board. It is counted in positions and rooms, so that it repeats.
//!
//! Every number here shapes the seeded output, and can never change.

use crate::{Figure, Settings, Style};

/// Attempts at one board. Each has a larger quota than the last. More would meet rarer settings, and
/// take longer to refuse those that no board meets.
const ATTEMPTS: u64 = 8;

/// The cells times the boxes beyond which the work no longer grows.
const LARGEST_BULK: u64 = 600;
/// The positions for a Boxoban room, and the rooms and positions for a board.
const BOXOBAN_ROOM: u64 = 6_500;
const BOXOBAN_CLIMB: Share = Share { rooms: 8, positions: 6_500 };
/// Counted by moves, a room has about so many times as many positions.
const MOVES_FACTOR: u64 = 4;

/// The work of one attempt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    /// Independent climbs, of which the best counts. One long climb would end on a plateau.
    pub(crate) climbs: u64,
    /// Where the search of one room stops.
    pub(crate) room_positions: u64,
    /// The rooms that a beam tries, where the board is not small.
    pub(crate) beam_rooms: u64,
    boxes: u32,
    style: Style,
    /// Whether rooms are changed at all, or only drawn.
    varies: bool,
    each_climb: Share,
}

/// Work that ends when it has used up either.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub(crate) rooms: u64,
    pub(crate) positions: u64,
}

/// The part of a climb with one number of boxes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    pub(crate) boxes: u32,
    pub(crate) drawing: Share,
    pub(crate) varying: Share,
}

impl Quota {
    pub(crate) fn attempts(settings: &Settings) -> impl Iterator<Item = Self> {
        (1..=ATTEMPTS).map(|attempt| Self::new(settings, attempt))
    }

    fn new(settings: &Settings, attempt: u64) -> Self {
        let (area, boxes) = (u64::from(settings.size.area()), settings.boxes);
        let scale = if settings.figure == Figure::Moves { MOVES_FACTOR } else { 1 };
        let unit = 2 * scale * (area * u64::from(boxes)).min(LARGEST_BULK).pow(2).max(2000);
        let effort = u64::from(settings.effort.max(1)) * attempt;
        let (climbs, varies, style) = (effort.isqrt(), settings.effort > 0, settings.style);
        let (Share { rooms, positions }, room_positions) = match style {
            Style::Open => (Share { rooms: 4 * area, positions: unit }, unit * climbs.isqrt() / 8),
            Style::Boxoban => (
                Share { positions: scale * BOXOBAN_CLIMB.positions, ..BOXOBAN_CLIMB },
                scale * BOXOBAN_ROOM,
            ),
        };
        let each_climb =
            Share { rooms: rooms * effort / climbs, positions: positions * effort / climbs };
        let beam_rooms = if varies { 16 * effort } else { 2 * effort };
        Self { climbs, room_positions, beam_rooms, boxes, style, varies, each_climb }
    }

    /// Where the proof of one candidate is given up.
    pub(crate) fn proof_positions(self) -> u64 {
        16 * self.room_positions
    }

    /// Boxes are added one at a time: a room that is deep for a few is cheap to find, and is a
    /// good start for more. Each stage has twice the positions of the one before.
    pub(crate) fn stages(self) -> impl Iterator<Item = Stage> {
        let first = if self.varies && self.style == Style::Open { 1 } else { self.boxes };
        (first..=self.boxes).map(move |boxes| {
            let rooms = self.each_climb.rooms / 8;
            let positions =
                (self.each_climb.positions << (boxes - 1)) / ((1 << self.boxes) - 1) / 8;
            let eighths = |count: u64| Share { rooms: count * rooms, positions: count * positions };
            match self.varies {
                true if self.style == Style::Boxoban => {
                    Stage { boxes, drawing: eighths(3), varying: eighths(5) }
                }
                true => Stage { boxes, drawing: eighths(1), varying: eighths(7) },
                false => {
                    Stage { boxes, drawing: Share { rooms, ..eighths(8) }, varying: eighths(0) }
                }
            }
        })
    }
}
