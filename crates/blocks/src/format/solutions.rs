//! Keeping solutions in a level file, with what is proved about them.

use std::cell::LazyCell;

use puzzlekit_search::{Rng, Solution};

use super::entry::Entry;
use super::keys::Key;
use super::line::Line;
use super::moves::is_prose;
use super::saved_game::SavedGame;
use crate::{Level, Metric, Plan, Step};

/// A saved game that has been replayed, and solves its level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedSolution {
    /// Its steps.
    pub plan: Plan,
    /// Whether it was saved as proved best for the metric that was asked about, and neither it nor
    /// its level has been edited since.
    pub is_optimal: bool,
}

impl Entry {
    /// The saved games that are offered as solutions, or all of them if none is.
    pub fn solutions(&self) -> impl Iterator<Item = &SavedGame> {
        let has_solution = self.games.iter().any(SavedGame::is_solution);
        self.games.iter().filter(move |game| game.is_solution() || !has_solution)
    }

    /// What stands after `Solution:` if that is several words, as a game for a [lenient](crate::AnswerReader::lenient)
    /// reader. To any other it is a note.
    pub fn answer_in_words(&self) -> Option<SavedGame> {
        self.notes.iter().rev().find_map(|line| {
            let words = Key::Solution.value(line.markup()).filter(|value| is_prose(value))?;
            Some(SavedGame::of_lines(None, vec![Line::new(line.place_of(words), words)]))
        })
    }

    /// The cheapest of the saved games that solve `level`, which was read from this entry.
    pub fn best_solution(&self, level: &Level, metric: Metric) -> Option<SavedSolution> {
        let checksum = LazyCell::new(|| checksum(level));
        let replayed = self.games.iter().filter_map(|game| {
            let plan = game.verify(level).ok()?;
            let is_optimal = game.notes().next().is_some() && {
                let note = proof_note(*checksum, &plan, metric);
                game.notes().any(|line| line == note)
            };
            Some(SavedSolution { plan, is_optimal })
        });
        replayed.min_by_key(|saved| {
            (metric.cost_of(&saved.plan), !saved.is_optimal, saved.plan.moves())
        })
    }

    /// Saves what a solver found for `level`, which was read from this entry, with a note if it is
    /// proved best for `metric`. Tells whether that was new; an empty solution never is.
    ///
    /// ```
    /// use puzzlekit_blocks::{Entry, Metric};
    ///
    /// let mut entry: Entry = "#####\n#@$.#\n#####".parse()?;
    /// let (level, solution) = (entry.level()?, Metric::Moves.optimal_solution("R".parse()?));
    /// assert!(entry.save_solution(&level, Metric::Moves, &solution));
    /// assert!(!entry.save_solution(&level, Metric::Moves, &solution));
    ///
    /// let read: Entry = entry.to_string().parse()?;
    /// assert!(read.best_solution(&level, Metric::Moves).unwrap().is_optimal);
    /// assert!(!read.best_solution(&level, Metric::Pushes).unwrap().is_optimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save_solution(
        &mut self,
        level: &Level,
        metric: Metric,
        solution: &Solution<Step>,
    ) -> bool {
        let plan = Plan::from(solution);
        let mut game = SavedGame::new(&plan);
        if self.rules().is_ok_and(|own| own != level.rules()) {
            game = game.with_note(&format!("Solved under {}", level.rules()));
        }
        if solution.is_optimal() {
            game = game.with_note(&proof_note(checksum(level), &plan, metric));
        }
        let text = game.text();
        let is_same = |old: &SavedGame| {
            old.text() == text && game.notes().all(|note| old.notes().any(|line| line == note))
        };
        let is_new = plan.moves() > 0 && !self.games.iter().any(is_same);
        self.games.extend(is_new.then_some(game));
        is_new
    }
}

/// Saved files hold these, so the text of a level and the generator of the bits must never change.
fn checksum(level: &Level) -> u64 {
    Rng::new(&level.to_string(), 0).next_u64()
}

/// The note is tied to the level and the steps, so that it is not believed once either is edited.
fn proof_note(level_checksum: u64, plan: &Plan, metric: Metric) -> String {
    let checksum = Rng::new(&format!("{plan} {metric}"), level_checksum).next_u64() >> 32;
    format!("Optimal: {metric} ({checksum:08x})")
}
