//! The rules, for all boxes at once.

use std::num::NonZeroU16;

use puzzlekit_blocks::Level;
use puzzlekit_grid::Direction;
use puzzlekit_grid::bitboard::{BitFloor, Bitboard, DIRECTIONS, Square, back};

use super::frame::{Frame, Unsupported};
use super::position::{BoxStep, BoxSteps, ExactPosition, MacroMove, Mode, Position};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board<const W: usize> {
    pub(crate) grid: BitFloor<W>,
    pub(crate) mode: Mode,
    /// Where the boxes begin, and where they must end, in this board's direction of time.
    pub(crate) starts: Bitboard<W>,
    pub(crate) goals: Bitboard<W>,
    /// Where the robot stands at the start of the level.
    pub(crate) robot: Square,
    /// The squares from which a lone box may get to a goal.
    pub(crate) live: Bitboard<W>,
}

impl<const W: usize> Board<W> {
    /// The interior of `level`, without the boxes and targets outside it.
    pub(crate) fn new(level: &Level, frame: &Frame) -> Result<Self, Unsupported> {
        if frame.squares() > Bitboard::<W>::SQUARES {
            return Err(Unsupported::TooLarge);
        }
        let square = |cell| frame.square(cell);
        let floor: Bitboard<W> = level.interior().iter().filter_map(square).collect();
        let set =
            |cells: &[_]| cells.iter().copied().filter_map(square).collect::<Bitboard<W>>() & floor;
        let board = Self {
            grid: BitFloor::new(floor, frame.stride).ok_or(Unsupported::TooLarge)?,
            mode: Mode::Push,
            starts: set(level.boxes()),
            goals: set(level.targets()),
            robot: square(level.robot()).unwrap_or_default(),
            live: floor,
        };
        Ok(Self { live: board.feeders(board.goals, floor), ..board })
    }

    /// The same level in the other direction of time.
    pub(crate) fn reversed(&self) -> Self {
        let board =
            Self { mode: self.mode.opposite(), starts: self.goals, goals: self.starts, ..*self };
        Self { live: board.feeders(board.goals, self.grid.squares()), ..board }
    }

    /// This board, or its reverse.
    pub(crate) fn facing(&self, mode: Mode) -> Self {
        if mode == self.mode { *self } else { self.reversed() }
    }

    /// By square, the fewest steps from there to one of `ends`; zero where there is no way.
    pub(crate) fn layers(&self, ends: Bitboard<W>) -> Vec<u16> {
        let floor = self.grid.squares();
        let mut steps = vec![0; Bitboard::<W>::SQUARES];
        let (mut layer, mut left, mut count) = (ends, floor - ends, 0);
        while !layer.is_empty() {
            count += 1;
            layer = self.movable(left, floor, floor, layer).boxes();
            layer.into_iter().for_each(|square| steps[square.index()] = count);
            left -= layer;
        }
        steps
    }

    /// The squares from which a lone box gets to one of `ends` over `free`, if the robot can
    /// always get to the side that it needs.
    pub(crate) fn feeders(&self, ends: Bitboard<W>, free: Bitboard<W>) -> Bitboard<W> {
        let (mut feeders, mut last) = (ends, Bitboard::EMPTY);
        while feeders != last {
            last = feeders;
            feeders |= self.movable(free, free, free, feeders).boxes();
        }
        feeders
    }

    /// Which of `boxes` a robot within `reach` can move over `free` squares onto `allowed` ones.
    pub(crate) fn movable(
        &self,
        boxes: Bitboard<W>,
        reach: Bitboard<W>,
        free: Bitboard<W>,
        allowed: Bitboard<W>,
    ) -> BoxSteps<W> {
        self.movable_inlined(boxes, reach, free, allowed)
    }

    /// A copy at every call would double the time to compile, so only the hottest loops have one.
    #[inline(always)]
    fn movable_inlined(
        &self,
        boxes: Bitboard<W>,
        reach: Bitboard<W>,
        free: Bitboard<W>,
        allowed: Bitboard<W>,
    ) -> BoxSteps<W> {
        let grid = &self.grid;
        let [up, left, right, down] = DIRECTIONS;
        macro_rules! each_direction {
            ($direction:ident => $boxes:expr) => {
                each_direction!($direction => $boxes; up left right down)
            };
            ($direction:ident => $boxes:expr; $($each:ident)*) => {
                BoxSteps([$({ let $direction = $each; boxes & $boxes }),*])
            };
        }
        match self.mode {
            Mode::Push => {
                each_direction!(to => grid.shift(reach, to) & grid.shift(free & allowed, back(to)))
            }
            Mode::Pull => each_direction!(to => {
                grid.shift(reach & allowed & grid.shift(free, back(to)), back(to))
            }),
        }
    }

    /// The steps that can be made at once, except onto dead squares.
    pub(crate) fn steps(&self, position: &Position<W>) -> BoxSteps<W> {
        self.movable_inlined(
            position.boxes,
            position.reach,
            self.grid.squares() - position.boxes,
            self.live,
        )
    }

    /// Whether the robot can make `step` at once, be it onto a dead square.
    #[inline]
    pub(crate) fn allows(&self, position: &Position<W>, step: BoxStep) -> bool {
        let [stand, ahead] = self.needed_squares(step);
        position.reach.contains(stand)
            && self.grid.squares().contains(ahead)
            && !position.boxes.contains(ahead)
    }

    /// Where the robot stands before `step`, and the other square that must be free.
    #[inline]
    pub(crate) fn needed_squares(&self, step: BoxStep) -> [Square; 2] {
        let stand = self.grid.step(step.from, self.working_side(step.direction));
        let leader = if self.mode == Mode::Push { step.from } else { stand };
        [stand, self.grid.step(leader, step.direction)]
    }

    /// The side of a box on which the robot stands, before and after it moves it in `direction`.
    #[inline]
    pub(crate) fn working_side(&self, direction: Direction) -> Direction {
        if self.mode == Mode::Push { back(direction) } else { direction }
    }

    #[inline]
    pub(crate) fn target(&self, step: BoxStep) -> Square {
        self.grid.step(step.from, step.direction)
    }

    #[inline]
    pub(crate) fn macro_move(&self, step: BoxStep) -> MacroMove {
        let to = self.target(step);
        let robot = self.grid.step(to, self.working_side(step.direction));
        MacroMove { from: step.from, to, robot, pushes: NonZeroU16::MIN }
    }

    /// Plays `action`. After one push the old reach seeds the new, unless the box may have cut it in two.
    pub(crate) fn after(&self, position: &Position<W>, action: MacroMove) -> Position<W> {
        let ExactPosition { boxes, robot } = action.moved(position.boxes);
        let seeds = if action.pushes() > 1 {
            Bitboard::of(robot)
        } else if position.reach.contains(action.to) {
            let joined = position.reach.with(action.from);
            if self.grid.is_bypassed(action.to, &joined) { joined } else { Bitboard::of(robot) }
        } else {
            position.reach.with(robot)
        };
        Position { boxes, reach: self.grid.flood(seeds, self.grid.squares() - boxes) }
    }

    pub(crate) fn flooded(&self, exact: &ExactPosition<W>) -> Position<W> {
        Position { boxes: exact.boxes, reach: self.grid.reach(exact.robot, exact.boxes) }
    }

    /// `view` with only the boxes of `kept`.
    pub(crate) fn keeping(&self, position: &Position<W>, kept: Bitboard<W>) -> Position<W> {
        Position { boxes: kept, reach: self.grid.flood(position.reach, self.grid.squares() - kept) }
    }

    /// The start of the level, with the robot on its own square.
    pub(crate) fn start(&self) -> ExactPosition<W> {
        ExactPosition { boxes: self.starts, robot: self.robot }
    }

    /// Where play begins. Backwards, the robot may be in any region that the targets leave.
    pub(crate) fn start_positions(&self) -> Vec<Position<W>> {
        let regions = self.grid.regions(self.grid.squares() - self.starts);
        let regions = regions.filter(|reach| self.mode == Mode::Pull || reach.contains(self.robot));
        regions.map(|reach| Position { boxes: self.starts, reach }).collect()
    }

    #[inline]
    pub(crate) fn is_finished(&self, position: &Position<W>) -> bool {
        position.boxes == self.goals
            && (self.mode == Mode::Push || position.reach.contains(self.robot))
    }

    /// The boxes that can never move again, because of walls, dead squares and each other.
    #[inline(never)]
    pub(crate) fn frozen(&self, mut boxes: Bitboard<W>) -> Bitboard<W> {
        loop {
            let free = self.grid.squares() - boxes;
            let loose = self.movable_inlined(boxes, free, free, self.live).boxes();
            boxes -= loose;
            if loose.is_empty() || boxes.is_empty() {
                return boxes;
            }
        }
    }

    /// Rounds `bound` up to the parity of the pushes that `boxes` need: each changes the colour of a
    /// box's square on a chessboard.
    #[inline]
    pub(crate) fn with_parity(&self, bound: u32, boxes: Bitboard<W>) -> u32 {
        let stride = self.grid.stride();
        let colours =
            (boxes ^ self.goals).into_iter().map(|at| at.index() % stride + at.index() / stride);
        bound + ((bound ^ colours.sum::<usize>() as u32) & 1)
    }

    /// Whether the box on `square` can be moved while all other `boxes` stay. If so, its coming there has
    /// frozen nothing.
    #[inline]
    pub(crate) fn is_loose(&self, square: Square, boxes: Bitboard<W>) -> bool {
        let is_free = |square| self.grid.squares().contains(square) && !boxes.contains(square);
        DIRECTIONS.into_iter().any(|direction| {
            let to = self.grid.step(square, direction);
            let other = match self.mode {
                Mode::Push => self.grid.step(square, back(direction)),
                Mode::Pull => self.grid.step(to, direction),
            };
            self.live.contains(to) && !boxes.contains(to) && is_free(other)
        })
    }

    /// What `square` adds to the Euler number of the `free` floor, which is its regions less its holes: one, less
    /// its free sides, plus the blocks of two by two free squares that it completes.
    #[inline]
    pub(crate) fn euler_share(&self, square: Square, free: &Bitboard<W>) -> i32 {
        let has = |square| i32::from(free.contains(square));
        let [left, right] = [has(square.offset(-1)), has(square.offset(1))];
        let row = |direction| {
            let middle = self.grid.step(square, direction);
            has(middle) * (left * has(middle.offset(-1)) + right * has(middle.offset(1)) - 1)
        };
        1 - left - right + row(Direction::Up) + row(Direction::Down)
    }

    /// Whether `action` freezes some of `boxes` that are not on goals.
    #[inline]
    pub(crate) fn freezes(&self, boxes: Bitboard<W>, action: MacroMove) -> bool {
        let boxes = action.moved(boxes).boxes;
        !self.is_loose(action.to, boxes) && !self.frozen(boxes).is_within(self.goals)
    }
}
