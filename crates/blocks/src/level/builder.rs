//! A loose description of a level, which is validated once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use puzzlekit_grid::{
    Cell, CellSet, Direction, DirectionSet, FloodFill, Floor, Lattice, Point, Shape,
};
use puzzlekit_search::{Meter, StopReason};

use super::{Cells, Layout, Level, LevelError, LevelErrorKind as Kind};
use crate::polling::{Poll, unlimited};
use crate::{Rules, Scene};

/// Makes a [`Level`] or a [`Layout`] in code. It starts as solid wall; any fault is reported by
/// [`build`](Self::build).
///
/// ```
/// use puzzlekit_blocks::LevelBuilder;
/// use puzzlekit_grid::{Point, Shape};
///
/// let mut builder = LevelBuilder::new(Shape::square(6, 3).unwrap());
/// builder.robot(Point::new(1, 1)).add_box(Point::new(2, 1));
/// builder.floor(Point::new(3, 1)).target(Point::new(4, 1));
/// assert_eq!(builder.build()?.to_string(), "######\n#@$ .#\n######\n");
/// # Ok::<(), puzzlekit_blocks::LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LevelBuilder {
    shape: Shape,
    floor: CellSet,
    thin_walls: Vec<(Cell, Direction)>,
    boxes: BTreeMap<Cell, DirectionSet>,
    targets: BTreeSet<Cell>,
    robot: Option<Cell>,
    exit: Option<Cell>,
    rules: Rules,
    ignore_unreachable: bool,
    fault: Option<LevelError>,
}

impl LevelBuilder {
    /// A board of solid wall, square or cubic, of at most [`Level::MAX_CELLS`] cells.
    pub fn new(shape: Shape) -> Self {
        let fault = match shape.lattice() {
            _ if shape.cell_count() > Level::MAX_CELLS => Some(Kind::TooLarge),
            Lattice::Square | Lattice::Cubic => None,
            _ => Some(Kind::Lattice),
        };
        let flat = Shape::square(shape.width(), shape.height()).filter(|_| shape.layers() == 1);
        let shape = Shape::square(1, 1).filter(|_| fault.is_some()).or(flat).unwrap_or(shape);
        Self {
            shape,
            floor: CellSet::new(shape),
            thin_walls: Vec::new(),
            boxes: BTreeMap::new(),
            targets: BTreeSet::new(),
            robot: None,
            exit: None,
            rules: Rules::default(),
            ignore_unreachable: false,
            fault: fault.map(LevelError::new),
        }
    }

    /// A board with this floor and its thin walls, and nothing on it.
    pub fn from_floor(floor: &Floor) -> Self {
        let mut builder = Self::new(floor.shape());
        builder.floor.union_with(floor.cells());
        builder.thin_walls.extend(floor.thin_walls());
        builder
    }

    /// All of `level`, with a wall on `cell` in place of whatever is there.
    ///
    /// ```
    /// use puzzlekit_blocks::{Level, LevelBuilder};
    ///
    /// let level: Level = "######\n#*@$.#\n######".parse()?;
    /// assert_eq!(LevelBuilder::walling_up(&level, level.boxes()[0]).build()?.to_string(), "######\n##@$.#\n######\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walling_up(level: &Level, cell: Cell) -> Self {
        let mut builder = Self {
            boxes: level.layout().boxes_with_handles().filter(|&(at, _)| at != cell).collect(),
            targets: level.targets().iter().copied().filter(|&at| at != cell).collect(),
            robot: Some(level.robot()).filter(|&at| at != cell),
            exit: level.exit(),
            rules: level.rules(),
            ..Self::from_floor(level.floor())
        };
        builder.floor.remove(cell);
        builder
    }

    /// Makes `point` floor.
    pub fn floor(&mut self, point: Point) -> &mut Self {
        self.open(point);
        self
    }

    /// Makes `point` floor and puts the robot there. A second robot is a fault.
    pub fn robot(&mut self, point: Point) -> &mut Self {
        if self.robot.is_some() {
            self.fail(Kind::SecondRobot, point);
        }
        self.robot = self.open(point);
        self
    }

    /// Makes `point` floor and puts a box there, unless there is one.
    pub fn add_box(&mut self, point: Point) -> &mut Self {
        if let Some(cell) = self.open(point) {
            self.boxes.entry(cell).or_insert(DirectionSet::ALL);
        }
        self
    }

    /// Makes `point` floor, and a target.
    pub fn target(&mut self, point: Point) -> &mut Self {
        let cell = self.open(point);
        self.targets.extend(cell);
        self
    }

    /// Lets the box that is on `point` be pulled only in the directions `handles`.
    pub fn handles(&mut self, point: Point, handles: DirectionSet) -> &mut Self {
        match self.locate(point).and_then(|cell| self.boxes.get_mut(&cell)) {
            Some(list) => *list = handles,
            None => self.fail(Kind::HandlesWithoutBox(point), point),
        }
        self
    }

    /// Makes `point`, which must be floor by the time of building, the exit.
    pub fn exit(&mut self, point: Point) -> &mut Self {
        self.exit = self.locate(point);
        self
    }

    /// Closes one side of `point`. That changes nothing unless there is floor on both sides.
    pub fn thin_wall(&mut self, point: Point, side: Direction) -> &mut Self {
        let cell = self.locate(point);
        self.thin_walls.extend(cell.map(|cell| (cell, side)));
        self
    }

    /// Names the level's rules.
    pub fn rules(&mut self, rules: Rules) -> &mut Self {
        self.rules = rules;
        self
    }

    /// Drops the boxes and targets that the robot could never reach.
    pub fn drop_unreachable(&mut self) -> &mut Self {
        self.ignore_unreachable = true;
        self
    }

    /// The floor and the boxes alone. It needs no robot, no goal and no outer wall.
    ///
    /// # Errors
    /// The first fault in what was given.
    pub fn build_layout(&self) -> Result<Layout, LevelError> {
        Ok(self.layout(self.linked_floor()?, |_| true))
    }

    /// The level.
    ///
    /// # Errors
    /// The first fault in what was given, or the first invariant of [`Level`] that fails.
    pub fn build(&self) -> Result<Level, LevelError> {
        unlimited(|meter| self.build_within(meter))
    }

    /// What [`build`](Self::build) gives, unless `meter` stops it.
    ///
    /// # Errors
    /// The limit that has been reached.
    pub fn build_within(&self, meter: &Meter) -> Result<Result<Level, LevelError>, StopReason> {
        meter.check()?;
        let (floor, robot) = match self.floor_and_robot() {
            Ok(found) => found,
            Err(error) => return Ok(Err(error)),
        };
        meter.check()?;
        Ok(interior(&floor, robot, meter)?
            .and_then(|interior| self.furnish(floor, robot, interior)))
    }

    fn floor_and_robot(&self) -> Result<(Floor, Cell), LevelError> {
        let floor = self.linked_floor()?;
        let robot = self.robot.ok_or(LevelError::new(Kind::NoRobot))?;
        if self.boxes.contains_key(&robot) {
            return Err(LevelError::at(Kind::RobotOnBox, self.shape.point(robot)));
        }
        if let Some(exit) = self.exit.filter(|&exit| !floor.contains(exit)) {
            let point = self.shape.point(exit);
            return Err(LevelError::at(Kind::NotFloor(point), point));
        }
        Ok((floor, robot))
    }

    fn furnish(&self, floor: Floor, robot: Cell, interior: CellSet) -> Result<Level, LevelError> {
        let counts = |cell: Cell| !self.ignore_unreachable || interior.contains(cell);
        let layout = self.layout(floor, counts);
        let targets: Vec<Cell> = self.targets.iter().copied().filter(|&c| counts(c)).collect();
        let is_path = targets.is_empty() && self.exit.is_some();
        if !is_path {
            self.check_counts(layout.boxes(), &targets, &interior)?;
        }
        let target_set = CellSet::from_cells(self.shape, targets.iter().copied());
        let is_outside = |cell: &Cell| !interior.contains(*cell);
        let pieces = layout
            .boxes()
            .iter()
            .chain(&targets)
            .copied()
            .filter(|cell| !is_path && is_outside(cell));
        let unpaired = pieces.filter(|&cell| layout.has_box(cell) != target_set.contains(cell));
        let stranded = self.exit.filter(is_outside).or(unpaired.min());
        let cells = Arc::new(Cells { targets, target_set, interior, stranded });
        Ok(Level { layout, robot, exit: self.exit, rules: self.rules, cells })
    }

    pub(crate) fn fault(&self) -> Option<&LevelError> {
        self.fault.as_ref()
    }

    fn check_counts(
        &self,
        boxes: &[Cell],
        targets: &[Cell],
        interior: &CellSet,
    ) -> Result<(), LevelError> {
        if self.boxes.is_empty() && self.targets.is_empty() {
            return Err(LevelError::new(Kind::NoGoal));
        }
        if boxes.len() == targets.len() {
            return Ok(());
        }
        let inside = |cells: &[Cell]| cells.iter().filter(|&&cell| interior.contains(cell)).count();
        let balanced_inside =
            inside(boxes) == inside(targets) || (inside(targets) == 0 && self.exit.is_some());
        let is_unpaired =
            |cell: &Cell| self.boxes.contains_key(cell) != self.targets.contains(cell);
        let outside = boxes.iter().chain(targets).copied().filter(|&cell| !interior.contains(cell));
        let (boxes, targets) = (boxes.len(), targets.len());
        Err(match outside.min_by_key(|cell| !is_unpaired(cell)).filter(|_| balanced_inside) {
            Some(cell) => {
                LevelError::at(Kind::UnreachableSurplus { boxes, targets }, self.shape.point(cell))
            }
            None => LevelError::new(Kind::UnequalCounts { boxes, targets }),
        })
    }

    fn linked_floor(&self) -> Result<Floor, LevelError> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let mut floor = Floor::new(self.shape, |cell| self.floor.contains(cell));
        for &(cell, side) in &self.thin_walls {
            floor.add_thin_wall(cell, side);
        }
        Ok(floor)
    }

    fn layout(&self, floor: Floor, counts: impl Fn(Cell) -> bool) -> Layout {
        let all: DirectionSet = self.shape.directions().iter().copied().collect();
        let boxes = self.boxes.iter().map(|(&cell, &handles)| (cell, handles & all));
        Layout::new(floor, boxes.filter(|&(cell, _)| counts(cell)))
    }

    fn open(&mut self, point: Point) -> Option<Cell> {
        let cell = self.locate(point)?;
        self.floor.insert(cell);
        Some(cell)
    }

    fn locate(&mut self, point: Point) -> Option<Cell> {
        let cell = self.shape.cell(point);
        if cell.is_none() {
            self.fail(Kind::OutsideBoard(point, self.shape), point);
        }
        cell
    }

    fn fail(&mut self, kind: Kind, point: Point) {
        self.fault.get_or_insert(LevelError::at(kind, point));
    }
}

/// The robot's floor, or the nearest place where that meets the edge of the board.
fn interior(
    floor: &Floor,
    robot: Cell,
    meter: &Meter,
) -> Result<Result<CellSet, LevelError>, StopReason> {
    let (shape, mut poll) = (floor.shape(), Poll::new(meter));
    let (right, bottom) = (shape.width() - 1, shape.height() - 1);
    let rim = (0..=right)
        .flat_map(|x| [(x, 0), (x, bottom)])
        .chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
    let edge = (0..shape.layers()).flat_map(|z| rim.clone().map(move |(x, y)| Point { x, y, z }));
    let edge = CellSet::from_cells(shape, edge.filter_map(|point| shape.cell(point)));
    let is_at_edge = |cell| edge.contains(cell);
    // Not the thread's own fill, which would keep the memory of the largest level for good.
    let (mut fill, mut interior) = (FloodFill::new(), CellSet::from_cells(shape, [robot]));
    Ok(match poll.flood(&mut fill, floor, robot, |cell| interior.insert(cell), is_at_edge)? {
        Some(cell) => Err(LevelError::at(Kind::NotClosed, shape.point(cell))),
        None => Ok(interior),
    })
}
