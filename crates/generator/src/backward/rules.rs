//! The rules played backwards.

use puzzlekit_grid::Direction;
use puzzlekit_grid::bitboard::{BitFloor, Bitboard, DIRECTIONS};

use crate::fixed_point::fixed_point;
use crate::moves::{Moves, Position};

pub(super) struct ReverseRules<const W: usize> {
    pub(super) grid: BitFloor<W>,
    pub(super) floor: Bitboard<W>,
    pub(super) moves: Moves,
}

impl<const W: usize> ReverseRules<W> {
    /// Each position just before a move that ends on one of the robot's cells.
    #[inline(always)]
    pub(super) fn earlier(&self, now: Position<W>, found: &mut impl FnMut(Position<W>)) {
        let Moves { push, pull, slides, .. } = self.moves;
        if push == 1 && !slides {
            self.before_single_pushes(now, Direction::Up, found);
            self.before_single_pushes(now, Direction::Left, found);
            self.before_single_pushes(now, Direction::Right, found);
            self.before_single_pushes(now, Direction::Down, found);
        } else if push > 0 {
            DIRECTIONS.into_iter().for_each(|way| self.before_pushes(now, way, found));
        }
        if pull > 0 {
            DIRECTIONS.into_iter().for_each(|way| self.before_pulls(now, way, found));
        }
    }

    /// The cells from which the robot can walk to where it is.
    #[inline(always)]
    pub(super) fn approaches(&self, Position { boxes, robot }: Position<W>) -> Bitboard<W> {
        let (grid, free) = (self.grid, self.floor ^ boxes);
        let walk_back = |cells: Bitboard<W>, way: Direction| {
            cells | (grid.shift(cells, way.opposite()) & (free - grid.shift(boxes, way)))
        };
        match self.moves.forced {
            true => fixed_point(robot, |cells| DIRECTIONS.into_iter().fold(cells, walk_back)),
            false => grid.flood(robot, free),
        }
    }

    /// The cells from which one step that moves no box leads to where the robot is.
    #[inline(always)]
    pub(super) fn before_a_walk(&self, Position { boxes, robot }: Position<W>) -> Bitboard<W> {
        let from = |way: Direction| {
            let held =
                if self.moves.forced { self.grid.shift(boxes, way) } else { Bitboard::EMPTY };
            self.grid.shift(robot, way.opposite()) - held
        };
        DIRECTIONS.into_iter().fold(Bitboard::EMPTY, |all, way| all | from(way))
            & (self.floor ^ boxes)
    }

    /// The commonest rules, for all boxes at once.
    #[inline(always)]
    fn before_single_pushes(
        &self,
        now: Position<W>,
        way: Direction,
        found: &mut impl FnMut(Position<W>),
    ) {
        let (grid, back, free) = (self.grid, way.opposite(), self.floor ^ now.boxes);
        let robots = now.robot & grid.shift(now.boxes, back) & grid.shift(free, way);
        for robot in robots.singletons() {
            let boxes = now.boxes ^ robot ^ grid.shift(robot, way);
            found(Position { boxes, robot: grid.shift(robot, back) });
        }
    }

    fn before_pushes(&self, now: Position<W>, way: Direction, found: &mut impl FnMut(Position<W>)) {
        let (grid, back, free) = (self.grid, way.opposite(), self.floor ^ now.boxes);
        // The robot stays behind when what it pushes slides away.
        let behind = if self.moves.slides { free } else { now.robot };
        for first in (now.boxes & grid.shift(behind, way)).singletons() {
            let (mut row, mut last) = (Bitboard::EMPTY, first);
            while (row.len() as u32) < self.moves.push && last.meets(now.boxes) {
                row |= last;
                last = grid.shift(last, way);
                if self.moves.slides && last.meets(free) {
                    continue;
                }
                let (mut moved, mut robot) = (grid.shift(row, back), grid.shift(first, back));
                while grid.shift(robot, back).meets(free) {
                    let ends_there = robot.meets(now.robot);
                    robot = grid.shift(robot, back);
                    if ends_there {
                        found(Position { boxes: now.boxes ^ row | moved, robot });
                    }
                    if !self.moves.slides {
                        break;
                    }
                    moved = grid.shift(moved, back);
                }
            }
        }
    }

    fn before_pulls(&self, now: Position<W>, way: Direction, found: &mut impl FnMut(Position<W>)) {
        let (grid, back, free) = (self.grid, way.opposite(), self.floor ^ now.boxes);
        let Moves { pull, slides, forced, .. } = self.moves;
        let stops = if slides { now.robot - grid.shift(free, back) } else { now.robot };
        for mut robot in (stops & grid.shift(now.boxes, way)).singletons() {
            let (mut row, mut behind) = (Bitboard::EMPTY, grid.shift(robot, back));
            while behind.meets(now.boxes) {
                row |= behind;
                behind = grid.shift(behind, back);
            }
            let mut moved = row;
            while (row.len() as u32) <= pull && behind.meets(free) {
                [robot, moved, behind] = [robot, moved, behind].map(|set| grid.shift(set, back));
                if !(forced && (row.len() as u32) < pull && behind.meets(now.boxes)) {
                    found(Position { boxes: now.boxes ^ row | moved, robot });
                }
                if !slides {
                    break;
                }
            }
        }
    }
}
