//! Bringing the tiles of a large board near their homes, one window at a time.
//!
//! The windows overlap by half. In each, the tiles are assigned to the cells that are nearest to their
//! homes, and a beam takes them most of the way there: a block sort, in two dimensions.

use puzzlekit_grid::{Cell, Direction, Point, Shape};
use puzzlekit_heuristics::matching::Assignment;
use puzzlekit_search::Meter;
use puzzlekit_tiles::{Board, Size};

use super::guide::{Aim, Guide};
use crate::tiles::TileError;
use crate::tiles::constructive::MOVES_PER_STEP;

/// The side of a window. Smaller ones move tiles to and fro more, and in larger ones beams are often stuck.
const WINDOW: usize = 10;
/// What a tile is charged for each step within the window, so that it stays put for a small gain. The
/// last step to its home gains 16.
const STEP_COST: u32 = 12;

const NOT_A_WINDOW: TileError = TileError::Internal("a window made no board");

/// Moves that take `board` nearer to `goal`: whole sweeps, for as long as they pay and `meter` lasts.
pub(super) fn approach(
    board: &Board,
    goal: &Board,
    guide: Guide,
    meter: &mut Meter,
) -> Result<Vec<Direction>, TileError> {
    let mut sweeper = Sweeper::new(board, goal)?;
    let mut projected = sweeper.projected_moves(guide);
    for round in 0.. {
        let (kept, route) = (sweeper.moves.len(), sweeper.route(round));
        for (index, &corner) in route.iter().enumerate() {
            if meter.check().is_ok() && meter.remaining().nodes() != Some(0) {
                sweeper.sort_window(
                    corner,
                    *route.get(index + 1).unwrap_or(&corner),
                    guide,
                    meter,
                )?;
            }
        }
        let before = std::mem::replace(&mut projected, sweeper.projected_moves(guide));
        if projected >= before {
            sweeper.moves.truncate(kept);
            break;
        }
    }
    Ok(sweeper.moves)
}

struct Sweeper {
    board: Board,
    shape: Shape,
    window: Size,
    /// By number.
    homes: Vec<Point>,
    /// By a tile's distance from home on one axis. It grows faster than that, so that far tiles go first.
    penalties: Vec<u32>,
    moves: Vec<Direction>,
}

impl Sweeper {
    fn new(board: &Board, goal: &Board) -> Result<Self, TileError> {
        let (size, shape) = (board.size(), board.size().shape());
        let mut homes = vec![Point::new(0, 0); size.cell_count()];
        shape
            .cells()
            .zip(goal.numbers())
            .for_each(|(cell, number)| homes[number as usize] = shape.point(cell));
        let distances = 0..size.width().max(size.height()) as u64;
        Ok(Self {
            board: board.clone(),
            shape,
            window: Size::new(size.width().min(WINDOW), size.height().min(WINDOW))?,
            homes,
            penalties: distances.map(|distance| (256 * distance.pow(3)).isqrt() as u32).collect(),
            moves: Vec::new(),
        })
    }

    /// The moves so far, and about those of a construction from here.
    fn projected_moves(&self, guide: Guide) -> u64 {
        let tiles = self.shape.cells().zip(self.board.numbers()).filter(|&(_, number)| number != 0);
        let steps = tiles.map(|(cell, number)| {
            self.shape.point(cell).manhattan_distance(self.homes[number as usize])
        });
        guide.metric.count(&self.moves) as u64 + MOVES_PER_STEP * steps.sum::<u64>()
    }

    /// The top left corners of the windows, to and fro from the end that is nearest to the blank: along the
    /// rows in one round, and along the columns in the next.
    fn route(&self, round: usize) -> Vec<Point> {
        let (blank, window) = (self.shape.point(self.board.blank()), self.window.shape());
        let starts = |side: u32, window: u32, blank: u32| {
            let mut starts: Vec<u32> =
                (0..side - window).step_by(WINDOW / 2).chain([side - window]).collect();
            if 2 * blank >= side {
                starts.reverse();
            }
            starts
        };
        let columns = starts(self.shape.width(), window.width(), blank.x);
        let rows = starts(self.shape.height(), window.height(), blank.y);
        let is_along_rows = round.is_multiple_of(2);
        let (lines, mut places) = if is_along_rows { (rows, columns) } else { (columns, rows) };
        let mut route = Vec::new();
        for line in lines {
            let corner = |&place| {
                if is_along_rows { Point::new(place, line) } else { Point::new(line, place) }
            };
            route.extend(places.iter().map(corner));
            places.reverse();
        }
        route
    }

    /// Sorts the window at `corner`, and takes the blank towards the one at `next`.
    fn sort_window(
        &mut self,
        corner: Point,
        next: Point,
        guide: Guide,
        meter: &mut Meter,
    ) -> Result<(), TileError> {
        let window = self.window.shape();
        while let Some(direction) = self.way_into(corner) {
            self.play(&[direction])?;
        }
        let on_board = |cell: Cell, corner: Point| {
            let point = window.point(cell);
            Point::new(corner.x + point.x, corner.y + point.y)
        };
        let tile_on = |cell| self.board.tile(self.shape.cell(on_board(cell, corner))?);
        let middle = Point::new(next.x + window.width() / 2, next.y + window.height() / 2);
        let costs_from = |from: Cell| -> Vec<u32> {
            let (home, step_cost) =
                tile_on(from).map_or((middle, 0), |tile| (self.homes[tile.index()], STEP_COST));
            let cost = |to: Cell| {
                let (steps, to) =
                    (window.point(from).manhattan_distance(window.point(to)), on_board(to, corner));
                let penalty = |a: u32, b: u32| self.penalties[a.abs_diff(b) as usize];
                penalty(to.x, home.x) + penalty(to.y, home.y) + step_cost * steps as u32
            };
            window.cells().map(cost).collect()
        };
        let costs: Vec<Vec<u32>> = window.cells().map(costs_from).collect();
        let assignment = Assignment::new(costs.len(), |from| &costs[from]);

        let blank = window.cells().position(|cell| tile_on(cell).is_none()).ok_or(NOT_A_WINDOW)?;
        let mut numbers = Vec::from_iter(0..costs.len() as u32);
        numbers.swap(0, blank);
        let sorted = (0..costs.len()).map(|to| assignment.row_of(to).map(|from| numbers[from]));
        let mut sorted = sorted.collect::<Option<Vec<_>>>().ok_or(NOT_A_WINDOW)?;
        let board_of = |numbers: &[u32]| {
            Board::new(self.window, numbers.iter().copied()).map_err(|_| NOT_A_WINDOW)
        };
        let start = board_of(&numbers)?;
        if !start.can_reach(&board_of(&sorted)?) {
            let first = if sorted[..2].contains(&0) { 2 } else { 0 };
            sorted.swap(first, first + 1);
        }
        let moves = guide.advance([&start, &board_of(&sorted)?], Aim::Approach, meter)?;
        self.play(&moves)
    }

    /// A step of the blank towards the window at `corner`, unless it is in it.
    fn way_into(&self, corner: Point) -> Option<Direction> {
        let (blank, window) = (self.shape.point(self.board.blank()), self.window.shape());
        let ways = [
            (blank.x < corner.x, Direction::Right),
            (blank.x >= corner.x + window.width(), Direction::Left),
            (blank.y < corner.y, Direction::Down),
            (blank.y >= corner.y + window.height(), Direction::Up),
        ];
        ways.into_iter().find_map(|(is_needed, way)| is_needed.then_some(way))
    }

    fn play(&mut self, moves: &[Direction]) -> Result<(), TileError> {
        self.moves.extend_from_slice(moves);
        self.board.play(moves).map(drop).map_err(|_| NOT_A_WINDOW)
    }
}
