//! Pushes with the walks to them, for the costs that count moves.

use puzzlekit_blocks::Metric;
use puzzlekit_grid::bitboard::{Bitboard, DIRECTIONS, back};
use puzzlekit_search::{Cost, Domain};
use smallvec::SmallVec;

use super::single_moves::SingleMoves;
use crate::board::{Board, BoxStep, ExactPosition, MacroMove, Mode};
use crate::knowledge::Knowledge;

type Actions = SmallVec<[WalkAndPush; 24]>;

/// An action of [`Walks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkAndPush {
    /// The steps to the box; backwards, those away from it after the pull.
    pub walk: u16,
    /// What becomes of the box, which goes straight.
    pub push: MacroMove,
}

/// The domain in which the robot's own square matters: each action is a shortest walk and a push.
/// Pushes cannot be reordered here, so PI-corrals do not apply.
///
/// ```
/// use puzzlekit_blocks::Metric;
/// use puzzlekit_search::{Budget, Search, UniformCost};
/// use puzzlekit_sokoban::Knowledge;
/// use puzzlekit_sokoban::domain::Walks;
///
/// let knowledge = Knowledge::<1>::new(&"#######\n#@ $ .#\n#######".parse()?)?;
/// let report = UniformCost::new(&Walks::new(&knowledge, Metric::Moves)).solve(&knowledge.exact_start(), &Budget::unlimited());
/// assert_eq!(report.lower_bound().get(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Walks<'k, const W: usize> {
    pub(crate) pushes: SingleMoves<'k, W>,
    pub(crate) board: &'k Board<W>,
    pub(crate) metric: Metric,
}

impl<'k, const W: usize> Walks<'k, W> {
    /// The level, with costs in `metric`.
    pub fn new(knowledge: &'k Knowledge<W>, metric: Metric) -> Self {
        Self::in_mode(knowledge, Mode::Push, metric)
    }

    /// The same, played in `mode`. Backwards the states are the same, so each action is a pull, and then a walk to where an
    /// earlier push may have left the robot.
    pub fn in_mode(knowledge: &'k Knowledge<W>, mode: Mode, metric: Metric) -> Self {
        Self {
            pushes: SingleMoves::new(knowledge, mode),
            board: &knowledge.tables(mode).board,
            metric,
        }
    }

    /// Where play begins. Backwards, the robot may be wherever it can pull a box from.
    pub fn starts(&self) -> Vec<ExactPosition<W>> {
        let ExactPosition { boxes, robot } = self.board.start();
        let robots =
            if self.board.mode == Mode::Push { Bitboard::of(robot) } else { self.stops(boxes) };
        robots.into_iter().map(|robot| ExactPosition { boxes, robot }).collect()
    }

    /// Where a walk backwards among `boxes` may end.
    #[inline]
    fn stops(&self, boxes: Bitboard<W>) -> Bitboard<W> {
        let (board, free) = (self.board, self.board.grid.squares() - boxes);
        let pulls = board.movable(boxes, free, free, board.live);
        let start = if boxes == board.goals { Bitboard::of(board.robot) } else { Bitboard::EMPTY };
        DIRECTIONS
            .into_iter()
            .zip(pulls.0)
            .fold(start, |stops, (direction, pulled)| stops | board.grid.shift(pulled, direction))
    }

    fn add_pulls(&self, &ExactPosition { boxes, robot }: &ExactPosition<W>, actions: &mut Actions) {
        let (board, grid) = (self.board, &self.board.grid);
        for direction in DIRECTIONS.into_iter().filter(|_| board.live.contains(robot)) {
            let (from, behind) = (grid.step(robot, back(direction)), grid.step(robot, direction));
            if !boxes.contains(from) || !(grid.squares() - boxes).contains(behind) {
                continue;
            }
            let pull = board.macro_move(BoxStep { from, direction });
            let boxes = pull.moved(boxes).boxes;
            let stops = self.stops(boxes);
            for (walk, layer) in (0..).zip(grid.layers(behind, grid.squares() - boxes)) {
                actions.extend(
                    (layer & stops)
                        .into_iter()
                        .map(|robot| WalkAndPush { walk, push: MacroMove { robot, ..pull } }),
                );
            }
        }
    }

    fn add_pushes(
        &self,
        &ExactPosition { boxes, robot }: &ExactPosition<W>,
        actions: &mut Actions,
    ) {
        let board = self.board;
        let (free, near) = (board.grid.squares() - boxes, board.grid.around(boxes));
        for (walk, layer) in
            (0..).zip(board.grid.layers(robot, free)).filter(|(_, layer)| layer.meets(near))
        {
            for step in board.movable(boxes, layer, free, board.live).iter() {
                actions.push(WalkAndPush { walk, push: board.macro_move(step) });
            }
        }
    }
}

impl<const W: usize> Domain for Walks<'_, W> {
    type State = ExactPosition<W>;
    type Action = WalkAndPush;

    fn actions(&self, exact: &ExactPosition<W>) -> impl Iterator<Item = WalkAndPush> {
        let mut actions = Actions::new();
        match self.board.mode {
            Mode::Push => self.add_pushes(exact, &mut actions),
            Mode::Pull => self.add_pulls(exact, &mut actions),
        }
        actions.into_iter()
    }

    #[inline]
    fn apply(&self, exact: &mut ExactPosition<W>, action: WalkAndPush) {
        *exact = action.push.moved(exact.boxes);
    }

    #[inline]
    fn is_goal(&self, exact: &ExactPosition<W>) -> bool {
        exact.boxes == self.board.goals
            && (self.board.mode == Mode::Push || exact.robot == self.board.robot)
    }

    #[inline]
    fn cost(&self, _: &ExactPosition<W>, WalkAndPush { walk, push }: WalkAndPush) -> Cost {
        self.metric.cost(push.pushes().into(), u64::from(walk) + u64::from(push.pushes()))
    }
}
