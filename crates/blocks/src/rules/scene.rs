//! The floor and the boxes, as rules see them.

use puzzlekit_grid::{Cell, Direction, DirectionSet, Floor};

use super::Illegal;

/// The floor and the boxes on it, however they are stored.
///
/// ```
/// use puzzlekit_blocks::{Game, Level, Scene};
/// use puzzlekit_grid::Direction;
///
/// let level: Level = "#######\n#@$$..#\n#######".parse()?;
/// let game = Game::new(&level);
/// assert_eq!(game.row(game.robot(), Direction::Right).count(), 2);
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
pub trait Scene {
    /// The floor, with its thin walls.
    fn floor(&self) -> &Floor;

    /// The directions in which the box on `cell` can be pulled, or `None` if there is no box.
    fn box_at(&self, cell: Cell) -> Option<DirectionSet>;

    /// Whether `cell` is a target. By default, none is.
    #[inline]
    fn is_target(&self, _cell: Cell) -> bool {
        false
    }

    /// Whether there is a box on `cell`.
    #[inline]
    fn has_box(&self, cell: Cell) -> bool {
        self.box_at(cell).is_some()
    }

    /// The next cell in `direction`, if it is linked and free.
    ///
    /// # Errors
    /// What is in the way.
    #[inline]
    fn free_step(&self, cell: Cell, direction: Direction) -> Result<Cell, Illegal> {
        match self.floor().step(cell, direction) {
            Some(next) if self.has_box(next) => Err(Illegal::BoxInTheWay),
            Some(next) => Ok(next),
            None => Err(Illegal::at_missing_link(self.floor(), cell, direction)),
        }
    }

    /// The last cell of the free run that lies in `direction`, or `cell` if there is none.
    #[inline]
    fn slide(&self, mut cell: Cell, direction: Direction) -> Cell {
        while let Some(next) = self.floor().step(cell, direction).filter(|&c| !self.has_box(c)) {
            cell = next;
        }
        cell
    }

    /// The boxes of the row that starts next to `cell` and runs in `direction`, nearest first.
    #[inline]
    fn row(&self, mut cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            cell = self.floor().step(cell, direction).filter(|&next| self.has_box(next))?;
            Some(cell)
        })
    }
}
