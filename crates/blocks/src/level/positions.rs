//! Levels as positions of one another.

use puzzlekit_grid::{Cell, DirectionSet};

use super::Level;
use crate::{Game, Step};

impl Level {
    /// Each legal step, with the position that it leads to.
    ///
    /// ```
    /// use puzzlekit_blocks::Level;
    ///
    /// let level: Level = "#####\n#@$.#\n#####".parse()?;
    /// assert_eq!(level.successors()[0].1.to_string(), "#####\n# @*#\n#####\n");
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn successors(&self) -> Vec<(Step, Self)> {
        let mut game = Game::new(self);
        let steps = Vec::from_iter(game.legal_steps());
        let successor = |step: Step| {
            game.play(step).ok()?;
            let next = if step.moves_boxes() {
                game.to_level()
            } else {
                Self { robot: game.robot(), ..self.clone() }
            };
            game.undo().map(|step| (step, next))
        };
        steps.into_iter().filter_map(successor).collect()
    }

    /// This level with the robot and the boxes where `other` has them, if `other` differs in nothing else that the robot could
    /// notice. What is drawn outside the walls does not count.
    ///
    /// ```
    /// use puzzlekit_blocks::Level;
    ///
    /// let level: Level = "6#|#@$ .#|6#".parse()?;
    /// assert_eq!(level.with_position_of(&"7#|# @$.##|7#".parse()?), Some("6#|# @$.#|6#".parse()?));
    /// assert_eq!(level.with_position_of(&"6#|#@$. #|6#".parse()?), None);
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn with_position_of(&self, other: &Self) -> Option<Self> {
        if self.rules != other.rules
            || self.stranded().is_some() != other.stranded().is_some()
            || self.handles_inside() != other.handles_inside()
        {
            return None;
        }
        if self.cells == other.cells
            && self.exit == other.exit
            && self.floor() == other.floor()
            && self.boxes_outside().eq(other.boxes_outside())
        {
            return Some(other.clone());
        }
        let own = |cell| {
            self.shape()
                .cell(other.shape().point(cell))
                .filter(|&own| self.interior().contains(own))
        };
        let look = |level: &Self, cell| {
            (level.floor().links(cell), level.is_target(cell), level.exit == Some(cell))
        };
        let is_alike = |cell| own(cell).is_some_and(|own| look(self, own) == look(other, cell));
        if self.targets().is_empty() != other.targets().is_empty()
            || !other.interior().iter().all(is_alike)
        {
            return None;
        }
        let inside =
            other.layout.boxes_with_handles().filter(|&(cell, _)| other.interior().contains(cell));
        let inside = inside.filter_map(|(cell, handles)| Some((own(cell)?, handles)));
        let mut boxes = Vec::from_iter(inside.chain(self.boxes_outside()));
        boxes.sort_unstable();
        Some(self.rearranged(own(other.robot)?, boxes.into_iter()))
    }

    fn boxes_outside(&self) -> impl Iterator<Item = (Cell, DirectionSet)> {
        self.layout.boxes_with_handles().filter(|&(cell, _)| !self.interior().contains(cell))
    }

    /// In order.
    fn handles_inside(&self) -> Vec<DirectionSet> {
        let inside =
            self.layout.boxes_with_handles().filter(|&(cell, _)| self.interior().contains(cell));
        let mut handles = Vec::from_iter(inside.map(|(_, handles)| handles));
        handles.sort_unstable();
        handles
    }
}
