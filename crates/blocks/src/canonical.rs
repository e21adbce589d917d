//! What is left of a level without its orientation and its decoration.

use puzzlekit_grid::{Cell, CellSet, Point, Shape, Symmetry};

use crate::{Game, Level, Scene};

/// A value that two levels share if they differ only by a turn, a reflection, what is drawn outside the robot's floor, or where
/// the robot stands among the cells that it can walk to. Their rules do not count. It takes about a byte a cell.
///
/// ```
/// use puzzlekit_blocks::{CanonicalForm, Level};
///
/// let form = |text: &str| text.parse::<Level>().map(|level| CanonicalForm::of(&level));
/// assert_eq!(form("######\n#@ $.#\n######")?, form("########\n#.$@ #*#\n########")?);
/// assert_ne!(form("######\n#@ $.#\n######")?, form("######\n#@$ .#\n######")?);
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CanonicalForm(Box<[u8]>);

impl CanonicalForm {
    /// That of `level`.
    pub fn of(level: &Level) -> Self {
        let (frame, region) = (Frame::around(level), Game::new(level).region());
        let images = frame.shape.orientations().map(|turn| image(level, &region, frame, turn));
        let mut least = images.min().unwrap_or_default();
        least.push(level.stranded().is_some().into());
        Self(least.into())
    }
}

/// The smallest box of cells that holds a level's interior.
#[derive(Clone, Copy)]
struct Frame {
    corner: Point,
    shape: Shape,
}

impl Frame {
    fn around(level: &Level) -> Self {
        let robot = level.shape().point(level.robot());
        let (mut low, mut high) = (robot, robot);
        for Point { x, y, z } in level.interior().iter().map(|cell| level.shape().point(cell)) {
            low = Point { x: low.x.min(x), y: low.y.min(y), z: low.z.min(z) };
            high = Point { x: high.x.max(x), y: high.y.max(y), z: high.z.max(z) };
        }
        let shape = match [high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1] {
            [width, height, 1] => Shape::square(width, height),
            [width, height, layers] => Shape::cubic(width, height, layers),
        };
        Self { corner: low, shape: shape.expect("a part of a board is no larger than the board") }
    }

    fn cell(self, Point { x, y, z }: Point) -> Cell {
        let inner = Point { x: x - self.corner.x, y: y - self.corner.y, z: z - self.corner.z };
        self.shape.cell(inner).expect("the frame holds the interior")
    }
}

/// The size and the cells of the turned level, and then its thin walls and handles.
fn image(level: &Level, region: &CellSet, frame: Frame, turn: Symmetry) -> Vec<u8> {
    let (shape, ways, interior) = (turn.image(), frame.shape.directions(), level.interior());
    let turned = |cell| turn.cell(frame.cell(level.shape().point(cell)));
    let (mut cells, mut marks) = (vec![0; shape.cell_count()], Vec::new());
    let mut mark =
        |cell: Cell, kind: u8, way| marks.push((turned(cell), kind, turn.direction(way)));
    for cell in interior.iter() {
        let handles = level.layout().box_at(cell);
        let facts = [
            handles.is_some(),
            level.is_target(cell),
            region.contains(cell),
            level.exit() == Some(cell),
        ];
        cells[turned(cell).index()] =
            facts.iter().fold(1, |bits, &fact| bits << 1 | u8::from(fact));
        let lacking = ways.iter().filter(|&&way| handles.is_some_and(|list| !list.contains(way)));
        lacking.for_each(|&way| mark(cell, 0, way));
    }
    for (cell, way) in level.floor().thin_walls().filter(|&(cell, _)| interior.contains(cell)) {
        if let Some(next) =
            level.shape().neighbor(cell, way).filter(|&next| interior.contains(next))
        {
            mark(cell, 1, way);
            mark(next, 1, way.opposite());
        }
    }
    marks.sort_unstable();
    let size =
        [shape.width(), shape.height(), shape.layers()].into_iter().flat_map(u32::to_le_bytes);
    let marks = marks.into_iter().flat_map(|(cell, kind, way)| {
        cell.get().to_le_bytes().into_iter().chain([kind, way.index() as u8])
    });
    size.chain(cells).chain(marks).collect()
}
