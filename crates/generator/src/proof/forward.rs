//! The rules played forwards, on the bit sets of a printed level.

use std::cell::Cell;

use puzzlekit_blocks::{Level, Step};
use puzzlekit_grid::Direction;
use puzzlekit_grid::bitboard::{BitFloor, Bitboard, DIRECTIONS};
use puzzlekit_search::Domain;
use smallvec::SmallVec;

use crate::FloorSize;
use crate::distances::{DEAD, Distances};
use crate::fixed_point::fixed_point;
use crate::moves::{Moves, Position};

/// A push or a pull.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoxMove<const W: usize> {
    /// Where the robot stands before it.
    pub(super) origin: Bitboard<W>,
    pub(super) step: Step,
    /// The box next to the robot: where it is, and where it ends.
    pub(super) held: (Bitboard<W>, Bitboard<W>),
    pub(super) after: Position<W>,
}

/// A state has every cell to which the robot can walk, and an action is the position just after
/// a move.
pub(super) struct ForwardRules<const W: usize> {
    pub(super) grid: BitFloor<W>,
    pub(super) targets: Bitboard<W>,
    pub(super) start: Position<W>,
    /// Positions that cannot be solved with so many more pushes are left out. At zero, all are.
    pub(super) pushes_left: Cell<u32>,
    floor: Bitboard<W>,
    moves: Moves,
    distances: Distances,
}

impl<const W: usize> ForwardRules<W> {
    pub(super) fn new(level: &Level, size: FloorSize, moves: Moves) -> Self {
        let grid = size.grid();
        let set = |cells: &[_]| size.squares(cells.iter().map(|&cell| level.shape().point(cell)));
        let floor = set(&level.interior().iter().collect::<Vec<_>>());
        let targets = set(level.targets());
        Self {
            grid,
            targets,
            start: Position { boxes: set(level.boxes()), robot: set(&[level.robot()]) },
            pushes_left: Cell::new(0),
            floor,
            moves,
            distances: Distances::new(grid, floor, &[targets], moves),
        }
    }

    /// The cells that one step in `way`, which moves no box, leads to from `cells`.
    #[inline]
    pub(super) fn walk(
        &self,
        boxes: Bitboard<W>,
        cells: Bitboard<W>,
        way: Direction,
    ) -> Bitboard<W> {
        let held = if self.moves.forced { self.grid.shift(boxes, way) } else { Bitboard::EMPTY };
        self.grid.shift(cells - held, way) & (self.floor ^ boxes)
    }

    /// `position`, with every cell to which the robot can walk.
    #[inline]
    pub(super) fn spread(&self, Position { boxes, robot }: Position<W>) -> Position<W> {
        let step = |cells, way| cells | self.walk(boxes, cells, way);
        let robot = match self.moves.forced {
            true => fixed_point(robot, |cells| DIRECTIONS.into_iter().fold(cells, step)),
            false => self.grid.flood(robot, self.floor ^ boxes),
        };
        Position { boxes, robot }
    }

    /// Every push and pull from the robot's cells, in a fixed order.
    #[inline]
    pub(super) fn box_moves(&self, now: Position<W>, mut found: impl FnMut(BoxMove<W>)) {
        let (grid, free) = (self.grid, self.floor ^ now.boxes);
        let Moves { push, pull, forced, .. } = self.moves;
        for way in DIRECTIONS {
            let back = way.opposite();
            let pushers = if push > 0 { grid.shift(now.boxes, back) } else { Bitboard::EMPTY };
            for origin in (now.robot & pushers).singletons() {
                let first = grid.shift(origin, way);
                let (mut row, mut last) = (first, first);
                for _ in 1..push {
                    if grid.shift(last, way).meets(now.boxes) {
                        last = grid.shift(last, way);
                        row |= last;
                    }
                }
                if let Some([_, moved, end]) = self.travel([last, row, first], way, free) {
                    let after = Position { boxes: now.boxes ^ row | moved, robot: first };
                    found(BoxMove { origin, step: Step::Push(way), held: (first, end), after });
                }
            }
            let pullers = if pull > 0 { grid.shift(now.boxes, way) } else { Bitboard::EMPTY };
            for origin in (now.robot & pullers).singletons() {
                let first = grid.shift(origin, back);
                let (mut row, mut next) = (Bitboard::EMPTY, first);
                for count in 1..=pull {
                    row |= next;
                    next = grid.shift(next, back);
                    let is_longest = count == pull || !next.meets(now.boxes);
                    let travelled = self.travel([origin, row, first], way, free);
                    if let Some([robot, moved, end]) = travelled.filter(|_| is_longest || !forced) {
                        let after = Position { boxes: now.boxes ^ row | moved, robot };
                        let step = Step::Pull(way, count);
                        found(BoxMove { origin, step, held: (first, end), after });
                    }
                    if is_longest {
                        break;
                    }
                }
            }
        }
    }

    /// Moves three sets together as far as the rules take the first, if it can move at all.
    #[inline(always)]
    fn travel(
        &self,
        sets: [Bitboard<W>; 3],
        way: Direction,
        free: Bitboard<W>,
    ) -> Option<[Bitboard<W>; 3]> {
        let advance = |sets: [Bitboard<W>; 3]| {
            Some(sets.map(|set| self.grid.shift(set, way))).filter(|moved| moved[0].meets(free))
        };
        let mut sets = advance(sets)?;
        while let Some(further) = advance(sets).filter(|_| self.moves.slides) {
            sets = further;
        }
        Some(sets)
    }

    #[inline]
    pub(super) fn may_finish(&self, boxes: Bitboard<W>, pushes: u32) -> bool {
        let total = self.distances.sum(boxes);
        total < DEAD && total <= pushes.saturating_mul(self.moves.longest_row())
    }
}

impl<const W: usize> Domain for ForwardRules<W> {
    type State = Position<W>;
    type Action = Position<W>;

    #[inline]
    fn actions(&self, &now: &Position<W>) -> impl Iterator<Item = Position<W>> {
        let mut found = SmallVec::<[_; 12]>::new();
        if let Some(left) = self.pushes_left.get().checked_sub(1) {
            self.box_moves(now, |BoxMove { after, .. }| {
                if self.may_finish(after.boxes, left) {
                    found.push(after);
                }
            });
        }
        found.into_iter()
    }

    #[inline]
    fn apply(&self, state: &mut Position<W>, after: Position<W>) {
        *state = self.spread(after);
    }

    fn is_goal(&self, state: &Position<W>) -> bool {
        state.boxes == self.targets
    }
}
