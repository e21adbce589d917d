//! The positions of a piece with boxes for walls, under an outside that can do more than enter and leave.
//!
//! A box on a port is a *plug*. The robot may make one by stepping in with a box behind it, or by dragging one out. It may
//! also pull a plug in, but that must be the end of it. So no box ever gets from one piece to another and on.

use puzzlekit_blocks::{Plan, Step};
use puzzlekit_grid::bitboard::{BitFloor, Bitboard, DIRECTIONS, Square};
use puzzlekit_grid::{Cell, Direction, FloodFill, Point};
use puzzlekit_search::{Domain, Meter};

use crate::interior::{Condensation, Ending, Explored, Interior, explore, realize};
use crate::{Drawing, Escape, Fault, GadgetError, Port, Visit};

/// The words of a bitboard for the pieces of the library, and for the largest.
const FEW_WORDS: usize = 2;
const MOST_WORDS: usize = 16;

/// What the robot may do at the ports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plugs {
    Allowed,
    /// It only enters and leaves, as in a solution.
    Forbidden,
}

pub(crate) fn condensation(
    drawing: &Drawing,
    plugs: Plugs,
    meter: &mut Meter,
) -> Result<Condensation, GadgetError> {
    match FreeInterior::<FEW_WORDS>::new(drawing, plugs) {
        Ok(small) => small.condensation(meter),
        Err(_) => FreeInterior::<MOST_WORDS>::new(drawing, plugs)?.condensation(meter),
    }
}

/// The moves of each of `visits`.
pub(crate) fn plans(
    drawing: &Drawing,
    plugs: Plugs,
    visits: &[Visit],
    meter: &mut Meter,
) -> Result<Vec<Plan>, GadgetError> {
    Ok(FreeInterior::<MOST_WORDS>::new(drawing, plugs)?.play(visits, Ending::AtExit, meter)?.0)
}

struct FreeInterior<'a, const W: usize> {
    drawing: &'a Drawing,
    /// The top left corner of the floor, which is square 0.
    corner: Point,
    grid: BitFloor<W>,
    /// The square of each port, and the way into the piece.
    doors: Vec<(Square, Direction)>,
    ports: Bitboard<W>,
    plugs: Plugs,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State<const W: usize> {
    boxes: Bitboard<W>,
    /// Where the robot can walk. It is empty if the robot is outside a plug.
    region: Bitboard<W>,
    /// The port that the robot has left by, dragging a box onto it.
    left_by: Option<Port>,
    has_pulled_plug: bool,
    /// The guarded ports that the robot has not reached yet.
    shut: Bitboard<W>,
}

#[derive(Clone, Copy)]
enum Action {
    Pull(Square, Direction),
    PlugBehind(Port),
    DragOut(Port),
}

impl<'a, const W: usize> FreeInterior<'a, W> {
    fn new(drawing: &'a Drawing, plugs: Plugs) -> Result<Self, GadgetError> {
        if !drawing.suits_boxes_for_walls() {
            return Err(GadgetError::NeedsFixedWalls);
        }
        let (floor, shape) = (drawing.layout().floor(), drawing.layout().shape());
        let points = || floor.cells().iter().map(|cell| shape.point(cell));
        let span = |axis: fn(Point) -> u32| {
            (points().map(axis).min().unwrap_or(0), points().map(axis).max().unwrap_or(0))
        };
        let ((left, right), (top, bottom)) = (span(|point| point.x), span(|point| point.y));
        let (corner, stride) = (Point::new(left, top), right - left + 2);
        let square = |Point { x, y, .. }| Square::new(((y - top) * stride + x - left) as usize);
        let fits = (stride * (bottom - top + 1)) as usize <= Bitboard::<W>::SQUARES;
        let grid = fits
            .then(|| BitFloor::new(points().map(square).collect(), stride))
            .flatten()
            .ok_or(GadgetError::PieceTooLarge)?;
        let door =
            |&port: &Cell| Some((square(shape.point(port)), floor.links(port).iter().next()?));
        let doors = Vec::from_iter(drawing.port_cells().iter().filter_map(door));
        Ok(Self {
            drawing,
            corner,
            grid,
            ports: doors.iter().map(|&(square, _)| square).collect(),
            doors,
            plugs,
        })
    }

    fn square(&self, cell: Cell) -> Square {
        let Point { x, y, .. } = self.drawing.layout().shape().point(cell);
        Square::new(
            (y - self.corner.y) as usize * self.grid.stride() + (x - self.corner.x) as usize,
        )
    }

    fn point(&self, square: Square) -> Point {
        let (row, column) =
            (square.index() / self.grid.stride(), square.index() % self.grid.stride());
        Point::new(self.corner.x + column as u32, self.corner.y + row as u32)
    }

    /// The squares of `region` from which the robot can go `way`.
    fn movers(&self, region: Bitboard<W>, way: Direction) -> Bitboard<W> {
        region & self.grid.shift(region, way.opposite())
    }

    /// A step that would pull a wall.
    fn wall_pull(&self, state: &State<W>) -> Option<(Square, Direction)> {
        DIRECTIONS.into_iter().find_map(|way| {
            let before_walls = self.movers(state.region, way)
                - self.grid.shift(self.grid.squares(), way)
                - self.ports;
            before_walls.first().map(|square| (square, way))
        })
    }

    /// Where the robot steps from, and which way.
    fn step_of(&self, action: Action) -> (Square, Direction) {
        match action {
            Action::Pull(from, way) => (from, way),
            Action::PlugBehind(port) => self.doors[port.index()],
            Action::DragOut(port) => {
                (self.doors[port.index()].0, self.doors[port.index()].1.opposite())
            }
        }
    }

    fn condensation(&self, meter: &mut Meter) -> Result<Condensation, GadgetError> {
        let (visits, entry) = match explore(self, meter)? {
            Explored::Complete { condensation, .. } => return Ok(condensation),
            Explored::Faulty { visits, entry } => (visits, entry),
        };
        let all = [visits.as_slice(), &[Visit { entry, exit: entry }]].concat();
        let (mut moves, end, robot) = self.play(&all, Ending::InFault, meter)?;
        let port = (0..self.doors.len())
            .map(Port::new)
            .find(|&port| self.is_at(&end, port))
            .unwrap_or(entry);
        let (fault, last) = match self.wall_pull(&end) {
            Some((from, way)) => {
                let (Point { x, y, .. }, [dx, dy, _]) = (self.point(from), way.delta());
                let wall = Point::new(x.saturating_add_signed(-dx), y.saturating_add_signed(-dy));
                (
                    Fault::WallMoves(wall),
                    [self.walk(&end, robot, from)?, vec![Step::Pull(way, 1)]].concat(),
                )
            }
            None => (Fault::PlugIsPassed, self.walk(&end, robot, self.doors[port.index()].0)?),
        };
        moves.last_mut().into_iter().for_each(|plan| plan.extend(last.iter().copied()));
        let escape = Escape { drawing: self.drawing.clone(), visits, entry, moves, fault, port };
        Err(GadgetError::Escape(Box::new(escape)))
    }

    /// The steps of each visit, the state in the end, and where the robot then stands.
    fn play(
        &self,
        visits: &[Visit],
        ending: Ending,
        meter: &mut Meter,
    ) -> Result<(Vec<Plan>, State<W>, Square), GadgetError> {
        let legs = realize(self, visits, ending, meter)?.ok_or(GadgetError::NotAllowed)?;
        let (mut plans, mut state, mut robot) = (Vec::new(), self.start(), self.doors[0].0);
        for (visit, leg) in visits.iter().zip(legs) {
            let mut plan = Plan::default();
            (state, robot) = (self.entered(&state, visit.entry), self.doors[visit.entry.index()].0);
            for action in leg {
                let (from, way) = self.step_of(action);
                plan.extend(
                    self.walk(&state, robot, from)?.into_iter().chain([Step::Pull(way, 1)]),
                );
                self.apply(&mut state, action);
                robot = if state.left_by.is_some() { from } else { self.grid.step(from, way) };
            }
            if state.left_by.is_none()
                && (ending == Ending::AtExit || plans.len() + 1 < visits.len())
            {
                plan.extend(self.walk(&state, robot, self.doors[visit.exit.index()].0)?);
            }
            plans.push(plan);
        }
        Ok((plans, state, robot))
    }

    fn walk(&self, state: &State<W>, from: Square, to: Square) -> Result<Vec<Step>, GadgetError> {
        let (floor, mut fill) = (self.drawing.layout().floor(), FloodFill::new());
        let [from, to] =
            [from, to].map(|square| floor.shape().cell(self.point(square)).unwrap_or_default());
        fill.run(floor, [from], |cell| state.region.contains(self.square(cell)));
        Ok(fill
            .path_to(floor, to)
            .ok_or(GadgetError::NotAllowed)?
            .into_iter()
            .map(Step::Walk)
            .collect())
    }
}

impl<const W: usize> Domain for FreeInterior<'_, W> {
    type State = State<W>;
    type Action = Action;

    fn actions(&self, &State { boxes, region, .. }: &State<W>) -> impl Iterator<Item = Action> {
        let pulls = DIRECTIONS.into_iter().flat_map(move |way| {
            (self.movers(region, way) & self.grid.shift(boxes, way))
                .into_iter()
                .map(move |from| Action::Pull(from, way))
        });
        let reached = (0..)
            .map(Port::new)
            .zip(&self.doors)
            .filter(move |(_, door)| self.plugs == Plugs::Allowed && region.contains(door.0));
        pulls.chain(reached.map(move |(port, &(square, way))| {
            match boxes.contains(self.grid.step(square, way)) {
                true => Action::DragOut(port),
                false => Action::PlugBehind(port),
            }
        }))
    }

    fn apply(&self, state: &mut State<W>, action: Action) {
        let (from, way) = self.step_of(action);
        state.boxes = state.boxes.with(from);
        if !matches!(action, Action::PlugBehind(_)) {
            let pulled = self.grid.step(from, way.opposite());
            state.boxes = state.boxes.without(pulled);
            state.has_pulled_plug |= self.ports.contains(pulled);
        }
        (state.region, state.left_by) = match action {
            Action::DragOut(port) => (Bitboard::EMPTY, Some(port)),
            _ => (self.grid.reach(self.grid.step(from, way), state.boxes), None),
        };
        state.shut -= state.region;
    }

    fn is_goal(&self, state: &State<W>) -> bool {
        (state.has_pulled_plug && state.region.meets(self.ports)) || self.wall_pull(state).is_some()
    }
}

impl<const W: usize> Interior for FreeInterior<'_, W> {
    fn port_count(&self) -> usize {
        self.doors.len()
    }

    fn start(&self) -> State<W> {
        let boxes = self.drawing.layout().boxes().iter().map(|&cell| self.square(cell)).collect();
        let shut =
            self.drawing.guarded_ports().iter().map(|port| self.doors[port.index()].0).collect();
        State { boxes, region: Bitboard::EMPTY, left_by: None, has_pulled_plug: false, shut }
    }

    fn entered(&self, &State { boxes, shut, .. }: &State<W>, port: Port) -> State<W> {
        let door = self.doors[port.index()].0;
        let region = if (boxes | shut).contains(door) {
            Bitboard::EMPTY
        } else {
            self.grid.reach(door, boxes)
        };
        State { boxes, region, left_by: None, has_pulled_plug: false, shut: shut - region }
    }

    fn contents(&self, state: &State<W>) -> State<W> {
        State { region: Bitboard::EMPTY, left_by: None, ..*state }
    }

    fn is_at(&self, state: &State<W>, port: Port) -> bool {
        state.left_by == Some(port) || state.region.contains(self.doors[port.index()].0)
    }
}
