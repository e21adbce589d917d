//! A level as it is played forwards, or backwards from its goal.

use std::cell::RefCell;

use puzzlekit_grid::{Cell, CellSet, FloodFill};
use puzzlekit_search::Cost;

use super::lone_box::{BoxMoves, LoneBox, LoneBoxDistances, SidedCell};
use super::route::{BoxStep, Router};
use crate::{Game, Level, Plan, RuleSet, Step, Walking};

/// A node floods the floor several times for each box, which beyond this would overrun a time limit.
const MOST_CELLS: usize = 1024;
/// A set of targets is kept in one number.
pub(super) type Targets = u128;

/// Which way a level is played. No other case will be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    /// From its start to its goal.
    Forwards,
    /// From its goal to its start, with each move undone.
    Backwards,
}

/// A lower bound on the pushes that bring these boxes to the targets, such as their cheapest matching.
/// One move must lower it by no more than one.
pub type BoxBound<'a> = dyn Fn(&[SidedCell]) -> Cost + 'a;

/// A level whose boxes move one at a time and one cell at a time, in one direction of [`Time`]. The
/// [module](super) has an example.
#[derive(Debug)]
pub struct SingleBoxPuzzle {
    level: Level,
    time: Time,
    moves: BoxMoves,
    pub(super) boxes: CellSet,
    pub(super) targets: Vec<Cell>,
    /// A cell of each region in which the robot may start.
    pub(super) robots: Vec<Cell>,
    /// A cell that the robot must be able to walk to in the end.
    pub(super) end: Option<Cell>,
    distances: LoneBoxDistances,
    fill: RefCell<FloodFill>,
}

/// The region of the robot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub(super) lowest: Cell,
    pub(super) size: usize,
}

impl SingleBoxPuzzle {
    /// `None` unless it [suits](Self::suits) the level and the rules.
    pub fn new(level: &Level, rules: &impl RuleSet, time: Time) -> Option<Self> {
        let moves = Self::moves(level, rules)?;
        Some(Self::with_moves(
            level,
            if time == Time::Forwards { moves } else { moves.reversed() },
            time,
        ))
    }

    /// Whether `rules` promise the moves of `push-1`, `pull-1` or `push-pull`, no handle limits a pull,
    /// and `level` has from 1 to 128 targets, none of them its exit, on up to 1,024 cells of floor.
    pub fn suits(level: &Level, rules: &impl RuleSet) -> bool {
        Self::moves(level, rules).is_some()
    }

    fn moves(level: &Level, rules: &impl RuleSet) -> Option<BoxMoves> {
        let mut known = [BoxMoves::PushAndPull, BoxMoves::Push, BoxMoves::Pull].into_iter();
        let moves = known.find(|moves| moves.rules().mobility() == rules.mobility())?;
        let has_lists = level.layout().has_handle_lists();
        let fits = rules.walking() == Walking::Free
            && (!has_lists || moves == BoxMoves::Push)
            && (1..=Targets::BITS as usize).contains(&level.targets().len())
            && (2..=MOST_CELLS).contains(&level.interior().len())
            && level.shape().cell_count() <= 8 * MOST_CELLS
            && level.stranded().is_none()
            && level.exit().is_none_or(|exit| !level.is_target(exit));
        fits.then_some(moves)
    }

    fn with_moves(level: &Level, moves: BoxMoves, time: Time) -> Self {
        let is_inside = |cell: Cell| level.interior().contains(cell);
        let inside =
            |cells: &[Cell]| Vec::from_iter(cells.iter().copied().filter(|&cell| is_inside(cell)));
        let mut ends =
            [(inside(level.boxes()), Some(level.robot())), (inside(level.targets()), level.exit())];
        if time == Time::Backwards {
            ends.reverse();
        }
        let [(boxes, robot), (targets, end)] = ends;
        let distances = LoneBox::new(level.floor(), is_inside, moves).distances(&targets, end);
        let (boxes, robots) = (CellSet::from_cells(level.shape(), boxes), Vec::from_iter(robot));
        let (level, fill) = (level.clone(), RefCell::default());
        let mut puzzle = Self { level, time, moves, boxes, targets, robots, end, distances, fill };
        if robot.is_none() {
            puzzle.robots = puzzle.parts(puzzle.free_cells(&puzzle.boxes)).collect();
        }
        puzzle
    }

    /// How far a lone box is from each place where one must end.
    pub fn distances(&self) -> &LoneBoxDistances {
        &self.distances
    }

    /// The boxes at the start, for each region in which the robot may start.
    pub fn starts(&self) -> impl Iterator<Item = Vec<SidedCell>> {
        self.robots.iter().map(|&robot| self.sided(&self.boxes, robot))
    }

    pub(super) fn sided(&self, boxes: &CellSet, robot: Cell) -> Vec<SidedCell> {
        boxes.iter().map(|cell| self.distances.sided(cell, robot)).collect()
    }

    /// The `bound` after the box with this `number` alone has come to a cell, with the robot on another.
    pub(super) fn after_moving(
        &self,
        bound: &BoxBound<'_>,
        boxes: &[SidedCell],
        number: usize,
    ) -> impl Fn(Cell, Cell) -> Cost {
        let scratch = RefCell::new((Vec::new(), boxes.to_vec()));
        move |cell, robot| {
            let ((known, boxes), moved) =
                (&mut *scratch.borrow_mut(), self.distances.sided(cell, robot));
            known.resize(known.len().max(moved.index() + 1), None);
            *known[moved.index()].get_or_insert_with(|| {
                boxes[number] = moved;
                let is_live =
                    self.distances.row(moved).iter().any(|&to| to != LoneBoxDistances::UNREACHABLE);
                if is_live { bound(boxes) } else { Cost::INFINITE }
            })
        }
    }

    pub(super) fn set_of(&self, cells: impl IntoIterator<Item = Cell>) -> CellSet {
        CellSet::from_cells(self.level.shape(), cells)
    }

    /// What a set of cells may own on the heap.
    pub(super) fn set_bytes(&self) -> usize {
        self.level.shape().cell_count() / 8 + 32
    }

    /// What moves one box among the `others`.
    pub(super) fn router<'a>(&'a self, others: &'a CellSet) -> Router<'a> {
        Router { floor: self.level.floor(), rules: self.moves.rules(), others, fill: &self.fill }
    }

    /// What takes the moves of one box back.
    pub(super) fn reverse_router<'a>(&'a self, others: &'a CellSet) -> Router<'a> {
        Router { rules: self.moves.reversed().rules(), ..self.router(others) }
    }

    pub(super) fn region(&self, boxes: &CellSet, robot: Cell) -> Region {
        let mut fill = self.fill.borrow_mut();
        fill.run(self.level.floor(), [robot], |cell| !boxes.contains(cell));
        Region {
            lowest: fill.cells().iter().copied().fold(robot, Cell::min),
            size: fill.cells().len(),
        }
    }

    /// The robot's region, and the number of the others.
    pub(super) fn regions(&self, boxes: &CellSet, robot: Cell) -> (Region, usize) {
        let mut rest = self.free_cells(boxes);
        let region = self.region(boxes, robot);
        self.fill.borrow().cells().iter().for_each(|&cell| _ = rest.remove(cell));
        (region, self.parts(rest).count())
    }

    fn free_cells(&self, boxes: &CellSet) -> CellSet {
        let mut free = self.level.interior().clone();
        free.subtract(boxes);
        free
    }

    /// The lowest cell of each joined part of `rest`.
    fn parts(&self, mut rest: CellSet) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let lowest = rest.iter().next()?;
            rest.remove(lowest);
            self.fill.borrow_mut().run(self.level.floor(), [lowest], |cell| rest.remove(cell));
            Some(lowest)
        })
    }

    /// The level's solution that `steps`, a solution in this direction of time, stand for.
    pub(super) fn plan(&self, mut steps: Vec<BoxStep>) -> Option<Plan> {
        let is_backwards = self.time == Time::Backwards;
        let moves = if is_backwards { self.moves.reversed() } else { self.moves };
        let mut game = Game::with_rules(&self.level, moves.rules());
        if is_backwards {
            steps.reverse();
        }
        for BoxStep { origin, step, robot, .. } in steps {
            let back = step.direction().opposite();
            let (origin, step) = match step {
                _ if !is_backwards => (origin, step),
                Step::Push(_) => (robot, Step::Pull(back, 1)),
                _ => (robot, Step::Push(back)),
            };
            game.walk_to(origin)?;
            game.play(step).ok()?;
        }
        game.walk_to(self.level.exit().unwrap_or(game.robot()))?;
        Some(game.plan())
    }
}

pub(super) fn without(boxes: &CellSet, cell: Cell) -> CellSet {
    let mut others = boxes.clone();
    others.remove(cell);
    others
}
