//! The deadlock tests for games: which boxes are dead, and why.

use std::fmt;

use puzzlekit_blocks::{Game, Level, RuleSet, Rules};
use puzzlekit_grid::Cell;
use puzzlekit_grid::bitboard::{Bitboard, Square};

use super::interface::DeadlockTest;
use super::subsets::SubsetProver;
use super::tangle::find_tangle;
use super::{Bipartite, Corrals, Freezes, Patterns};
use crate::board::{ExactPosition, Frame, Mode, Unsupported, with_width};
use crate::knowledge::{Directed, Effort, Focus, Knowledge};
use crate::technique::Techniques;

/// What the knowledge of a game may take. Half of it, that for pulls, is never used.
const CACHE_BYTES: usize = 16 << 20;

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

/// A [`Knowledge`] of any width.
trait Tests: fmt::Debug + Send + Sync {
    fn is_live(&self, square: Square) -> bool;
    fn explain(&self, robot: Square, boxes: &[Square]) -> Option<(DeadlockKind, Vec<Square>)>;
}

impl Deadlocks {
    /// Prepares the tests for `level`.
    ///
    /// # Errors
    /// If the level is not classic Sokoban, or is too large.
    pub fn new(level: &Level) -> Result<Self, Unsupported> {
        Self::in_frame(level, Frame::new(level)?)
    }

    pub(crate) fn in_frame(level: &Level, frame: Frame) -> Result<Self, Unsupported> {
        let tests = with_width!(frame, W => {
            let knowledge = Knowledge::<W>::in_frame(level, frame, Techniques::default())?;
            Box::new(knowledge.with_memory(CACHE_BYTES)) as Box<dyn Tests>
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

impl<const W: usize> Tests for Knowledge<W> {
    fn is_live(&self, square: Square) -> bool {
        self.live_squares(Mode::Push).contains(square)
    }

    fn explain(&self, robot: Square, boxes: &[Square]) -> Option<(DeadlockKind, Vec<Square>)> {
        let exact = ExactPosition { boxes: boxes.iter().copied().collect(), robot };
        let (kind, dead) = first_proof(self.tables(Mode::Push), &exact)?;
        Some((kind, dead.into_iter().collect()))
    }
}

fn first_proof<const W: usize>(
    tables: &Directed<W>,
    exact: &ExactPosition<W>,
) -> Option<(DeadlockKind, Bitboard<W>)> {
    let (board, boxes) = (&tables.board, exact.boxes);
    if !boxes.is_within(board.live) {
        return Some((DeadlockKind::DeadCell, boxes - board.live));
    }
    let position = &board.flooded(exact);
    if let Some(frozen) = Freezes.find(tables, position, None) {
        let at_fault = board.grid.clusters(frozen).filter(|clump| !clump.is_within(board.goals));
        return Some((DeadlockKind::Freeze, at_fault.flatten().collect()));
    }
    if let Some(surplus) = Bipartite.find(tables, position, None) {
        return Some((DeadlockKind::Matching, surplus));
    }
    let (kind, fence) = if let Some(known) = Patterns.find(tables, position, None) {
        (DeadlockKind::Learnt, known)
    } else if let Some(fence) = Corrals::Everywhere.find(tables, position, None) {
        (DeadlockKind::Corral, fence)
    } else {
        let prover = &mut SubsetProver::new(tables, Focus::Tangle, Effort::default());
        (DeadlockKind::Tangle, find_tangle(prover, position, boxes - board.goals)?)
    };
    let closed = board.grid.squares() - fence - board.keeping(position, fence).reach;
    let is_diagonal = closed.len() == board.grid.regions(closed).count()
        && board.grid.clusters(closed).count() == 1
        && fence.len() > 2;
    Some((if is_diagonal { DeadlockKind::ClosedDiagonal } else { kind }, fence))
}
