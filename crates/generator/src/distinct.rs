//! Telling new levels from those seen before.

use std::collections::BTreeSet;

use puzzlekit_blocks::{Game, Level, Scene};
use puzzlekit_grid::{Cell, CellSet, Symmetry};

/// The levels seen so far. Two are the same if they differ only by a turn, a reflection, or where
/// the robot stands among the cells that it can walk to. Each takes about a byte a cell.
///
/// The levels may come from anywhere, so a new set can be kept apart from those of a file.
///
/// ```
/// use puzzlekit_generator::Distinct;
///
/// let mut seen = Distinct::new();
/// assert!(seen.insert(&"######\n#@ $.#\n######".parse()?));
/// assert!(!seen.insert(&"######\n#.$@ #\n######".parse()?));
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Distinct {
    seen: BTreeSet<Box<[u8]>>,
}

impl Distinct {
    /// No levels yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `level`, and says whether it is new. What the robot can never reach does not count, but
    /// the size of the board does.
    pub fn insert(&mut self, level: &Level) -> bool {
        let region = Game::new(level).region();
        let images = level.shape().orientations().map(|turn| image(level, &region, turn));
        images.min().is_some_and(|least| self.seen.insert(least.into()))
    }
}

/// The size and the cells of the turned level, and then its thin walls and handles.
fn image(level: &Level, region: &CellSet, turn: Symmetry) -> Vec<u8> {
    let (shape, ways) = (turn.image(), level.shape().directions());
    let mut cells = vec![0; shape.cell_count()];
    let mut marks = Vec::new();
    let mut mark =
        |cell: Cell, kind: u8, way| marks.push((turn.cell(cell), kind, turn.direction(way)));
    for cell in level.interior().iter() {
        let handles = level.layout().box_at(cell);
        let facts = [
            handles.is_some(),
            level.is_target(cell),
            region.contains(cell),
            level.exit() == Some(cell),
        ];
        cells[turn.cell(cell).index()] =
            facts.iter().fold(1, |bits, &fact| bits << 1 | u8::from(fact));
        let lacking = ways.iter().filter(|&&way| handles.is_some_and(|list| !list.contains(way)));
        lacking.for_each(|&way| mark(cell, 0, way));
    }
    for (cell, way) in level.floor().thin_walls() {
        let sides = level.shape().neighbor(cell, way).map(|next| (next, way.opposite()));
        let sides = sides.into_iter().chain([(cell, way)]);
        sides
            .filter(|&(cell, _)| level.interior().contains(cell))
            .for_each(|(cell, way)| mark(cell, 1, way));
    }
    marks.sort_unstable();
    let size =
        [shape.width(), shape.height(), shape.layers()].into_iter().flat_map(u32::to_le_bytes);
    let marks = marks.into_iter().flat_map(|(cell, kind, way)| {
        cell.get().to_le_bytes().into_iter().chain([kind, way.index() as u8])
    });
    size.chain(cells).chain(marks).collect()
}
