//! The one object that holds what is known about a level.

use std::sync::OnceLock;

use puzzlekit_blocks::{Level, Plan};
use puzzlekit_grid::bitboard::{BitFloor, Bitboard, Square};
use puzzlekit_grid::{Cell, Floor, Shape};

use super::directed::Directed;
use crate::board::{Board, ExactPosition, Frame, MacroMove, Mode, Position, Unsupported};
use crate::technique::{Technique, Techniques};

/// A level as bitboards of `W` words, with all that is learnt about it: distances, deadlock patterns,
/// verdicts on corrals, and conflicts. Every search and thread that works on the level can share it.
///
/// The rectangle round the robot's floor, with one more column, must have at most `64 * W` cells. Four
/// words hold most levels; fewer are faster.
///
/// ```
/// use puzzlekit_search::{Bfs, Budget, Search};
/// use puzzlekit_sokoban::Knowledge;
/// use puzzlekit_sokoban::domain::SingleMoves;
///
/// let knowledge = Knowledge::<1>::new(&"######\n#@$ .#\n######".parse()?)?;
/// let report = Bfs::new(&SingleMoves::pushes(&knowledge)).solve(&knowledge.start(), &Budget::unlimited());
/// assert_eq!(knowledge.plan(&report.into_solution()?.actions).unwrap().to_string(), "RR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Knowledge<const W: usize> {
    level: Level,
    frame: Frame,
    board: Board<W>,
    floor: Floor,
    techniques: Techniques,
    cache_bytes: usize,
    /// By mode, each made when it is first needed.
    tables: [OnceLock<Box<Directed<W>>>; 2],
}

impl<const W: usize> Knowledge<W> {
    /// The most that its caches take, unless it is [told otherwise](Self::with_memory).
    pub const DEFAULT_MEMORY: usize = 512 << 20;

    /// Knows nothing yet but the level.
    ///
    /// # Errors
    /// If the level is not classic Sokoban, is too large for `W` words, or is stranded.
    pub fn new(level: &Level) -> Result<Self, Unsupported> {
        let knowledge = Self::in_frame(level, Frame::new(level)?, Techniques::default())?;
        if level.stranded().is_some() { Err(Unsupported::Stranded) } else { Ok(knowledge) }
    }

    pub(crate) fn in_frame(
        level: &Level,
        frame: Frame,
        techniques: Techniques,
    ) -> Result<Self, Unsupported> {
        let board = Board::new(level, &frame)?;
        let shape = Shape::square(frame.stride, frame.squares() as u32 / frame.stride)
            .ok_or(Unsupported::TooLarge)?;
        let floor =
            Floor::new(shape, |cell| board.grid.squares().contains(Square::new(cell.index())));
        let (level, tables) = (level.clone(), Default::default());
        Ok(Self {
            level,
            frame,
            board,
            floor,
            techniques,
            cache_bytes: Self::DEFAULT_MEMORY,
            tables,
        })
    }

    /// Lets its caches take `bytes`, and starts afresh.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { cache_bytes: bytes, tables: Default::default(), ..self }
    }

    /// Switches `technique` off in every part that asks this, and starts afresh.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        Self { techniques: self.techniques.without(technique), tables: Default::default(), ..self }
    }

    /// Whether `technique` is on.
    pub fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// About the most bytes that the tables whose size the level fixes take, besides the caches.
    pub fn table_bytes(&self) -> usize {
        Bitboard::<W>::SQUARES * (20 * self.board.goals.len() + 6 * size_of::<Bitboard<W>>() + 1024)
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The robot's floor.
    pub fn floor(&self) -> &BitFloor<W> {
        &self.board.grid
    }

    /// The targets on it.
    pub fn targets(&self) -> Bitboard<W> {
        self.board.goals
    }

    /// The squares from which a lone box may get to where `mode` must take it.
    pub fn live_squares(&self, mode: Mode) -> Bitboard<W> {
        self.tables(mode).board.live
    }

    /// The level's start.
    pub fn start(&self) -> Position<W> {
        self.board.flooded(&self.board.start())
    }

    /// The same with the robot on its own square.
    pub fn exact_start(&self) -> ExactPosition<W> {
        self.board.start()
    }

    /// The square of `cell`, if it is on the robot's floor.
    pub fn square(&self, cell: Cell) -> Option<Square> {
        self.frame.square(cell).filter(|&square| self.floor().squares().contains(square))
    }

    /// The cell of `square`, if it is on the robot's floor.
    pub fn cell(&self, square: Square) -> Option<Cell> {
        self.floor().squares().contains(square).then(|| self.frame.cell(square))
    }

    /// The solution that `pushes` from the start stand for, with the shortest walks between them. It has
    /// been replayed; `None` if they do not solve the level.
    pub fn plan(&self, pushes: &[MacroMove]) -> Option<Plan> {
        let steps = self.board.with_walks(&self.board.pushes_of(pushes)?)?;
        self.level.verify(&steps.into()).ok()
    }

    #[inline]
    pub(crate) fn tables(&self, mode: Mode) -> &Directed<W> {
        let (floor, bytes) = (&self.floor, self.cache_bytes / 2);
        let make = || {
            Box::new(Directed::new(self.board.facing(mode), floor.clone(), self.techniques, bytes))
        };
        self.tables[mode as usize].get_or_init(make)
    }
}
