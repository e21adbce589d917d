//! Pieces for levels that have no fixed blocks: every wall of their drawing stands for a box.

use std::collections::BTreeSet;

use puzzlekit_blocks::{LevelBuilder, Limit, Rules, Scene};
use puzzlekit_grid::bitboard::DIRECTIONS;
use puzzlekit_grid::{Cell, CellSet, Direction, Point};

use super::{Drawing, Walls};
use crate::{GadgetError, Port};

pub(crate) const PULL_1: Rules = Rules::Pull(Limit::ONE);

/// What a cell of the floor holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Content {
    Floor,
    Box,
    Port(Port),
    GuardedPort(Port),
}

/// The same for two flat drawings if a turn or a reflection makes one the other, thin walls and handles aside.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Figure(Vec<([u32; 2], Content)>);

impl Drawing {
    /// The same layout as a piece of a `pull-1` level with no fixed blocks. Each wall is then a box that must never move,
    /// and so is each box beside the straight corridor that leads away from a port. That corridor need not be drawn.
    ///
    /// Its [automaton](crate::Gadget::automaton) has all that the robot can do if it may also drag boxes through the ports.
    ///
    /// ```
    /// use puzzlekit_gadgets::{Drawing, Fault, Gadget, GadgetError};
    /// use puzzlekit_search::Budget;
    ///
    /// // The box behind a dead end can be pulled along the corridor.
    /// let dead_end: Drawing = "####\n#  #\n####\nRules: pull-1\nPorts: A 2,1".parse()?;
    /// let Err(GadgetError::Escape(escape)) = Gadget::from(dead_end.with_boxes_for_walls()?).automaton(&Budget::unlimited()).cloned() else { panic!() };
    /// assert!(matches!(escape.fault, Fault::WallMoves(_)));
    /// # Ok::<(), GadgetError>(())
    /// ```
    ///
    /// # Errors
    /// The rules are others; it has layers, thin walls or handles; or a port has no room for its corridor.
    pub fn with_boxes_for_walls(self) -> Result<Self, GadgetError> {
        self.with_boxes_for_walls_and(|_| false)
    }

    /// The same piece, on the promise that the robot never comes to the ports with these `names` from outside before it has
    /// been there from inside: as when a one-way leads away from each. A network that breaks the promise is refused.
    ///
    /// # Errors
    /// Its walls are not boxes, or it has no such port.
    pub fn with_guarded_ports<'a>(
        self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, GadgetError> {
        let port = |name: &str| {
            Port::named(&self.names, name)
                .filter(|_| self.walls == Walls::Boxes)
                .ok_or_else(|| GadgetError::CannotGuard(name.to_owned()))
        };
        let guarded: BTreeSet<Port> = names.into_iter().map(port).collect::<Result<_, _>>()?;
        Ok(Self { guarded: guarded.into_iter().collect(), ..self })
    }

    /// As [`with_boxes_for_walls`](Self::with_boxes_for_walls), where the boxes along the frame must never move either.
    pub(super) fn with_fixed_rim(self) -> Result<Self, GadgetError> {
        let rim = CellSet::from_cells(
            self.layout.shape(),
            self.rim().filter(|&cell| self.layout.has_box(cell)),
        );
        self.with_boxes_for_walls_and(|cell| rim.contains(cell))
    }

    /// Whether it is drawn as it will stand in a level: with no wall inside its frame, and mostly boxes along that.
    pub(super) fn is_set_in_boxes(&self) -> bool {
        let (layout, shape) = (&self.layout, self.layout.shape());
        let [width, height] =
            [shape.width(), shape.height()].map(|side| side.saturating_sub(2) as usize);
        let rim_boxes = self.rim().filter(|&cell| layout.has_box(cell)).count();
        self.suits_boxes_for_walls()
            && width.min(height) > 2
            && layout.floor().cells().len() == width * height
            && 2 * rim_boxes > self.rim().count()
    }

    pub(crate) fn suits_boxes_for_walls(&self) -> bool {
        let layout = &self.layout;
        self.rules == PULL_1
            && layout.shape().layers() == 1
            && layout.floor().thin_walls().next().is_none()
            && !layout.has_handle_lists()
    }

    pub(crate) fn figure(&self) -> Figure {
        let content = |cell| match self.cells.iter().position(|&port| port == cell).map(Port::new) {
            Some(port) if self.guarded.contains(&port) => Content::GuardedPort(port),
            Some(port) => Content::Port(port),
            None if self.layout.has_box(cell) => Content::Box,
            None => Content::Floor,
        };
        let figures = self.layout.shape().orientations().map(|symmetry| {
            let spot = |cell| {
                let Point { x, y, .. } = symmetry.image().point(symmetry.cell(cell));
                [x, y]
            };
            let mut cells = Vec::from_iter(
                self.layout.floor().cells().iter().map(|cell| (spot(cell), content(cell))),
            );
            let [left, top] =
                [0, 1].map(|axis| cells.iter().map(|(spot, _)| spot[axis]).min().unwrap_or(0));
            cells.iter_mut().for_each(|([x, y], _)| (*x, *y) = (*x - left, *y - top));
            cells.sort_unstable();
            Figure(cells)
        });
        figures.min().unwrap_or(Figure(Vec::new()))
    }

    fn rim(&self) -> impl Iterator<Item = Cell> {
        let shape = self.layout.shape();
        let is_at_frame = move |Point { x, y, .. }| {
            x == 1 || y == 1 || x + 2 == shape.width() || y + 2 == shape.height()
        };
        self.layout.floor().cells().iter().filter(move |&cell| is_at_frame(shape.point(cell)))
    }

    fn with_boxes_for_walls_and(
        self,
        is_fixed: impl Fn(Cell) -> bool,
    ) -> Result<Self, GadgetError> {
        if !self.suits_boxes_for_walls() {
            return Err(GadgetError::NeedsFixedWalls);
        }
        let shape = self.layout.shape();
        let mut outside = CellSet::new(shape);
        for (name, &port) in self.names.iter().zip(&self.cells) {
            let corridor = DIRECTIONS.into_iter().find_map(|way| self.corridor(port, way));
            outside.extend(corridor.ok_or_else(|| GadgetError::NoCorridor(name.clone()))?);
        }
        let mut builder = LevelBuilder::new(shape);
        for cell in self
            .layout
            .floor()
            .cells()
            .iter()
            .filter(|&cell| !outside.contains(cell) && !is_fixed(cell))
        {
            match self.layout.has_box(cell) {
                true => builder.add_box(shape.point(cell)),
                false => builder.floor(shape.point(cell)),
            };
        }
        let piece = Self {
            layout: builder.build_layout()?,
            walls: Walls::Boxes,
            aprons: Vec::new(),
            ..self
        };
        let is_cut_off =
            |(_, port): &(&String, &Cell)| piece.layout.floor().links(**port).len() != 1;
        match piece.names.iter().zip(&piece.cells).find(is_cut_off) {
            Some((name, _)) => Err(GadgetError::NoCorridor(name.clone())),
            None => Ok(piece),
        }
    }

    /// The cells beyond `port` and those to either side, if a corridor could run that `way` to the edge and touch no other floor.
    fn corridor(&self, port: Cell, way: Direction) -> Option<Vec<Cell>> {
        let (layout, shape) = (&self.layout, self.layout.shape());
        layout.floor().step(port, way.opposite())?;
        let line =
            Vec::from_iter(std::iter::successors(Some(port), |&cell| shape.neighbor(cell, way)));
        let beside = |&cell: &Cell| {
            shape.neighbors(cell).filter(|&(side, _)| side != way && side != way.opposite())
        };
        let sides = Vec::from_iter(line.iter().flat_map(beside).map(|(_, side)| side));
        let is_clear =
            line[1..].iter().all(|cell| !layout.has_box(*cell) && !self.cells.contains(cell));
        let is_closed =
            sides.iter().all(|&side| layout.has_box(side) || !layout.floor().contains(side));
        (is_clear && is_closed).then(|| [&line[1..], &sides].concat())
    }
}
