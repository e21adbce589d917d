//! Where the cells of a board go in a picture, and the floor and walls under everything else.

use std::ops::Range;

use puzzlekit_grid::{Cell, Direction, Floor, Point, Shape};

use super::symbol::{FLOOR, Symbol, WALL};
use crate::drawing::{CELL, Color, Coordinates, Paint, Path, Picture, TextStyle};

const GRID: Paint = Paint::stroke(Color(0xcfc9bb), 0.8);
const LAYER_GAP: f64 = CELL / 2.0;
const LAYER_HEADING: f64 = 20.0;
/// More layers than this are set in rows.
const LAYERS_ABREAST: u32 = 4;

/// The layers of a board, set side by side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LayerLayout {
    shape: Shape,
    abreast: u32,
    heading: f64,
}

impl LayerLayout {
    pub(crate) fn new(shape: Shape) -> Self {
        let layers = shape.layers();
        let abreast = layers.min(LAYERS_ABREAST.max(layers.isqrt()));
        Self { shape, abreast, heading: if layers > 1 { LAYER_HEADING } else { 0.0 } }
    }

    /// The top left corner of `cell`.
    pub(crate) fn corner(self, cell: Cell) -> Coordinates {
        self.spot(self.shape.point(cell))
    }

    fn spot(self, Point { x, y, z }: Point) -> Coordinates {
        let (across, down) = self.pitch();
        let (left, top) =
            (f64::from(z % self.abreast) * across, f64::from(z / self.abreast) * down);
        (left + f64::from(x) * CELL, top + self.heading + f64::from(y) * CELL)
    }

    fn pitch(self) -> Coordinates {
        let side = |cells: u32| f64::from(cells) * CELL + LAYER_GAP;
        (side(self.shape.width()), side(self.shape.height()) + self.heading)
    }

    /// The walls, and the cells that are `paved`. Any others stay blank.
    pub(super) fn ground(self, floor: &Floor, paved: impl Fn(Cell) -> bool) -> Picture {
        let (shape, (across, down)) = (self.shape, self.pitch());
        let (columns, rows) = (self.abreast, shape.layers().div_ceil(self.abreast));
        let (width, height) = (f64::from(columns) * across, f64::from(rows) * down);
        let mut picture = Picture::new(width - LAYER_GAP, height - LAYER_GAP);
        let [mut walls, mut paving, mut grid] = std::array::from_fn(|_| Path::default());
        for z in 0..shape.layers() {
            let spot = |x, y| self.spot(Point { x, y, z });
            let is_wall = |x, y| shape.cell(Point { x, y, z }).is_some_and(|c| !floor.contains(c));
            let is_paved = |x, y| shape.cell(Point { x, y, z }).is_some_and(&paved);
            for y in 0..shape.height() {
                let size = |run: Range<u32>| (run.len() as f64 * CELL, CELL);
                for run in runs(shape.width(), |x| is_wall(x, y)) {
                    walls.rectangle(spot(run.start, y), size(run));
                }
                for run in runs(shape.width(), |x| is_paved(x, y)) {
                    paving.rectangle(spot(run.start, y), size(run));
                }
                for run in runs(shape.width(), |x| is_paved(x, y) && is_paved(x, y + 1)) {
                    grid.line(spot(run.start, y + 1), spot(run.end, y + 1));
                }
            }
            for x in 0..shape.width() {
                for run in runs(shape.height(), |y| is_paved(x, y) && is_paved(x + 1, y)) {
                    grid.line(spot(x + 1, run.start), spot(x + 1, run.end));
                }
            }
            if shape.layers() > 1 {
                let ((x, y), style) = (spot(0, 0), TextStyle::new(13.0, Color::FAINT));
                picture.text((x, y - 6.0), &format!("Layer {z}"), style);
            }
        }
        picture.path(paving, Paint::fill(FLOOR));
        picture.path(grid, GRID);
        // The outline closes the seams that some viewers leave between rows.
        picture.path(walls, Paint::fill(WALL).outlined(WALL, 0.3));
        picture
    }

    pub(super) fn put(self, picture: &mut Picture, cell: Cell, symbol: Symbol) {
        picture.inset(self.corner(cell), 1.0, symbol.picture());
    }

    pub(super) fn put_thin_walls(self, picture: &mut Picture, floor: &Floor) {
        for (cell, side) in floor.thin_walls() {
            self.put(picture, cell, Symbol::ThinWall(side));
            if let (Direction::Above | Direction::Below, Some(other)) =
                (side, self.shape.neighbor(cell, side))
            {
                self.put(picture, other, Symbol::ThinWall(side.opposite()));
            }
        }
    }
}

/// The longest stretches below `length` on which `holds` is true.
pub(super) fn runs(length: u32, holds: impl Fn(u32) -> bool) -> impl Iterator<Item = Range<u32>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..length).find(|&index| holds(index))?;
        end = (start..length).find(|&index| !holds(index)).unwrap_or(length);
        Some(start..end)
    })
}
