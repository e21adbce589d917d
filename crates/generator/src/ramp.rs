//! Packs whose difficulty rises evenly.

use std::num::NonZeroU64;

use puzzlekit_search::Budget;

use crate::{Figure, GenerateError, Generator};

// These shape the seeded output, and can never change.

/// The boards that show how far settings reach, and their seed.
const PROBES: (u64, &str) = (3, "ramp");
/// The steps that are allowed for each box that has to move, at the foot of a ramp of moves.
const MOVES_PER_BOX: u32 = 4;

impl Generator {
    /// A generator whose boards 1 to `count` rise evenly from the minimum of the settings to their maximum, each with
    /// exactly its figure. Without a maximum, that is three quarters of the least that three boards reach, each within `budget`.
    ///
    /// ```
    /// use puzzlekit_generator::Settings;
    /// use puzzlekit_search::Budget;
    ///
    /// let (settings, budget) = (Settings::new("6".parse()?, 2).with_min_pushes(4).with_max_pushes(12), Budget::unlimited());
    /// let ramp = settings.build()?.ramp(3.try_into()?, &budget)?;
    /// let pushes = [1, 2, 3].map(|index| ramp.generate("class", index, &budget).map(|board| board.pushes()));
    /// assert_eq!(pushes, [Ok(4), Ok(8), Ok(12)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// One of those three boards could not be made.
    pub fn ramp(self, count: NonZeroU64, budget: &Budget) -> Result<Self, GenerateError> {
        let (settings, (least, mut most)) = (self.settings, self.settings.bounds().into_inner());
        if most == u32::MAX {
            for index in 1..=PROBES.0 {
                most =
                    most.min(self.generate(PROBES.1, index, budget)?.lower_bound() as u32 * 3 / 4);
            }
        }
        let least = match settings.figure {
            Figure::Moves if least == 1 && settings.targets_empty => {
                (MOVES_PER_BOX * settings.boxes).min(most)
            }
            _ => least,
        }
        .max(self.least_possible());
        Ok(Self {
            settings: settings.with_bounds(least..=most.max(least)),
            ramp: Some(count),
            ..self
        })
    }
}
