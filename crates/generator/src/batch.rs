//! So many boards of one seed, and when to give up on them.

use std::fmt;

use puzzlekit_blocks::Level;
use puzzlekit_search::Budget;

use crate::{Distinct, GenerateError, Generated, Generator};

/// After so many boards in a row that could not be made, the others are not tried. More would find
/// the boards of rarer settings, and take longer to refuse those that have none.
const MOST_FAILURES: u64 = 10;
/// After so many repeats in a row, there are taken to be no more boards. More would find the last few,
/// and take longer to end.
const MOST_REPEATS: u64 = 1000;

/// The boards that are tried in place of a repeat in a ramp.
const MOST_REDRAWS: u64 = 100;

/// Keeps count of a run of boards, numbered from 1.
///
/// [`generate`](Self::generate) makes them on one thread. To use several, make the boards that it
/// [`wants`](Self::wants) anywhere, and [show](Self::keep) them to it in the order of their numbers.
///
/// ```
/// use puzzlekit_generator::{Batch, Distinct, Settings};
/// use puzzlekit_search::Budget;
///
/// let generator = Settings::new("4".parse()?, 1).build()?;
/// let mut batch = Batch::new(20).with_distinct(Distinct::new());
/// let boards: Result<Vec<_>, _> = batch.generate(&generator, "1", &Budget::unlimited()).collect();
/// assert_eq!((boards?.len(), batch.gave_up()), (20, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    count: u64,
    seen: Option<Distinct>,
    failures_in_a_row: u64,
    repeats_in_a_row: u64,
    owed: u64,
}

/// Why a [`Batch`] wants no more boards, though it is not complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GaveUp {
    /// Ten boards in a row could not be made.
    Failures,
    /// A thousand boards in a row were repeats.
    Repeats,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Failures => "too many failures in a row",
            Self::Repeats => "too many repeats in a row",
        })
    }
}

impl Batch {
    /// The boards numbered 1 to `count`.
    pub fn new(count: u64) -> Self {
        Self { count, seen: None, failures_in_a_row: 0, repeats_in_a_row: 0, owed: 0 }
    }

    /// Drops each board that is like an earlier one, or like one of `seen`. Boards with numbers
    /// beyond the count make up for those.
    pub fn with_distinct(self, seen: Distinct) -> Self {
        Self { seen: Some(seen), ..self }
    }

    /// Makes the boards one after the other, each within `budget`.
    pub fn generate(
        &mut self,
        generator: &Generator,
        seed: &str,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Generated, GenerateError>> {
        let mut indices = 1..=self.last_index();
        std::iter::from_fn(move || {
            loop {
                let index = indices.next().filter(|&index| self.wants(index))?;
                let made = generator.generate(seed, index, budget);
                let kept = made.and_then(|board| self.keep(board, generator, seed, budget));
                if let Some(made) = kept.inspect_err(|_| self.count_failure()).transpose() {
                    return Some(made);
                }
            }
        })
    }

    /// The highest number that can be wanted.
    pub fn last_index(&self) -> u64 {
        if self.seen.is_some() { self.count.saturating_mul(MOST_REPEATS) } else { self.count }
    }

    /// Whether the board with this number is wanted, after those that were shown so far.
    pub fn wants(&self, index: u64) -> bool {
        self.gave_up().is_none() && (index <= self.count || self.owed > 0)
    }

    /// Counts the next `board` of `generator` and `seed`, and gives it back unless it is a repeat. A ramp must keep its
    /// order, so there a repeat is replaced by another board with its number.
    ///
    /// # Errors
    /// No such board could be made. [Count](Self::count_failure) that as any other failure.
    pub fn keep(
        &mut self,
        mut board: Generated,
        generator: &Generator,
        seed: &str,
        budget: &Budget,
    ) -> Result<Option<Generated>, GenerateError> {
        if generator.ramp.is_none() {
            return Ok(self.accept(board.index(), board.level()).then_some(board));
        }
        for redraws in 1..=MOST_REDRAWS {
            if self.is_new(board.level()) {
                self.failures_in_a_row = 0;
                return Ok(Some(board));
            }
            board = generator.redraw(seed, board.index(), redraws, budget)?;
        }
        Err(GenerateError::OnlyRepeats)
    }

    fn is_new(&mut self, level: &Level) -> bool {
        self.seen.as_mut().is_none_or(|seen| seen.insert(level))
    }

    /// Whether `level` would be dropped.
    pub fn is_repeat(&self, level: &Level) -> bool {
        self.seen.as_ref().is_some_and(|seen| seen.contains(level))
    }

    /// As [`keep`](Self::keep), for a board of which only the number and the `level` are at hand: one from another process, or
    /// from a file. Tells whether it is kept. A [repeat](Self::is_repeat) in a ramp must go to `keep` instead.
    pub fn accept(&mut self, index: u64, level: &Level) -> bool {
        let is_new = self.is_new(level);
        if is_new {
            (self.failures_in_a_row, self.repeats_in_a_row) = (0, 0);
            self.owed = self.owed.saturating_sub((index > self.count).into());
        } else {
            self.count_repeat(index);
        }
        is_new
    }

    /// Counts the board with this number as one that was dropped.
    pub fn count_repeat(&mut self, index: u64) {
        self.repeats_in_a_row += 1;
        self.owed += u64::from(index <= self.count);
    }

    /// Counts a board that could not be made.
    pub fn count_failure(&mut self) {
        self.failures_in_a_row += 1;
    }

    /// The repeats that no later board has made up for.
    pub fn owed(&self) -> u64 {
        self.owed
    }

    /// Why no more boards are wanted, if too many in a row were of no use.
    pub fn gave_up(&self) -> Option<GaveUp> {
        let failures = (self.failures_in_a_row >= MOST_FAILURES).then_some(GaveUp::Failures);
        failures.or((self.repeats_in_a_row >= MOST_REPEATS).then_some(GaveUp::Repeats))
    }
}
