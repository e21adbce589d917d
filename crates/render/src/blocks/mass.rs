//! Levels that are corridors through a mass of boxes. Their picture grows with the corridors, and not with the boxes.

use puzzlekit_blocks::Level;
use puzzlekit_grid::{Cell, CellSet, Point};

use super::layer_layout::runs;
use super::symbol::{FLOOR, WALL};
use crate::drawing::{CELL, Color, Paint, Path, Picture};

/// Fewer boxes are drawn one by one.
const FEWEST_BOXES: usize = 10_000;
/// Darker than a single box, so that corridors show from afar.
const MASS: Color = Color(0x8f6a2a);
const JOINTS: Paint = Paint::stroke(Color(0x6e4e17), 1.5);
const START_RING: Color = Color(0x5cc8ff);
const LONGEST_SIDE: f64 = 2048.0;

/// The boxes of a level that are drawn as one.
pub(crate) struct Mass {
    cells: CellSet,
}

impl Mass {
    /// All that have no room to move as they stand, if `level` is flat, has no targets or handles, and is mostly boxes.
    pub(crate) fn of(level: &Level) -> Option<Self> {
        let (shape, boxes, floor) = (level.shape(), level.boxes(), level.floor());
        if boxes.len() < FEWEST_BOXES.max(shape.cell_count() / 2)
            || shape.layers() > 1
            || !level.targets().is_empty()
            || level.layout().has_handle_lists()
        {
            return None;
        }
        let (mut cells, mut free) =
            (CellSet::from_cells(shape, boxes.iter().copied()), floor.cells().clone());
        free.subtract(&cells);
        for (cell, (way, next)) in
            free.iter().flat_map(|cell| floor.steps(cell).map(move |step| (cell, step)))
        {
            if [floor.step(next, way), floor.step(cell, way.opposite())]
                .into_iter()
                .flatten()
                .any(|room| free.contains(room))
            {
                cells.remove(next);
            }
        }
        Some(Self { cells })
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        self.cells.remove(cell);
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The mass, and the walls and the floor in it.
    pub(super) fn ground(&self, level: &Level) -> Picture {
        let (shape, length) = (level.shape(), |cells: u32| f64::from(cells) * CELL);
        let (width, height) = (length(shape.width()), length(shape.height()));
        let (mut picture, mut joints) = (Picture::new(width, height), Path::default());
        (1..shape.width()).for_each(|x| _ = joints.line((length(x), 0.0), (length(x), height)));
        (1..shape.height()).for_each(|y| _ = joints.line((0.0, length(y)), (width, length(y))));
        picture.rectangle((0.0, 0.0), (width, height), Paint::fill(MASS));
        picture.path(joints, JOINTS);

        let mut floor = level.floor().cells().clone();
        let walls = CellSet::from_cells(shape, shape.cells().filter(|&cell| !floor.contains(cell)));
        floor.subtract(&self.cells);
        for (cells, color) in [(floor, FLOOR), (walls, WALL)] {
            let (mut path, has) = (Path::default(), |x, y| {
                shape.cell(Point::new(x, y)).is_some_and(|cell| cells.contains(cell))
            });
            let is_in_a_row = |x: u32, y| has(x + 1, y) || has(x.wrapping_sub(1), y);
            for y in 0..shape.height() {
                for run in runs(shape.width(), |x| has(x, y) && is_in_a_row(x, y)) {
                    path.rectangle(
                        (length(run.start), length(y)),
                        (length(run.end - run.start), CELL),
                    );
                }
            }
            for x in 0..shape.width() {
                for run in runs(shape.height(), |y| has(x, y) && !is_in_a_row(x, y)) {
                    path.rectangle(
                        (length(x), length(run.start)),
                        (CELL, length(run.end - run.start)),
                    );
                }
            }
            picture.path(path, Paint::fill(color));
        }
        // The robot and the exit would be specks.
        let radius = width.max(height) / 100.0;
        for (cell, color) in [(Some(level.robot()), START_RING), (level.exit(), Color::WHITE)] {
            if let Some(Point { x, y, .. }) = cell.map(|cell| shape.point(cell)) {
                picture.circle(
                    (length(x) + CELL / 2.0, length(y) + CELL / 2.0),
                    radius,
                    Paint::stroke(color, radius / 5.0),
                );
            }
        }
        picture
    }
}

/// `picture` at a size at which it opens as a whole. At full size it would show a corner with nothing but boxes.
pub(super) fn fitted(picture: Picture) -> Picture {
    let scale = (LONGEST_SIDE / picture.width.max(picture.height)).min(1.0);
    let mut fitted = Picture::new(picture.width * scale, picture.height * scale);
    fitted.inset((0.0, 0.0), scale, picture);
    fitted
}
