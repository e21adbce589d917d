//! A level as it is played forwards, or backwards from its goal.

use std::cell::RefCell;

use puzzlekit_blocks::{Game, Level, Plan, Rules, Step};
use puzzlekit_grid::{Cell, CellSet, FloodFill};
use puzzlekit_search::{Cost, Meter, StopReason};

use super::journey::{Leg, Yard};
use super::sides::{Matched, Sides};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Time {
    Forwards,
    Backwards,
}

pub(super) struct Course {
    level: Level,
    time: Time,
    /// The rules of the course, and those that undo them.
    rules: [Rules; 2],
    pub(super) boxes: Vec<Cell>,
    pub(super) targets: Vec<Cell>,
    /// A cell of each region in which the robot may start.
    pub(super) robots: Vec<Cell>,
    /// A cell that the robot must be able to walk to in the end.
    pub(super) end: Option<Cell>,
    pub(super) sides: Sides,
    fill: RefCell<FloodFill>,
}

/// The region of the robot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub(super) lowest: Cell,
    pub(super) size: usize,
}

impl Course {
    pub(super) fn new(
        level: &Level,
        time: Time,
        rules: [Rules; 2],
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        let inside = |cells: &[Cell]| {
            Vec::from_iter(cells.iter().copied().filter(|&cell| level.interior().contains(cell)))
        };
        let mut ends =
            [(inside(level.boxes()), Some(level.robot())), (inside(level.targets()), level.exit())];
        if time == Time::Backwards {
            ends.reverse();
        }
        let [(boxes, robot), (targets, end)] = ends;
        let sides = Sides::new(level, targets.len(), meter)?;
        let (level, fill) = (level.clone(), RefCell::default());
        let mut course =
            Self { level, time, rules, boxes, targets, robots: Vec::new(), end, sides, fill };
        course.robots = robot.map_or_else(
            || course.regions(&course.set_of(&course.boxes)).collect(),
            |robot| vec![robot],
        );

        let nothing = course.set_of(&[]);
        for number in 0..course.targets.len() {
            meter.check()?;
            let (yard, target) = (course.yard_backwards(&nothing), course.targets[number]);
            let starts =
                end.map_or_else(|| yard.starts(target), |end| vec![yard.start(target, end)]);
            yard.stages(&starts, |_, _| true)
                .into_iter()
                .for_each(|stage| course.sides.record(number, stage));
        }
        Ok(course)
    }

    pub(super) fn set_of(&self, cells: &[Cell]) -> CellSet {
        CellSet::from_cells(self.level.shape(), cells.iter().copied())
    }

    /// What a set of cells may own on the heap.
    pub(super) fn set_bytes(&self) -> usize {
        self.level.shape().cell_count() / 8 + 32
    }

    /// Where one box is moved among the `others`.
    pub(super) fn yard<'a>(&'a self, others: &'a CellSet) -> Yard<'a> {
        Yard { floor: self.level.floor(), rules: self.rules[0], others, fill: &self.fill }
    }

    /// Where the moves of one box are taken back.
    pub(super) fn yard_backwards<'a>(&'a self, others: &'a CellSet) -> Yard<'a> {
        Yard { rules: self.rules[1], ..self.yard(others) }
    }

    pub(super) fn matching(&self, boxes: impl Iterator<Item = Cell>, robot: Cell) -> Matched<'_> {
        self.sides.matching(boxes.map(|cell| self.sides.stance(cell, robot)).collect())
    }

    /// The matching of the start that suits the robot best.
    pub(super) fn first_matching(&self) -> Option<Matched<'_>> {
        let matchings =
            self.robots.iter().map(|&robot| self.matching(self.boxes.iter().copied(), robot));
        matchings.min_by_key(Matched::cost)
    }

    pub(super) fn first_bound(&self) -> Cost {
        self.first_matching().map_or(Cost::INFINITE, |matched| matched.cost())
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
    pub(super) fn survey(&self, boxes: &CellSet, robot: Cell) -> (Region, usize) {
        let mut rest = self.free_cells(boxes);
        let region = self.region(boxes, robot);
        self.fill.borrow().cells().iter().for_each(|&cell| _ = rest.remove(cell));
        (region, self.parts(rest).count())
    }

    /// The lowest cell of each region.
    fn regions(&self, boxes: &CellSet) -> impl Iterator<Item = Cell> + use<'_> {
        self.parts(self.free_cells(boxes))
    }

    fn free_cells(&self, boxes: &CellSet) -> CellSet {
        let mut free = self.level.interior().clone();
        free.subtract(boxes);
        free
    }

    fn parts(&self, mut rest: CellSet) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let lowest = rest.iter().next()?;
            rest.remove(lowest);
            self.fill.borrow_mut().run(self.level.floor(), [lowest], |cell| rest.remove(cell));
            Some(lowest)
        })
    }

    /// The level's solution that `legs`, a solution of the course, stand for.
    pub(super) fn plan(&self, mut legs: Vec<Leg>) -> Option<Plan> {
        let is_backwards = self.time == Time::Backwards;
        let mut game = Game::with_rules(&self.level, self.rules[usize::from(is_backwards)]);
        if is_backwards {
            legs.reverse();
        }
        for Leg { origin, step, robot, .. } in legs {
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
