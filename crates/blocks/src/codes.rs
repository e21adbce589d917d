//! Positions as grids of numbers, for models.

use puzzlekit_grid::Cell;

use crate::{Level, Scene};

/// What is on a cell. The numbers are those of gym-sokoban, and for the last that of EnvPool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Code {
    /// A wall, or decoration outside the walls.
    Wall = 0,
    /// Free floor.
    Floor = 1,
    /// An empty target.
    Target = 2,
    /// A box on a target.
    BoxOnTarget = 3,
    /// A box.
    Box = 4,
    /// The robot.
    Robot = 5,
    /// The robot on a target.
    RobotOnTarget = 6,
}

impl Code {
    /// The code with this number.
    pub fn from_number(number: u8) -> Option<Self> {
        use Code::*;
        [Wall, Floor, Target, BoxOnTarget, Box, Robot, RobotOnTarget]
            .get(usize::from(number))
            .copied()
    }

    /// This code of a cell off the targets, for `cell` of `level`.
    #[inline]
    pub(crate) fn on(self, level: &Level, cell: Cell) -> Self {
        match (self, level.is_target(cell)) {
            (Self::Floor, true) => Self::Target,
            (Self::Box, true) => Self::BoxOnTarget,
            (Self::Robot, true) => Self::RobotOnTarget,
            _ => self,
        }
    }
}

/// A level has what no [`Code`] can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level has {0}, which cell codes cannot show")]
pub struct BeyondCodes(&'static str);

impl Level {
    /// What is on each cell, row by row.
    ///
    /// ```
    /// use puzzlekit_blocks::Level;
    ///
    /// let level: Level = "#####\n#@$.#\n#####".parse()?;
    /// assert_eq!(Vec::from_iter(level.codes()?[5..10].iter().map(|&code| code as u8)), [0, 5, 4, 2, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// It has layers, thin walls, an exit or handles.
    pub fn codes(&self) -> Result<Vec<Code>, BeyondCodes> {
        let extras = [
            (self.shape().layers() > 1, "several layers"),
            (self.exit().is_some(), "an exit"),
            (self.layout().has_handle_lists(), "handles"),
            (self.floor().thin_walls().next().is_some(), "thin walls"),
        ];
        extras
            .into_iter()
            .find(|&(has, _)| has)
            .map_or_else(|| Ok(self.plain_codes()), |(_, what)| Err(BeyondCodes(what)))
    }

    pub(crate) fn plain_codes(&self) -> Vec<Code> {
        let mut codes = vec![Code::Wall; self.shape().cell_count()];
        // A box on a target outside the walls is decoration, but either of them alone decides the game.
        let matters = |&cell: &Cell| {
            self.interior().contains(cell) || self.layout().has_box(cell) != self.is_target(cell)
        };
        let mut put = |cell: Cell, code: Code| codes[cell.index()] = code.on(self, cell);
        self.interior()
            .iter()
            .chain(self.targets().iter().copied().filter(matters))
            .for_each(|cell| put(cell, Code::Floor));
        self.boxes().iter().copied().filter(matters).for_each(|cell| put(cell, Code::Box));
        put(self.robot(), Code::Robot);
        codes
    }

    /// The position that `codes` show in rows of `width`, if it is one of this level. There may be more wall to the right and
    /// below, and the robot may hide a target.
    ///
    /// ```
    /// use puzzlekit_blocks::Level;
    ///
    /// let [level, later]: [Level; 2] = ["6#|#@$ .#|6#".parse()?, "6#|# @$.#|6#".parse()?];
    /// assert_eq!(level.with_codes(&later.codes()?, 6), Some(later));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_codes(&self, codes: &[Code], width: usize) -> Option<Self> {
        let (own, own_width) = (self.codes().ok()?, self.shape().width() as usize);
        if width < own_width || codes.len() < width * self.shape().height() as usize {
            return None;
        }
        let is_outside = |cell: &Cell| !self.interior().contains(*cell);
        let (mut robots, mut boxes) =
            (Vec::new(), Vec::from_iter(self.boxes().iter().copied().filter(is_outside)));
        for (index, &code) in codes.iter().enumerate() {
            let (row, column) = (index / width, index % width);
            let cell = Some(row * own_width + column)
                .filter(|&cell| column < own_width && cell < own.len())
                .map(|cell| Cell::new(cell as u32));
            let expected = match (cell, code) {
                (None, _) => Code::Wall,
                (Some(cell), _) if is_outside(&cell) => own[cell.index()],
                (Some(cell), Code::Robot | Code::RobotOnTarget) => {
                    robots.push(cell);
                    code.min(Code::Robot.on(self, cell))
                }
                (Some(cell), Code::Box | Code::BoxOnTarget) => {
                    boxes.push(cell);
                    Code::Box.on(self, cell)
                }
                (Some(cell), _) => Code::Floor.on(self, cell),
            };
            if code != expected {
                return None;
            }
        }
        boxes.sort_unstable();
        let ([robot], handles) = (robots.try_into().ok()?, self.layout().all_handles());
        (boxes.len() == self.boxes().len())
            .then(|| self.rearranged(robot, boxes.into_iter().map(|cell| (cell, handles))))
    }
}
