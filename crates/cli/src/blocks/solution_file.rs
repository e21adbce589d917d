//! The output of `solve` and `improve`: the levels, with each solution as it comes.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use puzzlekit::blocks::{Collection, Format, Level, Loss, Metric, ReadOptions, Step};
use puzzlekit::search::Solution;

use super::level_file::{LevelFile, Saved};
use crate::common::{Context, Failure};
use crate::output::Growing;

/// A solution on its way to the file.
pub(super) struct Solved {
    /// From 1.
    pub(super) index: usize,
    pub(super) level: Level,
    pub(super) solution: Solution<Step>,
}

/// Which solutions are added to those that a level has.
#[derive(Clone, Copy, Debug)]
pub(super) enum Keep {
    Better(Metric),
    /// Each that is new: a player's own is worth keeping, however long.
    All,
}

pub(super) struct SolutionFile<'a> {
    file: &'a LevelFile<'a>,
    options: ReadOptions,
    keep: Keep,
    /// Apart from the rest, so that no search waits for a save.
    pending: Mutex<Vec<Solved>>,
    merged: Mutex<Merged>,
}

/// All that has been found, or seen in the file. It outlasts a failed save and a deleted file.
struct Merged {
    collection: Collection,
    /// Hashes of the texts that add nothing to it, and need not be parsed.
    known_texts: HashSet<u64>,
    losses: Vec<Loss>,
}

impl<'a> SolutionFile<'a> {
    pub(super) fn new(
        file: &'a LevelFile<'a>,
        collection: Collection,
        options: ReadOptions,
        keep: Keep,
    ) -> Self {
        let merged = Merged { collection, known_texts: HashSet::new(), losses: Vec::new() };
        Self { file, options, keep, pending: Mutex::default(), merged: Mutex::new(merged) }
    }

    pub(super) fn add(&self, solved: Solved) {
        lock(&self.pending).push(solved);
    }

    /// Says, in one line, what other programs will not find in the file.
    pub(super) fn warn_of_losses(&self, context: &Context) {
        if let [first, others @ ..] = &lock(&self.merged).losses[..] {
            let more = if others.is_empty() { "" } else { " and others" };
            context.note(format_args!("warning: level {}{more}: {first}", first.index() + 1));
        }
    }
}

impl Growing for SolutionFile<'_> {
    const PERIOD: Duration = Duration::from_secs(1);

    fn has_grown(&self) -> bool {
        !lock(&self.pending).is_empty()
    }

    fn merge_into(&self, saved: &[u8]) -> Result<Vec<u8>, Failure> {
        let pending = std::mem::take(&mut *lock(&self.pending));
        let Merged { collection, known_texts, losses } = &mut *lock(&self.merged);
        for Solved { index, level, solution } in pending {
            let entry = &mut collection.entries_mut()[index - 1];
            match self.keep {
                Keep::Better(metric) => entry.save_if_better(&level, metric, &solution),
                Keep::All => entry.save_solution(&level, Metric::Pushes, &solution),
            };
        }
        let starts_afresh = self.file.overwrite && known_texts.is_empty();
        let mut has_news = true;
        if !starts_afresh && !known_texts.contains(&hash(saved)) {
            match self.file.parse(saved) {
                Saved::Nothing => {}
                Saved::Foreign => return Err(self.file.refusal("it is not a file of levels")),
                Saved::Unreadable(cause) => return Err(self.file.refusal(cause)),
                // Into the file's own levels, so that its titles and notes stay too.
                Saved::Levels(mut old) => {
                    has_news = old
                        .merge_saved_games(collection, self.options)
                        .map_err(|_| self.file.refusal("its levels are not those of the input"))?;
                    *collection = old;
                }
            }
        }
        known_texts.insert(hash(saved));
        if !has_news {
            return Ok(saved.to_vec());
        }
        let written = collection.write(self.file.format.unwrap_or(Format::Sok));
        known_texts.insert(hash(written.text.as_bytes()));
        *losses = written.losses;
        Ok(written.text.into_bytes())
    }
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
