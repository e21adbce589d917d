//! The part of a shape that can be walked on, and the links between its cells.

use crate::{Cell, CellSet, Direction, DirectionSet, Shape};

/// The floor cells of a shape. Neighbours are linked unless a thin wall parts them.
///
/// It takes a little over a byte a cell, and a step is one look-up and one addition.
///
/// ```
/// use puzzlekit_grid::{Cell, Direction, Floor, Shape};
///
/// let mut floor = Floor::new(Shape::square(4, 1).unwrap(), |cell| cell != Cell::new(3));
/// assert!(floor.add_thin_wall(Cell::new(0), Direction::Right));
/// assert_eq!(floor.step(Cell::new(1), Direction::Left), None);
/// assert_eq!(floor.step(Cell::new(1), Direction::Right), Some(Cell::new(2)));
/// assert_eq!(floor.step(Cell::new(2), Direction::Right), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Floor {
    shape: Shape,
    cells: CellSet,
    links: Box<[DirectionSet]>,
    offsets: [i32; 8],
    has_thin_walls: bool,
}

impl Floor {
    /// The cells of `shape` for which `is_floor` holds, with no thin walls.
    pub fn new(shape: Shape, mut is_floor: impl FnMut(Cell) -> bool) -> Self {
        let cells = CellSet::from_cells(shape, shape.cells().filter(|&cell| is_floor(cell)));
        let mut links = vec![DirectionSet::EMPTY; shape.cell_count()].into_boxed_slice();
        let offsets = Direction::ALL.map(|way| shape.offset(way));
        let ways = |cell: u32| -> DirectionSet {
            shape.neighbors(Cell::new(cell)).map(|(direction, _)| direction).collect()
        };
        for (row, first) in
            links.chunks_mut(shape.width() as usize).zip((0..).step_by(shape.width() as usize))
        {
            // All cells between the ends of a row have neighbours in the same directions.
            let (inner, last) = (ways(first + shape.width() / 2), first + shape.width() - 1);
            for (links, cell) in row
                .iter_mut()
                .zip(first..=last)
                .filter(|(_, cell)| cells.contains(Cell::new(*cell)))
            {
                let ways = if cell == first || cell == last { ways(cell) } else { inner };
                let next =
                    |way: Direction| Cell::new(cell.wrapping_add_signed(offsets[way.index()]));
                *links = ways.iter().filter(|&way| cells.contains(next(way))).collect();
            }
        }
        Self { shape, cells, links, offsets, has_thin_walls: false }
    }

    /// The shape that the floor lies in.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The floor cells.
    #[inline]
    pub fn cells(&self) -> &CellSet {
        &self.cells
    }

    /// Whether `cell` is floor.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    /// The directions in which `cell` is linked to a neighbour.
    #[inline]
    pub fn links(&self, cell: Cell) -> DirectionSet {
        self.links.get(cell.index()).copied().unwrap_or_default()
    }

    /// The neighbour that `cell` is linked to in `direction`, if any.
    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.links(cell).contains(direction).then(|| self.offset(cell, direction))
    }

    /// Every neighbour that `cell` is linked to, with the direction to it.
    #[inline]
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> + Clone + '_ {
        self.links(cell).iter().map(move |direction| (direction, self.offset(cell, direction)))
    }

    /// Closes one side of `cell`, both ways. Tells whether there was a link to remove.
    pub fn add_thin_wall(&mut self, cell: Cell, side: Direction) -> bool {
        let Some(next) = self.step(cell, side) else { return false };
        self.links[cell.index()] = self.links(cell).without(side);
        self.links[next.index()] = self.links(next).without(side.opposite());
        self.has_thin_walls = true;
        true
    }

    /// Whether a thin wall parts `cell` from a floor cell on that side.
    pub fn has_thin_wall(&self, cell: Cell, side: Direction) -> bool {
        !self.links(cell).contains(side)
            && self.contains(cell)
            && self.shape.neighbor(cell, side).is_some_and(|next| self.contains(next))
    }

    /// Every thin wall once, as a side of the lower-numbered of its two cells.
    pub fn thin_walls(&self) -> impl Iterator<Item = (Cell, Direction)> + '_ {
        self.cells.iter().take_while(|_| self.has_thin_walls).flat_map(move |cell| {
            let forward =
                self.shape.directions().iter().filter(|way| self.offsets[way.index()] > 0);
            forward.filter(move |&&way| self.has_thin_wall(cell, way)).map(move |&way| (cell, way))
        })
    }

    #[inline]
    fn offset(&self, cell: Cell, direction: Direction) -> Cell {
        Cell::new(cell.get().wrapping_add_signed(self.offsets[direction.index()]))
    }
}
