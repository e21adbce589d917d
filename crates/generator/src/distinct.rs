//! Telling new levels from those seen before.

use std::collections::BTreeSet;

use puzzlekit_blocks::{CanonicalForm, Level};

/// The levels seen so far. Two are the same if they have the same [`CanonicalForm`].
///
/// The levels may come from anywhere, so a new set can be kept apart from those of a file.
///
/// ```
/// use puzzlekit_generator::Distinct;
///
/// let mut seen = Distinct::new();
/// assert!(seen.insert(&"######\n#@ $.#\n######".parse()?));
/// assert!(!seen.insert(&"######\n#.$@ #\n######".parse()?));
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Distinct {
    seen: BTreeSet<CanonicalForm>,
}

impl Distinct {
    /// No levels yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a level like this one has been added.
    pub fn contains(&self, level: &Level) -> bool {
        self.seen.contains(&CanonicalForm::of(level))
    }

    /// Adds `level`, and says whether it is new.
    pub fn insert(&mut self, level: &Level) -> bool {
        self.seen.insert(CanonicalForm::of(level))
    }
}
