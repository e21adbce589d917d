//! Search over pushes and pulls, with the walk to each paid for.

use puzzlekit_search::{Cost, Domain};

use super::regions::{contacts_of, with_region};
use super::{Move, Position, Puzzle};
use crate::{Metric, MissingPromise, RuleSet, Rules};

/// The domain for metrics that count moves: each action is a shortest walk and one push or pull,
/// or the last walk to the exit. A state has the robot's exact cell.
///
/// ```
/// use puzzlekit_blocks::{Level, Metric, Puzzle, WalkPushSpace};
/// use puzzlekit_search::{Budget, Search, UniformCost};
///
/// let level: Level = "######\n#    #\n#@$$ #\n# .. #\n######".parse()?;
/// let puzzle = Puzzle::new(&level);
/// let space = WalkPushSpace::new(&puzzle, Metric::Moves).unwrap();
/// let report = UniformCost::new(&space).solve(&puzzle.start(), &Budget::unlimited());
/// assert_eq!(report.solution().unwrap().cost.get(), 6);
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WalkPushSpace<'a, R = Rules> {
    puzzle: &'a Puzzle<R>,
    metric: Metric,
}

impl<'a, R: RuleSet> WalkPushSpace<'a, R> {
    /// The space of `puzzle`, with the costs of `metric`.
    ///
    /// # Errors
    /// Its rules do not promise [`Walking::Free`](crate::Walking::Free).
    pub fn new(puzzle: &'a Puzzle<R>, metric: Metric) -> Result<Self, MissingPromise> {
        puzzle.rules().walking().require_free().map(|()| Self { puzzle, metric })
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

impl<R: RuleSet> Domain for WalkPushSpace<'_, R> {
    type State = Position;
    type Action = Move;

    fn actions(&self, position: &Position) -> impl Iterator<Item = Move> {
        let puzzle = self.puzzle;
        let mut actions = Vec::with_capacity(32);
        with_region(puzzle, position, |region| {
            let mut add = |action: Move| {
                actions
                    .extend(region.distance(action.origin()).map(|walk| action.after_walk(walk)));
            };
            contacts_of(puzzle, position, region)
                .for_each(|contact| puzzle.box_moves(position, contact, &mut add));
            let exit = puzzle.exit().filter(|&exit| exit != position.robot());
            exit.filter(|_| puzzle.is_stored(position)).map(Move::arrival).map(add);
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
