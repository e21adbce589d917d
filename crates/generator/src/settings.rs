//! What kind of board is wanted.

use std::ops::RangeInclusive;

use puzzlekit_blocks::Rules;

use crate::moves::Moves;
use crate::quota::Quota;
use crate::{FloorSize, Generator, SettingsError};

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
    pub(crate) targets_empty: bool,
}

impl Settings {
    /// The numbers of boxes that a board can have.
    pub const BOXES: RangeInclusive<u32> = 1..=6;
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
            targets_empty: false,
        }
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

    /// The generator of such boards.
    ///
    /// # Errors
    /// A value is out of range, or it is plain without a search that there is no such board.
    pub fn build(self) -> Result<Generator, SettingsError> {
        let moves = Moves::of(self.rules).ok_or(SettingsError::Rules(self.rules))?;
        let most = (self.size.area() - 2) / 2;
        let to_move = if self.targets_empty { self.boxes } else { 1 };
        let least = self.min_pushes.max(to_move.div_ceil(moves.longest_row()));
        if !Self::BOXES.contains(&self.boxes) {
            Err(SettingsError::Boxes)
        } else if self.boxes > most {
            Err(SettingsError::Crowded { size: self.size, most })
        } else if !Self::EFFORTS.contains(&self.effort) {
            Err(SettingsError::Effort)
        } else if least > self.max_pushes {
            Err(SettingsError::TooFewPushes(least))
        } else if u64::from(least) > self.most_positions() {
            Err(SettingsError::TooManyPushes(self.most_positions()))
        } else {
            Ok(Generator { settings: self, moves })
        }
    }

    /// A shortest solution passes no position twice, and the search of a room has seen them all.
    fn most_positions(self) -> u64 {
        let cells = u64::from(self.size.area());
        let placements = (0..u64::from(self.boxes)).fold(1, |ways, i| ways * (cells - i) / (i + 1));
        let searched = Quota::attempts(&self).map(|quota| quota.room_positions);
        (placements * cells).min(searched.fold(0, u64::max))
    }
}
