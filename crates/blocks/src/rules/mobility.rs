//! What a rule set promises about the movement of boxes.

use puzzlekit_grid::{Cell, Direction, DirectionSet, Floor};

use super::Limit;

/// A promise that boxes move in the usual ways, or in some of them.
///
/// Boxes move in a straight line, the way that the robot goes. A pushed box has linked floor
/// behind it. A pulled box has a handle for the direction, and linked floor ahead of the cell
/// where it stops. The robot goes straight, and one cell unless it pulls boxes that slide.
///
/// ```
/// use puzzlekit_blocks::{Limit, Mobility, RuleSet, Rules};
///
/// let push_push = Mobility::new().with_pushes(Limit::ONE).with_slides();
/// assert_eq!(Rules::PushPush(Limit::ONE).mobility(), Some(push_push));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Mobility {
    push: Option<Limit>,
    pull: Option<Limit>,
    slides: bool,
}

impl Mobility {
    /// Boxes never move.
    pub fn new() -> Self {
        Self::default()
    }

    /// Boxes may be pushed, up to `limit` at once.
    pub fn with_pushes(self, limit: Limit) -> Self {
        Self { push: Some(limit), ..self }
    }

    /// Boxes may be pulled, up to `limit` at once.
    pub fn with_pulls(self, limit: Limit) -> Self {
        Self { pull: Some(limit), ..self }
    }

    /// One step may move boxes by more than one cell.
    pub fn with_slides(self) -> Self {
        Self { slides: true, ..self }
    }

    /// The most boxes in a push, or `None` if there are no pushes.
    pub fn push_limit(self) -> Option<Limit> {
        self.push
    }

    /// The most boxes in a pull, or `None` if there are no pulls.
    pub fn pull_limit(self) -> Option<Limit> {
        self.pull
    }

    /// The most boxes that any step moves.
    pub fn limit(self) -> Limit {
        self.push.max(self.pull).unwrap_or(Limit::ONE)
    }

    /// Whether one step may move boxes by more than one cell.
    pub fn slides(self) -> bool {
        self.slides
    }

    /// The cell from which a box with `handles` can come to `cell` by going in `direction`.
    #[inline]
    pub(crate) fn origin(
        self,
        floor: &Floor,
        cell: Cell,
        direction: Direction,
        handles: DirectionSet,
    ) -> Option<Cell> {
        let origin = floor.step(cell, direction.opposite())?;
        let pushed = self.push.is_some() && floor.links(origin).contains(direction.opposite());
        let pulled = self.pull.is_some() && (handles & floor.links(cell)).contains(direction);
        (pushed || pulled).then_some(origin)
    }
}
