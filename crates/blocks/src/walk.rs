//! The robot's walks among boxes that stay put.

use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_search::{Bfs, Budget, Domain, Meter, Search, StopReason};

use crate::polling::{Poll, unlimited};
use crate::rules::legal_steps;
use crate::scratch::with_fill;
use crate::{Game, RuleSet, Scene, Step, Walking};

impl<R: RuleSet> Game<R> {
    /// The cells that the robot can get to without moving a box.
    pub fn region(&self) -> CellSet {
        let mut region = CellSet::new(self.level().shape());
        if self.rules().walking() == Walking::Free {
            with_fill(|fill| {
                fill.run(self.floor(), [self.robot()], |cell| !self.has_box(cell));
                region.extend(fill.cells().iter().copied());
            });
        } else {
            let add = |_, cells: &[Cell]| region.extend(cells.iter().copied());
            let walks = Walks { game: self, goal: None };
            let _ = Bfs::new(&walks).explore_with(&[self.robot()], &Budget::unlimited(), add);
        }
        region
    }

    /// A shortest way to `goal` that moves no box, if there is one.
    pub fn path_to(&self, goal: Cell) -> Option<Vec<Step>> {
        if self.rules().walking() == Walking::Free {
            return unlimited(|meter| free_walk(self, self.robot(), goal, meter));
        }
        let walks = Walks { game: self, goal: Some(goal) };
        let report = Bfs::new(&walks).solve(&self.robot(), &Budget::unlimited());
        report.solution().map(|walk| walk.actions.clone())
    }

    /// Plays the [`path_to`](Self::path_to) `goal` and returns its length, if there is one.
    pub fn walk_to(&mut self, goal: Cell) -> Option<usize> {
        let path = self.path_to(goal)?;
        path.iter().try_for_each(|&step| self.play(step)).ok()?;
        Some(path.len())
    }
}

/// A shortest walk over free floor.
pub(crate) fn free_walk(
    scene: &impl Scene,
    start: Cell,
    goal: Cell,
    meter: &Meter,
) -> Result<Option<Vec<Step>>, StopReason> {
    with_fill(|fill| {
        let (floor, is_free) = (scene.floor(), |cell| !scene.has_box(cell));
        Poll::new(meter).flood(fill, floor, start, is_free, |cell| cell == goal)?;
        Ok(fill.path_to(floor, goal).map(|path| path.into_iter().map(Step::Walk).collect()))
    })
}

/// The walks under rules that restrict them.
struct Walks<'a, R> {
    game: &'a Game<R>,
    goal: Option<Cell>,
}

impl<R: RuleSet> Domain for Walks<'_, R> {
    type State = Cell;
    type Action = Step;

    fn actions(&self, &robot: &Cell) -> impl Iterator<Item = Step> {
        let steps = legal_steps(self.game.rules(), self.game, robot).map(|(step, _)| step);
        steps.filter(|step| !step.moves_boxes())
    }

    fn apply(&self, robot: &mut Cell, step: Step) {
        *robot = self.game.rules().effect(self.game, *robot, step).map_or(*robot, |to| to.robot());
    }

    fn is_goal(&self, &robot: &Cell) -> bool {
        Some(robot) == self.goal
    }
}
