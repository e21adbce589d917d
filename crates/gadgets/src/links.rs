//! Floor that is given by the links between its cells.

use std::collections::HashMap;

use puzzlekit_blocks::LevelBuilder;
use puzzlekit_grid::{Direction, DirectionSet, Point};

/// Draws floor that has exactly `links`: all other neighbours are parted by thin walls.
pub(crate) fn draw_links(
    builder: &mut LevelBuilder,
    links: impl Iterator<Item = (Point, Direction, Point)>,
) {
    let mut open = HashMap::<Point, DirectionSet>::new();
    for (from, way, to) in links {
        for (point, side) in [(from, way), (to, way.opposite())] {
            let sides = open.entry(point).or_default();
            *sides = sides.with(side);
        }
    }
    for (point, sides) in open {
        builder.floor(point);
        for side in [Direction::Right, Direction::Down, Direction::Below] {
            if !sides.contains(side) {
                builder.thin_wall(point, side);
            }
        }
    }
}
