//! Search over single steps.

use puzzlekit_search::{Cost, Domain, Reversible};
use smallvec::SmallVec;

use super::{Move, Position, Puzzle, goals};
use crate::rules::{legal_steps, reverse};
use crate::{Metric, RuleSet, Rules};

/// The domain that suits any rules: each action is one step, and each position a state.
///
/// ```
/// use puzzlekit_blocks::{Level, Metric, Puzzle, StepSpace};
/// use puzzlekit_search::{Bfs, Budget};
///
/// let level: Level = "######\n#$@. #\n######\nRules: forced-pull-1".parse()?;
/// let puzzle = Puzzle::new(&level);
/// let space = StepSpace::new(&puzzle, Metric::Moves);
/// assert_eq!(Bfs::new(&space).explore(&[puzzle.start()], &Budget::unlimited()).states(), 3);
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StepSpace<'a, R = Rules> {
    puzzle: &'a Puzzle<R>,
    metric: Metric,
}

impl<'a, R: RuleSet> StepSpace<'a, R> {
    /// The space of `puzzle`, with the costs of `metric`.
    pub fn new(puzzle: &'a Puzzle<R>, metric: Metric) -> Self {
        Self { puzzle, metric }
    }

    /// The puzzle whose positions are the states.
    pub fn puzzle(&self) -> &'a Puzzle<R> {
        self.puzzle
    }

    /// The state at the start.
    pub fn start(&self) -> Position {
        self.puzzle.start()
    }
}

impl<R: RuleSet> Domain for StepSpace<'_, R> {
    type State = Position;
    type Action = Move;

    fn actions(&self, position: &Position) -> impl Iterator<Item = Move> {
        let (puzzle, robot) = (self.puzzle, position.robot());
        let mut actions = SmallVec::<[Move; 12]>::new();
        legal_steps(puzzle.rules(), &puzzle.scene(position), robot).for_each(|(step, effect)| {
            actions.extend(puzzle.admit(position, robot, step, &effect))
        });
        actions.into_iter()
    }

    #[inline]
    fn apply(&self, position: &mut Position, action: Move) {
        self.puzzle.apply(position, action);
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        self.puzzle.is_goal(position)
    }

    #[inline]
    fn cost(&self, _position: &Position, action: Move) -> Cost {
        let (pushes, moves) = action.counts();
        self.metric.cost(pushes, moves)
    }

    #[inline]
    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}

/// A level with only an exit has a goal for every way to place its boxes.
impl Reversible for StepSpace<'_> {
    fn goal_states(&self) -> impl Iterator<Item = Position> {
        goals::placements(self.puzzle).flat_map(|boxes| goals::with_robots(self.puzzle, boxes))
    }

    fn actions_into(&self, position: &Position) -> impl Iterator<Item = Move> {
        let (rules, scene) = (*self.puzzle.rules(), self.puzzle.scene(position));
        let mut causes = Vec::new();
        for &way in self.puzzle.floor().shape().directions() {
            causes.extend(reverse::walk_into(rules, &scene, position.robot(), way));
            reverse::box_moves_into(rules, &scene, position.robot(), way, |cause| {
                causes.push(cause)
            });
        }
        causes.into_iter().map(Move::of_cause)
    }

    fn revert(&self, position: &mut Position, action: Move) {
        self.puzzle.revert(position, action);
    }
}
