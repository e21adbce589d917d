//! Levels whose invariants hold, and the one place where they are checked.

mod builder;
mod error;
mod layout;
mod positions;

use std::sync::Arc;

use puzzlekit_grid::{Cell, CellSet, DirectionSet, FloodFill, Floor, Shape};
use puzzlekit_search::{Meter, StopReason};

pub use builder::LevelBuilder;
pub use error::{LevelError, LevelErrorKind};
pub use layout::Layout;

use crate::Rules;
use crate::polling::Poll;

/// A valid block puzzle: a floor that is closed in, one robot, boxes, a goal and its rules.
///
/// Get one with `parse`, from a [`Collection`](crate::Collection) or from a [`LevelBuilder`].
/// It prints as XSB with our extra keys. Clones share their memory.
///
/// ```
/// use puzzlekit_blocks::{Level, Rules};
///
/// let level: Level = "######\n#@$ .#\n######".parse()?;
/// assert_eq!(level.rules(), Rules::SOKOBAN);
/// assert_eq!((level.boxes().len(), level.interior().len()), (1, 4));
/// assert_eq!(level.verify(&"rr".parse()?)?.to_string(), "RR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    layout: Layout,
    robot: Cell,
    exit: Option<Cell>,
    rules: Rules,
    cells: Arc<Cells>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Cells {
    targets: Vec<Cell>,
    target_set: CellSet,
    interior: CellSet,
    stranded: Option<Cell>,
}

impl Level {
    /// The most cells that a level can have, walls included.
    pub const MAX_CELLS: usize = 1 << 25;

    /// The floor and the boxes.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The size of the board: square if it has one layer, and cubic otherwise.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.layout.shape()
    }

    /// Every cell that is not a wall, with the thin walls. See also [`interior`](Self::interior).
    #[inline]
    pub fn floor(&self) -> &Floor {
        self.layout.floor()
    }

    /// The cells that the robot could reach if there were no boxes. None is in the first or
    /// last row or column.
    #[inline]
    pub fn interior(&self) -> &CellSet {
        &self.cells.interior
    }

    /// Where the robot starts.
    #[inline]
    pub fn robot(&self) -> Cell {
        self.robot
    }

    /// Where the boxes start, lowest first. Some may be outside the interior.
    #[inline]
    pub fn boxes(&self) -> &[Cell] {
        self.layout.boxes()
    }

    /// The targets, lowest first: one for each box, or none in a level with only an exit.
    #[inline]
    pub fn targets(&self) -> &[Cell] {
        &self.cells.targets
    }

    /// Whether `cell` is a target.
    #[inline]
    pub fn is_target(&self, cell: Cell) -> bool {
        self.cells.target_set.contains(cell)
    }

    /// The cell on which the robot must end, if any.
    #[inline]
    pub fn exit(&self) -> Option<Cell> {
        self.exit
    }

    /// The rules that the level names; Sokoban if it names none.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same level under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Whether this is classic Sokoban: `push-1` on one layer, with no thin wall and no exit.
    pub fn is_plain_sokoban(&self) -> bool {
        self.rules == Rules::SOKOBAN
            && self.exit.is_none()
            && self.shape().layers() == 1
            && self.floor().thin_walls().next().is_none()
    }

    /// A cell outside the interior that makes the level unsolvable: the exit, or else, in a level
    /// with targets, the first with a box but no target or a target but no box.
    ///
    /// ```
    /// use puzzlekit_blocks::Level;
    ///
    /// let level: Level = "########\n#@$.#.$#\n########".parse()?;
    /// assert_eq!(level.shape().point(level.stranded().unwrap()).x, 5);
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn stranded(&self) -> Option<Cell> {
        self.cells.stranded
    }

    /// The fewest steps between `cell` and every other, with the boxes taken away.
    ///
    /// # Errors
    /// The limit of `meter` that was reached. The memory of the result is claimed from it.
    pub fn walking_distances(
        &self,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<FloodFill, StopReason> {
        meter
            .claim_memory((self.shape().cell_count() + self.interior().len()) * size_of::<u32>())?;
        let mut fill = FloodFill::new();
        Poll::new(meter).flood(&mut fill, self.floor(), cell, |_| true, |_| false)?;
        Ok(fill)
    }

    /// The number of targets without a box at the start.
    pub(crate) fn empty_targets(&self) -> usize {
        self.targets().len() - self.boxes().iter().filter(|&&cell| self.is_target(cell)).count()
    }

    /// The same floor and goal, with the robot and the boxes elsewhere in the interior.
    pub(crate) fn rearranged(
        &self,
        robot: Cell,
        boxes: impl Iterator<Item = (Cell, DirectionSet)>,
    ) -> Self {
        Self { layout: Layout::new(self.floor().clone(), boxes), robot, ..self.clone() }
    }
}
