//! A board under construction. Its unsolved part is a rectangle around the blank's home, which
//! shrinks by one outer line at a time. Each tile goes by the cell of its home.

use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use puzzlekit_grid::{Cell, Direction, FloodFill, Floor, Point};
use puzzlekit_search::Meter;
use puzzlekit_tiles::{Board, Size};

use super::corner::{Corner, CornerState};
use crate::tiles::TileError;

/// A board of up to this many cells takes less than a millisecond to construct a solution for.
pub(in crate::tiles) const INSTANTLY_CONSTRUCTED: usize = 64;

/// A construction takes about this many moves for each step that tiles are from home.
pub(in crate::tiles) const MOVES_PER_STEP: u64 = 3;

const STUCK: TileError = TileError::Internal("the construction got stuck");

/// An outer line of the unsolved rectangle, in the order in which its cells are filled.
struct Line {
    cells: Vec<Cell>,
    inwards: Direction,
}

struct Geometry {
    floor: Floor,
    points: Vec<Point>,
    blank_home: Cell,
}

#[derive(Clone)]
pub(in crate::tiles) struct Construction {
    geometry: Rc<Geometry>,
    /// By cell, the home of what is on it.
    tiles: Vec<Cell>,
    /// By home, the cell that it is on.
    places: Vec<Cell>,
    is_fixed: Vec<bool>,
    columns: Range<u32>,
    rows: Range<u32>,
    moves: Vec<Direction>,
}

impl Construction {
    pub(in crate::tiles) fn new(board: &Board, goal: &Board) -> Self {
        let shape = goal.size().shape();
        let mut homes = vec![goal.blank(); shape.cell_count()];
        shape.cells().zip(goal.numbers()).for_each(|(cell, number)| homes[number as usize] = cell);
        let tiles: Vec<Cell> = board.numbers().map(|number| homes[number as usize]).collect();
        let mut places = homes;
        shape.cells().zip(&tiles).for_each(|(cell, home)| places[home.index()] = cell);
        let points = shape.cells().map(|cell| shape.point(cell)).collect();
        Self {
            geometry: Rc::new(Geometry {
                floor: Floor::new(shape, |_| true),
                points,
                blank_home: goal.blank(),
            }),
            tiles,
            places,
            is_fixed: vec![false; shape.cell_count()],
            columns: 0..shape.width(),
            rows: 0..shape.height(),
            moves: Vec::new(),
        }
    }

    pub(in crate::tiles) fn take_moves(&mut self) -> Vec<Direction> {
        std::mem::take(&mut self.moves)
    }

    /// The size of the unsolved rectangle.
    pub(in crate::tiles) fn size(&self) -> Result<Size, TileError> {
        Size::new(self.columns.len(), self.rows.len()).map_err(|_| STUCK)
    }

    /// The Manhattan distance of the unsolved tiles.
    fn distance_left(&self) -> u64 {
        self.rectangle().map(|cell| self.distance(cell, self.tiles[cell.index()])).sum()
    }

    /// The unsolved rectangle as a board of its own, and its goal.
    pub(in crate::tiles) fn remainder(&self) -> Result<[Board; 2], TileError> {
        let homes: Vec<Cell> =
            self.rectangle().filter(|&cell| cell != self.geometry.blank_home).collect();
        let number = |home: Cell| homes.binary_search(&home).map_or(0, |index| index as u32 + 1);
        let size = self.size()?;
        let board = Board::new(size, self.rectangle().map(|cell| number(self.tiles[cell.index()])));
        Ok([
            board.map_err(|_| STUCK)?,
            Board::new(size, self.rectangle().map(number)).map_err(|_| STUCK)?,
        ])
    }

    /// Solves the line that promises the fewest moves in all, and tells whether there was one.
    pub(in crate::tiles) fn solve_best_line(&mut self, meter: &Meter) -> Result<bool, TileError> {
        let mut best: Option<(u64, Self)> = None;
        for line in self.next_lines() {
            let mut trial = self.clone();
            trial.solve_line(&line, meter)?;
            let projected_moves = trial.moves.len() as u64 + MOVES_PER_STEP * trial.distance_left();
            best = best
                .filter(|(least, _)| *least <= projected_moves)
                .or(Some((projected_moves, trial)));
        }
        Ok(best.map(|(_, next)| *self = next).is_some())
    }

    /// The ways to go on: either end of the longer side, filled from either corner. There are none
    /// once two by two cells are left, or if the board is a single line.
    fn next_lines(&self) -> Vec<Line> {
        let (width, height) = (self.columns.len(), self.rows.len());
        let sides: &[Direction] = match (width.min(height), width.max(height)) {
            (1, _) | (_, 2) => &[],
            _ if width > height => &[Direction::Right, Direction::Left],
            _ => &[Direction::Down, Direction::Up],
        };
        let lines = sides.iter().filter_map(|&inwards| {
            let cells: Vec<Cell> = self
                .rectangle()
                .filter(|&cell| self.open_neighbor(cell, inwards.opposite()).is_none())
                .collect();
            let reversed = cells.iter().rev().copied().collect();
            (!cells.contains(&self.geometry.blank_home))
                .then_some([Line { cells, inwards }, Line { cells: reversed, inwards }])
        });
        lines.flatten().collect()
    }

    fn solve_line(&mut self, line: &Line, meter: &Meter) -> Result<(), TileError> {
        let mut fill = FloodFill::new();
        let (easy, &last_two) = line.cells.split_last_chunk().ok_or(STUCK)?;
        for &home in easy {
            if self.tiles.len() > INSTANTLY_CONSTRUCTED {
                meter.check()?;
            }
            self.bring(home, &[home], &mut fill)?;
            self.is_fixed[home.index()] = true;
        }
        if last_two.iter().any(|&home| self.places[home.index()] != home) {
            self.solve_corner(last_two, line.inwards, &mut fill)?;
        }
        last_two.iter().for_each(|home| self.is_fixed[home.index()] = true);
        match line.inwards {
            Direction::Down => self.rows.start += 1,
            Direction::Up => self.rows.end -= 1,
            Direction::Right => self.columns.start += 1,
            _ => self.columns.end -= 1,
        }
        Ok(())
    }

    fn solve_corner(
        &mut self,
        homes: [Cell; 2],
        inwards: Direction,
        fill: &mut FloodFill,
    ) -> Result<(), TileError> {
        let mut cells = [homes[0], homes[1], homes[0], homes[1], homes[0], homes[1]];
        for index in 2..cells.len() {
            cells[index] = self.open_neighbor(cells[index - 2], inwards).ok_or(STUCK)?;
        }
        self.bring(homes[0], &[homes[1]], fill)?;
        self.is_fixed[homes[1].index()] = true;
        self.bring(homes[1], &cells, fill)?;
        self.walk(&cells, self.places[homes[1].index()], fill)?;
        self.is_fixed[homes[1].index()] = false;

        let state =
            CornerState { tiles: homes.map(|home| self.places[home.index()]), blank: self.blank() };
        let moves =
            Corner { shape: self.geometry.floor.shape(), cells }.solve(state).ok_or(STUCK)?;
        moves.into_iter().try_for_each(|direction| self.slide(direction))
    }

    /// Solves what is left when there are no more lines: a single line, or a ring of four cells.
    pub(in crate::tiles) fn finish(&mut self) -> Result<(), TileError> {
        if self.rows.len() == 1 || self.columns.len() == 1 {
            return self.walk(&[self.geometry.blank_home], self.blank(), &mut FloodFill::new());
        }
        let clockwise = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
        // Three times round passes through all twelve arrangements.
        for direction in clockwise.into_iter().cycle().take(16) {
            if self.distance_left() > 0 && self.open_neighbor(self.blank(), direction).is_some() {
                self.slide(direction)?;
            }
        }
        if self.distance_left() == 0 { Ok(()) } else { Err(STUCK) }
    }

    /// Takes a tile towards the first of `targets` until it is on any of them. Always going by
    /// the step that the blank can make soonest gives a staircase, at three moves a step.
    fn bring(
        &mut self,
        tile: Cell,
        targets: &[Cell],
        fill: &mut FloodFill,
    ) -> Result<(), TileError> {
        while !targets.contains(&self.places[tile.index()]) {
            let at = self.places[tile.index()];
            self.approach(at)?;
            let nearer: smallvec::SmallVec<[Cell; 2]> =
                self.steps_towards(at, targets[0]).map(|(_, cell)| cell).collect();
            self.walk(&nearer, at, fill)?;
            let back = self.steps_towards(self.blank(), at).next().ok_or(STUCK)?;
            self.slide(back.0)?;
        }
        Ok(())
    }

    /// Takes the blank near `cell`, moving other tiles homewards where there is a choice.
    fn approach(&mut self, cell: Cell) -> Result<(), TileError> {
        while self.distance(self.blank(), cell) > 2 {
            let loss = |&(_, from): &(Direction, Cell)| {
                let home = self.tiles[from.index()];
                self.distance(self.blank(), home) > self.distance(from, home)
            };
            let (direction, _) =
                self.steps_towards(self.blank(), cell).min_by_key(loss).ok_or(STUCK)?;
            self.slide(direction)?;
        }
        Ok(())
    }

    /// Takes the blank to the nearest of `targets`, without moving the tile on `avoided`.
    fn walk(
        &mut self,
        targets: &[Cell],
        avoided: Cell,
        fill: &mut FloodFill,
    ) -> Result<(), TileError> {
        let (floor, blank) = (&self.geometry.floor, self.blank());
        let is_open =
            |cell: Cell| cell == blank || (cell != avoided && !self.is_fixed[cell.index()]);
        let arrive = |cell| {
            if targets.contains(&cell) {
                ControlFlow::Break(cell)
            } else {
                ControlFlow::Continue(())
            }
        };
        let reached = fill.run_until(floor, [blank], is_open, arrive).break_value().ok_or(STUCK)?;
        fill.path_to(floor, reached)
            .ok_or(STUCK)?
            .into_iter()
            .try_for_each(|direction| self.slide(direction))
    }

    fn slide(&mut self, direction: Direction) -> Result<(), TileError> {
        let (blank, from) =
            (self.blank(), self.open_neighbor(self.blank(), direction).ok_or(STUCK)?);
        self.tiles.swap(blank.index(), from.index());
        self.places.swap(self.tiles[blank.index()].index(), self.tiles[from.index()].index());
        self.moves.push(direction);
        Ok(())
    }

    fn steps_towards(&self, from: Cell, to: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        let directions = self.geometry.floor.shape().directions().iter();
        let steps = directions
            .filter_map(move |&direction| Some((direction, self.open_neighbor(from, direction)?)));
        steps.filter(move |&(_, cell)| self.distance(cell, to) < self.distance(from, to))
    }

    fn open_neighbor(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.geometry.floor.step(cell, direction).filter(|next| !self.is_fixed[next.index()])
    }

    fn rectangle(&self) -> impl Iterator<Item = Cell> {
        let width = self.geometry.floor.shape().width();
        self.rows
            .clone()
            .flat_map(move |y| self.columns.clone().map(move |x| Cell::new(y * width + x)))
    }

    fn distance(&self, a: Cell, b: Cell) -> u64 {
        self.geometry.points[a.index()].manhattan_distance(self.geometry.points[b.index()])
    }

    fn blank(&self) -> Cell {
        self.places[self.geometry.blank_home.index()]
    }
}
