//! What kind of board is wanted.

use std::fmt;
use std::ops::RangeInclusive;

use puzzlekit_blocks::{Plan, Rules};

use crate::FloorSize;

/// The longest side and the most boxes for which breadth-first search gets deep enough by itself.
const SMALL: (u32, u32) = (10, 6);

/// The count whose optimum is proved of a board, and by which it is made hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// Steps that push or pull.
    Pushes,
    /// All steps, which is what the step limit of an agent counts.
    Moves,
}

impl Figure {
    /// The count in `plan`.
    pub fn of(self, plan: &Plan) -> usize {
        match self {
            Self::Pushes => plan.pushes(),
            Self::Moves => plan.moves(),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
        })
    }
}

/// What the rooms look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// A floor that reaches all four sides, with some walls in it and no dead end.
    Open,
    /// About 30 cells that a random walk has cleared, as in DeepMind's Boxoban. Neither a box nor the robot starts on a target.
    Boxoban,
}

/// What kind of board is wanted. [`build`](Self::build) checks it.
///
/// ```
/// use puzzlekit_blocks::Rules;
/// use puzzlekit_generator::Settings;
/// use puzzlekit_search::Budget;
///
/// let settings = Settings::new("6x5".parse()?, 2).with_rules(Rules::PUKOBAN);
/// let generator = settings.with_min_pushes(6).with_max_pushes(8).with_targets_empty().build()?;
/// let board = generator.generate("homework", 1, &Budget::unlimited())?;
/// assert!((6..=8).contains(&board.pushes()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Settings {
    pub(crate) size: FloorSize,
    pub(crate) boxes: u32,
    pub(crate) rules: Rules,
    pub(crate) effort: u32,
    pub(crate) min_pushes: u32,
    pub(crate) max_pushes: u32,
    pub(crate) min_moves: u32,
    pub(crate) max_moves: u32,
    pub(crate) figure: Figure,
    pub(crate) style: Style,
    pub(crate) targets_empty: bool,
    pub(crate) unique: bool,
}

impl Settings {
    /// The numbers of boxes that a board can have.
    pub const BOXES: RangeInclusive<u32> = 1..=10;
    /// The efforts that can be asked for.
    pub const EFFORTS: RangeInclusive<u32> = 0..=1000;

    /// Sokoban boards with `boxes` boxes, at effort 1.
    pub fn new(size: FloorSize, boxes: u32) -> Self {
        Self {
            size,
            boxes,
            rules: Rules::SOKOBAN,
            effort: 1,
            min_pushes: 1,
            max_pushes: u32::MAX,
            min_moves: 1,
            max_moves: u32::MAX,
            figure: Figure::Pushes,
            style: Style::Open,
            targets_empty: false,
            unique: false,
        }
    }

    /// Boards in the style of [Boxoban](Style::Boxoban), whose own have four `boxes`.
    ///
    /// ```
    /// use puzzlekit_generator::Settings;
    /// use puzzlekit_search::Budget;
    ///
    /// let board = Settings::boxoban(4).with_max_moves(40).build()?.generate("train", 1, &Budget::unlimited())?;
    /// assert!(board.moves() <= 40 && board.to_boxoban().starts_with("; 0\n##########\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn boxoban(boxes: u32) -> Self {
        Self { style: Style::Boxoban, ..Self::new(FloorSize::BOXOBAN, boxes).with_targets_empty() }
    }

    /// Boards for other rules.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// How long to improve a room by moving its walls and targets. The time grows in proportion.
    /// At 0, the best of a few random rooms is taken as it is.
    pub fn with_effort(self, effort: u32) -> Self {
        Self { effort, ..self }
    }

    /// Only boards that need at least this many pushes.
    pub fn with_min_pushes(self, pushes: u32) -> Self {
        Self { min_pushes: pushes.max(1), ..self }
    }

    /// Only boards that need at most this many pushes.
    pub fn with_max_pushes(self, pushes: u32) -> Self {
        Self { max_pushes: pushes, ..self }
    }

    /// Proves this figure, instead of pushes.
    pub fn with_figure(self, figure: Figure) -> Self {
        Self { figure, ..self }
    }

    /// Only boards that need at least this many moves. The figure that is proved is then moves.
    pub fn with_min_moves(self, moves: u32) -> Self {
        Self { min_moves: moves.max(1), ..self.with_figure(Figure::Moves) }
    }

    /// Only boards that need at most this many moves. The figure that is proved is then moves.
    pub fn with_max_moves(self, moves: u32) -> Self {
        Self { max_moves: moves, ..self.with_figure(Figure::Moves) }
    }

    /// Only boards on which a single sequence of pushes has the fewest.
    pub fn with_unique_solution(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Only boards on which no box starts on a target.
    pub fn with_targets_empty(self) -> Self {
        Self { targets_empty: true, ..self }
    }

    /// The floor inside the outer wall.
    pub fn size(self) -> FloorSize {
        self.size
    }

    /// The number of boxes.
    pub fn boxes(self) -> u32 {
        self.boxes
    }

    /// The rules.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// The [effort](Self::with_effort).
    pub fn effort(self) -> u32 {
        self.effort
    }

    /// The pushes that a board may need.
    pub fn pushes(self) -> RangeInclusive<u32> {
        self.min_pushes..=self.max_pushes
    }

    /// Whether no box may start on a target.
    pub fn has_targets_empty(self) -> bool {
        self.targets_empty
    }

    /// The figure that is proved.
    pub fn figure(self) -> Figure {
        self.figure
    }

    /// The values that this figure may have.
    pub fn bounds(self) -> RangeInclusive<u32> {
        match self.figure {
            Figure::Pushes => self.pushes(),
            Figure::Moves => self.min_moves..=self.max_moves,
        }
    }

    /// The style of the rooms.
    pub fn style(self) -> Style {
        self.style
    }

    pub(crate) fn with_bounds(self, bounds: RangeInclusive<u32>) -> Self {
        let (least, most) = bounds.into_inner();
        match self.figure {
            Figure::Pushes => self.with_min_pushes(least).with_max_pushes(most),
            Figure::Moves => self.with_min_moves(least).with_max_moves(most),
        }
    }

    pub(crate) fn is_small(self) -> bool {
        self.size.width().max(self.size.height()) <= SMALL.0 && self.boxes <= SMALL.1
    }

    /// The most boxes that the searches take a row to have. It shapes the seeded output.
    pub(crate) fn longest_row(self) -> u32 {
        self.boxes.max(SMALL.1)
    }
}
