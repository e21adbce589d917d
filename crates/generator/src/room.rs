//! Rooms: a floor with its targets, drawn at random and changed a little at a time.

use puzzlekit_grid::bitboard::{BitFloor, Bitboard, DIRECTIONS};
use puzzlekit_search::Rng;

use crate::fixed_point::fixed_point;
use crate::moves::Position;
use crate::{Settings, Style};

/// The share of a fresh room that is inner wall, before dead ends are filled. Fewer walls leave open
/// rooms with short solutions; more leave boxes no room to move. It shapes the seeded output, and can
/// never change.
const WALL_PERCENT: std::ops::Range<usize> = 14..26;

/// The cells that the walk of a Boxoban room clears at least. It can never change either.
const BOXOBAN_CELLS: std::ops::Range<usize> = 24..35;

/// A floor in one piece, in some [`Style`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Room<const W: usize> {
    pub(crate) floor: Bitboard<W>,
    pub(crate) targets: Bitboard<W>,
}

impl<const W: usize> Room<W> {
    pub(crate) fn solved(self) -> Position<W> {
        Position { boxes: self.targets, robot: self.floor ^ self.targets }
    }

    /// `start` with those of the robot's cells that `settings` allow, if any.
    pub(crate) fn allowed_start(
        self,
        start: Position<W>,
        settings: &Settings,
    ) -> Option<Position<W>> {
        let robot =
            if settings.style == Style::Boxoban { start.robot - self.targets } else { start.robot };
        let is_refused =
            robot.is_empty() || settings.targets_empty && start.boxes.meets(self.targets);
        (!is_refused).then_some(Position { robot, ..start })
    }
}

/// Draws the rooms of one size and style.
pub(crate) struct RoomSampler<const W: usize> {
    grid: BitFloor<W>,
    style: Style,
    boxes: usize,
}

impl<const W: usize> RoomSampler<W> {
    pub(crate) fn new(settings: &Settings, boxes: u32) -> Self {
        Self { grid: settings.size.grid(), style: settings.style, boxes: boxes as usize }
    }

    /// A random room, unless the walls happen to fall badly.
    pub(crate) fn draw(&self, rng: &mut Rng) -> Option<Room<W>> {
        if self.style == Style::Boxoban {
            return self.with_targets(self.walked_floor(rng), Bitboard::EMPTY, rng);
        }
        let percent = WALL_PERCENT.start + rng.below(WALL_PERCENT.len());
        let walls = (self.grid.squares().len() * percent / 100).max(1);
        let mut floor = self.grid.squares();
        // Each wall is tried alone, since a large room is rarely valid by chance.
        for _ in 0..4 * walls {
            floor = self.valid_floor(floor ^ pick(floor, rng)).unwrap_or(floor);
            if (self.grid.squares() ^ floor).len() >= walls {
                break;
            }
        }
        self.with_targets(floor, Bitboard::EMPTY, rng)
    }

    /// A random room whose targets mostly lie together.
    pub(crate) fn draw_with_goal_area(&self, rng: &mut Rng) -> Option<Room<W>> {
        let with = |boxes| Self { boxes, ..*self };
        (2..=self.boxes).try_fold(with(1).draw(rng)?, |room, boxes| with(boxes).extend(room, rng))
    }

    /// What a walk that now and then turns clears, with two cells beside each of its own.
    fn walked_floor(&self, rng: &mut Rng) -> Bitboard<W> {
        let (grid, any_way) = (self.grid, |rng: &mut Rng| DIRECTIONS[rng.below(DIRECTIONS.len())]);
        let wanted = BOXOBAN_CELLS.start + rng.below(BOXOBAN_CELLS.len());
        let (mut at, mut way, mut floor) =
            (pick(grid.squares(), rng), any_way(rng), Bitboard::EMPTY);
        while floor.len() < wanted {
            floor |=
                (at | grid.shift(at, any_way(rng)) | grid.shift(at, any_way(rng))) & grid.squares();
            let ahead = grid.shift(at, way) & grid.squares();
            at = if ahead.is_empty() { at } else { ahead };
            way = if ahead.is_empty() || rng.below(3) == 0 { any_way(rng) } else { way };
        }
        floor
    }

    /// `room` with the targets that it lacks, often beside those that it has.
    pub(crate) fn extend(&self, room: Room<W>, rng: &mut Rng) -> Option<Room<W>> {
        let beside = self.grid.around(room.targets) & (room.floor - room.targets);
        let new = if rng.below(4) < 3 { pick(beside, rng) } else { Bitboard::EMPTY };
        self.with_targets(room.floor, room.targets | new, rng)
    }

    /// `room` with a wall or a target changed, unless that spoils it.
    pub(crate) fn vary(&self, room: Room<W>, rng: &mut Rng) -> Option<Room<W>> {
        let Room { mut floor, mut targets } = room;
        let walls = self.grid.squares() ^ floor;
        // The walls of a Boxoban room stay as they were drawn.
        match if self.style == Style::Boxoban { 5 + rng.below(3) } else { rng.below(8) } {
            0 | 1 => floor = floor ^ pick(floor - targets, rng),
            2 => floor |= pick(walls & self.grid.around(floor), rng),
            3 => floor = floor ^ pick(floor - targets, rng) ^ pick(walls, rng),
            4 => {
                let wall = pick(walls & self.grid.around(floor), rng);
                floor = floor ^ wall ^ pick(self.grid.around(wall) & floor, rng);
            }
            5 | 6 => {
                let others = targets ^ pick(targets, rng);
                targets = others | pick(self.grid.around(targets) & (floor - targets), rng);
            }
            _ => targets = targets ^ pick(targets, rng),
        }
        self.with_targets(floor, targets, rng)
    }

    /// Keeps those of `targets` that are on the floor, and adds random ones as needed.
    fn with_targets(
        &self,
        floor: Bitboard<W>,
        targets: Bitboard<W>,
        rng: &mut Rng,
    ) -> Option<Room<W>> {
        let floor = if self.style == Style::Boxoban { floor } else { self.valid_floor(floor)? };
        let mut targets = targets & floor;
        for _ in targets.len()..self.boxes {
            targets |= pick(floor - targets, rng);
        }
        Some(Room { floor, targets })
    }

    /// `floor` with its dead ends filled, if that makes it the floor of an open room.
    fn valid_floor(&self, floor: Bitboard<W>) -> Option<Bitboard<W>> {
        let grid = self.grid;
        let floor = fixed_point(floor, |floor| {
            let [a, b, c, d] = DIRECTIONS.map(|way| grid.shift(floor, way));
            floor & ((a | b) & (c | d) | a & b | c & d)
        });
        let is_valid = floor != grid.squares()
            && floor.len() >= self.boxes + 2
            && DIRECTIONS.iter().all(|&way| !floor.is_within(grid.shift(grid.squares(), way)))
            && grid.flood(floor.lowest(), floor) == floor;
        is_valid.then_some(floor)
    }
}

/// One cell of `set`, if it has any.
pub(crate) fn pick<const W: usize>(set: Bitboard<W>, rng: &mut Rng) -> Bitboard<W> {
    set.into_iter().nth(rng.below(set.len())).map_or(Bitboard::EMPTY, Bitboard::of)
}
