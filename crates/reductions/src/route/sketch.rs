//! A board that is being drawn, before its size is known.

use puzzlekit_blocks::{Level, LevelBuilder, Scene};
use puzzlekit_gadgets::Drawing;
use puzzlekit_grid::{Cell, CellSet, Direction, DirectionSet, FloodFill, Point, Shape};
use puzzlekit_search::Meter;

use crate::ReductionError;

/// What a level and the making of it take for each cell, at most.
const BYTES_PER_CELL: usize = 8;
const BYTES_PER_BOX: usize = 24;

/// A place in x, y and z. The level has a ring of wall around those from 0 on.
pub(super) type Coordinates = [i32; 3];

pub(super) fn add(a: Coordinates, b: Coordinates) -> Coordinates {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

pub(super) fn coordinates_of(Point { x, y, z }: Point) -> Coordinates {
    [x, y, z].map(|value| value as i32)
}

pub(super) fn point_of([x, y, z]: Coordinates) -> Point {
    Point { x: x as u32 + 1, y: y as u32 + 1, z: z as u32 }
}

pub(super) fn cell_of(shape: Shape, spot: Coordinates) -> Cell {
    shape.cell(point_of(spot)).unwrap_or_default()
}

/// Fails if a sketch that reaches to `corner` is too large for a level.
pub(super) fn shape_to(corner: Coordinates) -> Result<Shape, ReductionError> {
    let Point { x, y, z } = point_of(corner);
    let shape = Shape::cubic(x + 2, y + 2, z + 1).filter(|it| it.cell_count() <= Level::MAX_CELLS);
    shape.ok_or(ReductionError::TooLarge { what: "cells", limit: Level::MAX_CELLS })
}

/// A turn or a reflection about the origin, as the ways that right and down become.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn(pub(super) Direction, pub(super) Direction);

impl Turn {
    /// All eight, the identity first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let symmetries = Shape::square(2, 1).into_iter().flat_map(Shape::orientations);
        symmetries.map(|symmetry| {
            Self(symmetry.direction(Direction::Right), symmetry.direction(Direction::Down))
        })
    }

    pub(super) fn spot(self, [x, y, z]: Coordinates) -> Coordinates {
        let (right, down) = (self.0.delta(), self.1.delta());
        [x * right[0] + y * down[0], x * right[1] + y * down[1], z]
    }

    fn direction(self, way: Direction) -> Direction {
        match way {
            Direction::Right => self.0,
            Direction::Left => self.0.opposite(),
            Direction::Down => self.1,
            Direction::Up => self.1.opposite(),
            _ => way,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sketch {
    /// Straight runs of floor, each from its lower end to its higher.
    lines: Vec<[Coordinates; 2]>,
    boxes: Vec<(Coordinates, DirectionSet)>,
    thin_walls: Vec<(Coordinates, Direction)>,
}

impl Sketch {
    /// All of `drawing` that its ports lead to, and those ports.
    pub(super) fn of_drawing(drawing: &Drawing) -> (Self, Vec<Coordinates>) {
        let (layout, mut fill, mut sketch) = (drawing.layout(), FloodFill::new(), Self::default());
        let spot = |cell| coordinates_of(layout.shape().point(cell));
        fill.run(layout.floor(), drawing.port_cells().iter().copied(), |_| true);
        for &cell in fill.cells() {
            sketch.lines.push([spot(cell); 2]);
            let is_free = |ways: DirectionSet| ways.len() == layout.shape().directions().len();
            let handles = |ways| if is_free(ways) { DirectionSet::ALL } else { ways };
            sketch.boxes.extend(layout.box_at(cell).map(|ways| (spot(cell), handles(ways))));
        }
        let walls = layout.floor().thin_walls().filter(|&(cell, _)| fill.contains(cell));
        sketch.thin_walls.extend(walls.map(|(cell, side)| (spot(cell), side)));
        (sketch, drawing.port_cells().iter().map(|&cell| spot(cell)).collect())
    }

    /// Draws a corridor that runs straight from each of `corners` to the next.
    pub(super) fn path(&mut self, corners: &[Coordinates]) {
        self.lines
            .extend(corners.windows(2).map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]));
    }

    /// Draws `other`, moved by `offset`.
    pub(super) fn stamp(&mut self, other: &Self, offset: Coordinates) {
        self.lines.extend(other.lines.iter().map(|line| line.map(|end| add(end, offset))));
        self.boxes.extend(other.boxes.iter().map(|&(spot, handles)| (add(spot, offset), handles)));
        self.thin_walls
            .extend(other.thin_walls.iter().map(|&(spot, side)| (add(spot, offset), side)));
    }

    /// The same sketch after `turn`.
    pub(super) fn turned(&self, turn: Turn) -> Self {
        let line = |ends: &[Coordinates; 2]| {
            let [from, to] = ends.map(|end| turn.spot(end));
            [from.min(to), from.max(to)]
        };
        Self {
            lines: self.lines.iter().map(line).collect(),
            boxes: self
                .boxes
                .iter()
                .map(|&(spot, handles)| {
                    (turn.spot(spot), handles.iter().map(|way| turn.direction(way)).collect())
                })
                .collect(),
            thin_walls: self
                .thin_walls
                .iter()
                .map(|&(spot, side)| (turn.spot(spot), turn.direction(side)))
                .collect(),
        }
    }

    /// Both ends of each flat stretch of corridor, with the way that it runs from there.
    pub(super) fn corridor_ends(&self) -> impl Iterator<Item = (Coordinates, Direction)> {
        self.lines.iter().filter(|[from, to]| from != to).flat_map(|&[from, to]| {
            let way = if from[1] == to[1] { Direction::Right } else { Direction::Down };
            [(from, way), (to, way.opposite())]
        })
    }

    /// The lowest and the highest corner of the least box around the floor.
    pub(super) fn bounds(&self) -> [Coordinates; 2] {
        let along = |axis: usize| self.lines.iter().flatten().map(move |end| end[axis]);
        [
            std::array::from_fn(|axis| along(axis).min().unwrap_or(0)),
            std::array::from_fn(|axis| along(axis).max().unwrap_or(0)),
        ]
    }

    pub(super) fn floor(&self) -> impl Iterator<Item = Coordinates> {
        self.lines.iter().flat_map(|&[from, to]| {
            let step = std::array::from_fn(|axis| (to[axis] - from[axis]).signum());
            std::iter::successors(Some(from), move |&spot| (spot != to).then(|| add(spot, step)))
        })
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.lines) + size_of_val(&*self.boxes) + size_of_val(&*self.thin_walls)
    }

    /// Fails with the size that it would need, if it is flat and too large for a level.
    pub(super) fn check_size(&self) -> Result<(), ReductionError> {
        let Point { x, y, .. } = point_of(self.bounds()[1]);
        shape_to(self.bounds()[1])
            .map(drop)
            .map_err(|_| ReductionError::TooManyCells { width: x + 2, height: y + 2 })
    }

    /// Puts a box in place of each wall inside the frame of its [`builder`](Self::builder), and gives their cells.
    pub(super) fn fill_with_boxes(
        &self,
        builder: &mut LevelBuilder,
        meter: &mut Meter,
    ) -> Result<CellSet, ReductionError> {
        let corner = self.bounds()[1];
        let shape = shape_to(corner)?;
        meter.claim_memory(shape.cell_count() * BYTES_PER_BOX)?;
        let (floor, mut filled) = (
            CellSet::from_cells(shape, self.floor().map(|spot| cell_of(shape, spot))),
            CellSet::new(shape),
        );
        for y in 0..=corner[1] {
            meter.check()?;
            for spot in (0..=corner[0])
                .map(|x| [x, y, 0])
                .filter(|&spot| !floor.contains(cell_of(shape, spot)))
            {
                filled.insert(cell_of(shape, spot));
                builder.add_box(point_of(spot));
            }
        }
        Ok(filled)
    }

    /// The floor and the boxes, ready for a robot and an exit.
    pub(super) fn builder(&self, meter: &mut Meter) -> Result<LevelBuilder, ReductionError> {
        let shape = shape_to(self.bounds()[1])?;
        meter.claim_memory(shape.cell_count() * BYTES_PER_CELL)?;
        let mut builder = LevelBuilder::new(shape);
        for (count, spot) in self.floor().enumerate() {
            if count % 4096 == 0 {
                meter.check()?;
            }
            builder.floor(point_of(spot));
        }
        for &(spot, handles) in &self.boxes {
            builder.add_box(point_of(spot)).handles(point_of(spot), handles);
        }
        for &(spot, side) in &self.thin_walls {
            builder.thin_wall(point_of(spot), side);
        }
        Ok(builder)
    }
}
