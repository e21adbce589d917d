//! Breadth-first flood fill, with distances and paths.

use std::ops::ControlFlow;

use crate::{Cell, Direction, Floor};

/// Zero, so that a large table is fresh pages, which cost nothing until a fill gets to them.
const UNREACHED: u32 = 0;
/// After a run that reached more cells, a fresh table is quicker than clearing them one by one.
const MOST_CLEARED: usize = 1 << 20;

/// A flood fill and its result. Keep one and run it again: after the first run, each takes time
/// in proportion to the cells that it reaches, however large the board.
///
/// ```
/// use puzzlekit_grid::{Cell, Direction, FloodFill, Floor, Shape};
///
/// let floor = Floor::new(Shape::square(3, 2).unwrap(), |_| true);
/// let mut fill = FloodFill::new();
/// fill.run(&floor, [Cell::new(0)], |cell| cell != Cell::new(1));
///
/// use Direction::{Down, Right, Up};
/// assert_eq!(fill.cells().len(), 5);
/// assert_eq!(fill.path_to(&floor, Cell::new(2)), Some(vec![Down, Right, Right, Up]));
/// ```
#[derive(Clone, Debug, Default)]
pub struct FloodFill {
    /// One more than each cell's distance.
    distances: Vec<u32>,
    reached: Vec<Cell>,
}

impl FloodFill {
    /// A fill that has reached nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the last run and spreads from `starts` over the cells for which `is_open` holds.
    /// A start need not be open, but one that is not floor is left out.
    #[inline]
    pub fn run(
        &mut self,
        floor: &Floor,
        starts: impl IntoIterator<Item = Cell>,
        is_open: impl FnMut(Cell) -> bool,
    ) {
        let _ = self.run_until(floor, starts, is_open, |_| ControlFlow::<()>::Continue(()));
    }

    /// As [`run`](Self::run), showing each cell to `visit`, nearest first, until that breaks.
    #[inline]
    pub fn run_until<B>(
        &mut self,
        floor: &Floor,
        starts: impl IntoIterator<Item = Cell>,
        mut is_open: impl FnMut(Cell) -> bool,
        mut visit: impl FnMut(Cell) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let cell_count = floor.shape().cell_count();
        if self.distances.len() < cell_count || self.reached.len() > MOST_CLEARED {
            self.distances = vec![UNREACHED; cell_count];
            self.reached.clear();
        }
        for cell in self.reached.drain(..) {
            self.distances[cell.index()] = UNREACHED;
        }
        for start in starts {
            if floor.contains(start) && !self.contains(start) {
                self.distances[start.index()] = 1;
                self.reached.push(start);
            }
        }
        let (distances, reached) = (self.distances.as_mut_slice(), &mut self.reached);
        let mut visited = 0;
        while let Some(&cell) = reached.get(visited) {
            visited += 1;
            visit(cell)?;
            let distance = distances[cell.index()] + 1;
            for (_, next) in floor.steps(cell) {
                if distances[next.index()] == UNREACHED && is_open(next) {
                    distances[next.index()] = distance;
                    reached.push(next);
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The cells reached, nearest first.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.reached
    }

    /// Whether `cell` was reached.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.distance(cell).is_some()
    }

    /// The fewest steps from a start to `cell`, if it was reached.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.distances.get(cell.index())?.checked_sub(1)
    }

    /// A shortest path from a start to `cell`, if it was reached on this `floor`.
    pub fn path_to(&self, floor: &Floor, mut cell: Cell) -> Option<Vec<Direction>> {
        let mut path = Vec::new();
        for distance in (0..self.distance(cell)?).rev() {
            let (back, nearer) =
                floor.steps(cell).find(|&(_, next)| self.distance(next) == Some(distance))?;
            path.push(back.opposite());
            cell = nearer;
        }
        path.reverse();
        Some(path)
    }
}
