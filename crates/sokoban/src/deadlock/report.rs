//! The deadlock tests for games: which boxes are dead, and why.

use std::fmt;

use puzzlekit_blocks::{Game, Level, RuleSet, Rules};
use puzzlekit_grid::Cell;

use super::Detector;
use crate::board::{Bits, Board, Frame, Position, Square, Way, with_width};
use crate::cache::Allowance;
use crate::ground::Ground;
use crate::{Setup, Techniques, Unsupported};

/// Why some boxes are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadlockKind {
    /// They stand on cells from which no push leads to a target.
    DeadCell,
    /// They block each other for good, and not all are on targets.
    Freeze,
    /// They can get to fewer targets than there are of them, with frozen boxes taken as walls.
    Matching,
    /// They line a diagonal of single empty cells, and every push into it closes it further.
    ClosedDiagonal,
    /// They close an area off, and can neither open it nor all get to targets.
    Corral,
    /// They stand so close that they can never all get clear of each other.
    Tangle,
    /// They stand as in a corral or a tangle that an earlier query proved dead.
    Learnt,
}

impl fmt::Display for DeadlockKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::DeadCell => "a box can never get to a target from where it is",
            Self::Freeze => "boxes block each other for good",
            Self::Matching => "boxes have too few targets left that they can get to",
            Self::ClosedDiagonal => "boxes form a closed diagonal",
            Self::Corral => "boxes close off an area that can never be opened",
            Self::Tangle | Self::Learnt => "boxes can never get out of each other's way",
        })
    }
}

/// A proof that a position cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Deadlock {
    /// Why not.
    pub kind: DeadlockKind,
    /// The boxes at fault, lowest cell first.
    pub boxes: Vec<Cell>,
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

/// Why something is not a position of the level, under the rules of Sokoban.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAPosition {
    /// The robot or a box is where it cannot be, or the number of boxes is wrong.
    #[error(
        "the robot and each of the level's boxes must be on a cell of their own that they can get to"
    )]
    Misplaced,
    /// The game has other rules, under which a position that is dead in Sokoban may be solved.
    #[error("the game is not played under the rules of Sokoban")]
    OtherRules,
}

/// The deadlock tests of one level, which never call a position dead that can be solved.
///
/// They miss some deadlocks, as any quick test must. A query takes microseconds as a rule. Its
/// searches are capped at 40,000 pushes, and what is learnt from them at 8 MB.
///
/// ```
/// use puzzlekit_blocks::{Game, Level};
/// use puzzlekit_sokoban::{DeadlockKind, Deadlocks};
///
/// let level: Level = "#######\n#.$  .#\n#  $  #\n#  @  #\n#######".parse()?;
/// let (mut deadlocks, mut game) = (Deadlocks::new(&level)?, Game::new(&level));
/// assert_eq!(deadlocks.check_game(&game)?, None);
///
/// game.replay(&"U".parse()?)?;
/// let deadlock = deadlocks.check_game(&game)?.unwrap();
/// assert_eq!((deadlock.kind, deadlock.boxes.len()), (DeadlockKind::Freeze, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Deadlocks {
    level: Level,
    frame: Frame,
    tests: Box<dyn Tests>,
}

/// A [`Detector`] of any width.
trait Tests: fmt::Debug + Send + Sync {
    fn is_live(&self, square: Square) -> bool;
    fn explain(&mut self, robot: Square, boxes: &[Square]) -> Option<(DeadlockKind, Vec<Square>)>;
}

impl Deadlocks {
    /// Prepares the tests for `level`.
    ///
    /// # Errors
    /// If the level is not classic Sokoban, or is too large.
    pub fn new(level: &Level) -> Result<Self, Unsupported> {
        let frame = Frame::new(level)?;
        let setup = Setup::new(Techniques::default(), Allowance::SMALL);
        let tests = with_width!(frame, W => {
            let detector = Ground::new(Board::<W>::new(level, &frame)).detector(Way::Push, setup);
            Box::new(detector) as Box<dyn Tests>
        });
        Ok(Self { level: level.clone(), frame, tests })
    }

    /// The cells that the robot can get to and from which a box can never get to a target.
    pub fn dead_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let is_dead =
            |&cell: &Cell| self.frame.square(cell).is_some_and(|at| !self.tests.is_live(at));
        self.level.interior().iter().filter(is_dead)
    }

    /// Tests the position that `game`, a game of this level, has come to.
    ///
    /// # Errors
    /// If it is played under other rules than Sokoban's, or its robot and boxes do not fit this
    /// level.
    pub fn check_game<R: RuleSet>(
        &mut self,
        game: &Game<R>,
    ) -> Result<Option<Deadlock>, NotAPosition> {
        if game.rules().named() != Some(Rules::SOKOBAN) {
            return Err(NotAPosition::OtherRules);
        }
        self.check(game.robot(), game.boxes().map(|(cell, _)| cell))
    }

    /// Tests the position with the robot on `robot` and the boxes on `boxes`.
    ///
    /// # Errors
    /// If those do not fit this level.
    pub fn check(
        &mut self,
        robot: Cell,
        boxes: impl IntoIterator<Item = Cell>,
    ) -> Result<Option<Deadlock>, NotAPosition> {
        let (level, frame) = (&self.level, &self.frame);
        let mut boxes: Vec<Cell> = boxes.into_iter().take(level.boxes().len() + 1).collect();
        boxes.sort_unstable();
        let square = |cell: Cell| frame.square(cell).filter(|_| level.interior().contains(cell));
        let is_outside = |cell: &&Cell| square(**cell).is_none();
        let fits = boxes.len() == level.boxes().len()
            && boxes.is_sorted_by(|a, b| a < b)
            && !boxes.contains(&robot)
            && boxes.iter().filter(is_outside).eq(level.boxes().iter().filter(is_outside));
        let robot = square(robot).filter(|_| fits).ok_or(NotAPosition::Misplaced)?;
        if level.stranded().is_some() {
            let lost: Vec<_> = boxes
                .iter()
                .filter(is_outside)
                .copied()
                .filter(|&cell| !level.is_target(cell))
                .collect();
            return Ok(Some(match lost.is_empty() {
                true => Deadlock { kind: DeadlockKind::Matching, boxes },
                false => Deadlock { kind: DeadlockKind::DeadCell, boxes: lost },
            }));
        }
        let squares: Vec<_> = boxes.into_iter().filter_map(square).collect();
        let found = self.tests.explain(robot, &squares);
        Ok(found.map(|(kind, dead)| Deadlock {
            kind,
            boxes: dead.into_iter().map(|at| frame.cell(at)).collect(),
        }))
    }
}

impl<const W: usize> Tests for Detector<W> {
    fn is_live(&self, square: Square) -> bool {
        self.board.live.contains(square)
    }

    fn explain(&mut self, robot: Square, boxes: &[Square]) -> Option<(DeadlockKind, Vec<Square>)> {
        let (kind, dead) =
            self.first_proof(&Position { boxes: boxes.iter().copied().collect(), robot })?;
        Some((kind, dead.into_iter().collect()))
    }
}

impl<const W: usize> Detector<W> {
    fn first_proof(&mut self, position: &Position<W>) -> Option<(DeadlockKind, Bits<W>)> {
        let (board, boxes) = (self.board, position.boxes);
        if !boxes.is_within(board.live) {
            return Some((DeadlockKind::DeadCell, boxes - board.live));
        }
        let view = board.view(position);
        let Some(distances) = self.distances(&view) else {
            let clumps = board.grid.clusters(board.frozen(boxes));
            let at_fault = clumps.filter(|clump| !clump.is_within(board.goals));
            return Some((DeadlockKind::Freeze, at_fault.flatten().collect()));
        };
        if let Some(surplus) = self.supply.surplus(&distances, boxes, position.robot) {
            return Some((DeadlockKind::Matching, surplus));
        }
        let (kind, fence) = if let Some(known) = self.subsets.learnt.find(boxes, position.robot) {
            (DeadlockKind::Learnt, known)
        } else if let Some(fence) = self.subsets.find_corral(&view, board.grid.floor) {
            (DeadlockKind::Corral, fence)
        } else {
            (DeadlockKind::Tangle, self.subsets.find_tangle(&view, boxes - board.goals)?)
        };
        let closed = board.grid.floor - fence - board.keeping(&view, fence).reach;
        let is_diagonal = closed.len() == board.grid.regions(closed).count()
            && board.grid.clusters(closed).count() == 1
            && fence.len() > 2;
        Some((if is_diagonal { DeadlockKind::ClosedDiagonal } else { kind }, fence))
    }
}
