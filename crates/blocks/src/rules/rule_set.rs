//! What a rule set is: a function from a position and a step to an effect.

use puzzlekit_grid::{Cell, CellSet};
use smallvec::SmallVec;

use super::{Illegal, Mobility, Scene};
use crate::{Rules, Step};

/// The rules of a block puzzle. [`Rules`] has the usual ones.
///
/// Only [`effect`](Self::effect) is required, and with it games, replay and solvers work. The
/// other methods make promises that speed a search up; a false one makes its answers wrong, and
/// [`audit_rules`](crate::audit_rules) looks for that. Level files, pictures of solutions and the
/// generator know only the rules that have a name.
///
/// ```
/// use puzzlekit_blocks::{Effect, Illegal, Level, RuleSet, Rules, Scene, Step};
/// use puzzlekit_grid::Cell;
///
/// /// Sokoban, but the robot stays where it is when it pushes.
/// struct Kick;
///
/// impl RuleSet for Kick {
///     fn effect(&self, scene: &impl Scene, robot: Cell, step: Step) -> Result<Effect, Illegal> {
///         let effect = Rules::SOKOBAN.effect(scene, robot, step)?;
///         Ok(if step.moves_boxes() { effect.with_robot(robot) } else { effect })
///     }
/// }
///
/// let level: Level = "######\n#@$ .#\n######".parse()?;
/// assert!(level.verify_under(&Kick, &"RrR".parse()?).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait RuleSet {
    /// What happens when the robot, standing on `robot`, takes `step`.
    ///
    /// A walk must move no box, and a push or a pull at least one. Afterwards the robot and
    /// the boxes must be on different cells of floor that is linked to the robot's. A search asks
    /// about a walk, a push and a pull of one box in every direction, and about longer pulls up to
    /// the length of the row behind the robot.
    ///
    /// # Errors
    /// Why the step is not allowed.
    fn effect(&self, scene: &impl Scene, robot: Cell, step: Step) -> Result<Effect, Illegal>;

    /// Whether a search may treat all the cells that the robot can walk to as one. By default, it
    /// may not.
    fn walking(&self) -> Walking {
        Walking::Restricted
    }

    /// Limits on how boxes move, from which dead cells and lower bounds follow. By default,
    /// there are none.
    fn mobility(&self) -> Option<Mobility> {
        None
    }

    /// The named rules that these are exactly the same as. By default, there are none.
    fn named(&self) -> Option<Rules> {
        None
    }
}

impl<R: RuleSet> RuleSet for &R {
    #[inline]
    fn effect(&self, scene: &impl Scene, robot: Cell, step: Step) -> Result<Effect, Illegal> {
        (**self).effect(scene, robot, step)
    }

    fn walking(&self) -> Walking {
        (**self).walking()
    }

    fn mobility(&self) -> Option<Mobility> {
        (**self).mobility()
    }

    #[inline]
    fn named(&self) -> Option<Rules> {
        (**self).named()
    }
}

/// What a rule set promises about walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Walking {
    /// A walk goes one cell, and is allowed onto any linked, free floor. A push needs a box
    /// directly ahead of the robot, and a pull one directly behind.
    Free,
    /// Nothing is promised.
    Restricted,
}

/// The rules do not make a promise that is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MissingPromise {
    /// Their [`walking`](RuleSet::walking) is not [`Walking::Free`].
    #[error("the rules do not promise that the robot walks freely")]
    FreeWalking,
    /// They have no [`mobility`](RuleSet::mobility).
    #[error("the rules promise nothing about how boxes move")]
    Mobility,
}

impl Walking {
    pub(crate) fn require_free(self) -> Result<(), MissingPromise> {
        if self == Self::Free { Ok(()) } else { Err(MissingPromise::FreeWalking) }
    }
}

/// What a step changes: where the robot ends, and which boxes move, all at once.
///
/// ```
/// use puzzlekit_blocks::Effect;
/// use puzzlekit_grid::Cell;
///
/// let (robot, next) = (Cell::new(8), Cell::new(9));
/// let swap = Effect::new(next).with_box(next, robot);
/// assert_eq!(swap.boxes(), [(next, robot)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Effect {
    robot: Cell,
    boxes: SmallVec<[(Cell, Cell); 2]>,
}

impl Effect {
    /// The robot ends on `robot`, and no box moves.
    #[inline]
    pub fn new(robot: Cell) -> Self {
        Self { robot, boxes: SmallVec::new() }
    }

    /// Also moves the box on `from` to `to`.
    #[inline]
    pub fn with_box(mut self, from: Cell, to: Cell) -> Self {
        self.boxes.push((from, to));
        self
    }

    /// Ends the robot on `robot` instead.
    #[inline]
    pub fn with_robot(self, robot: Cell) -> Self {
        Self { robot, ..self }
    }

    /// Where the robot ends.
    #[inline]
    pub fn robot(&self) -> Cell {
        self.robot
    }

    /// Each box that moves: the cell that it leaves, and the one that it reaches.
    #[inline]
    pub fn boxes(&self) -> &[(Cell, Cell)] {
        &self.boxes
    }

    /// Whether this is what [`RuleSet::effect`] may answer to `step` in `scene`.
    pub(crate) fn is_possible(&self, scene: &impl Scene, interior: &CellSet, step: Step) -> bool {
        let mut left: SmallVec<[Cell; 8]> = self.boxes.iter().map(|&(from, _)| from).collect();
        let mut taken: SmallVec<[Cell; 8]> =
            self.boxes.iter().map(|&(_, to)| to).chain([self.robot]).collect();
        left.sort_unstable();
        taken.sort_unstable();
        let has_room = |cell: &Cell| !scene.has_box(*cell) || left.binary_search(cell).is_ok();
        step.moves_boxes() != left.is_empty()
            && [&left, &taken].iter().all(|cells| cells.is_sorted_by(|a, b| a < b))
            && left.iter().chain(&taken).all(|&cell| interior.contains(cell))
            && left.iter().all(|&cell| scene.has_box(cell))
            && taken.iter().all(has_room)
    }

    /// Also moves each box of `row` by `offset` in cell numbers.
    #[inline(always)]
    pub(super) fn with_row(mut self, row: impl Iterator<Item = Cell>, offset: u32) -> Self {
        for from in row {
            self.boxes.push((from, Cell::new(from.get().wrapping_add(offset))));
        }
        self
    }
}

/// What takes the number of `from` to that of `to`, in wrapping arithmetic.
#[inline]
pub(super) fn offset(from: Cell, to: Cell) -> u32 {
    to.get().wrapping_sub(from.get())
}
