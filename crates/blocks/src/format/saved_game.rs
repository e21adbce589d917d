//! A solution or an unfinished game that a file holds.

use super::line::Line;
use super::notes;
use crate::expansion::Expansion;
use crate::{Level, Place, Plan, PlanError, PlanErrorKind, ReplayError};

/// The steps on one line of a solution that is written here.
const STEPS_PER_LINE: usize = 70;

/// A list of moves that a file holds for a level, as it was written.
///
/// ```
/// use puzzlekit_blocks::Entry;
///
/// let entry: Entry = "######\n#@$ .#\n######\n\nSolution (mine)\n2r".parse()?;
/// let game = &entry.saved_games()[0];
/// assert_eq!(game.title(), Some("Solution (mine)"));
/// assert_eq!(game.verify(&entry.level()?)?.pushes(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SavedGame {
    pub(super) title: Option<String>,
    pub(super) moves: Vec<Line>,
    pub(super) notes: Vec<Line>,
    pub(super) expansion: Expansion,
}

impl SavedGame {
    /// `plan` as a solution without a title.
    pub fn new(plan: &Plan) -> Self {
        let lines = plan.steps().chunks(STEPS_PER_LINE).map(|steps| Plan::from(steps.to_vec()));
        let moves = lines.map(|part| Line::made(&part.to_string())).collect();
        Self::of_lines(None, moves)
    }

    pub(super) fn of_lines(title: Option<String>, moves: Vec<Line>) -> Self {
        Self { title, moves, notes: Vec::new(), expansion: Expansion::Allowed }
    }

    /// Adds free text or `Key: value` lines to the notes.
    #[must_use]
    pub fn with_note(mut self, text: &str) -> Self {
        notes::append(&mut self.notes, text);
        self
    }

    /// The line before the moves, or else the value of a `Title:` line after them.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref().or_else(|| notes::value(&self.notes, "Title"))
    }

    /// The lines after the moves.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(|line| line.text.as_str())
    }

    /// The moves as they were written, without the line breaks.
    pub fn text(&self) -> String {
        self.moves.iter().map(|line| line.text.as_str()).collect()
    }

    /// Whether this is offered as a solution. A reverse-mode game is not, nor one whose title
    /// calls it a saved game or a snapshot.
    pub fn is_solution(&self) -> bool {
        let title = self.title().unwrap_or_default().to_lowercase();
        let is_unfinished = title.contains("save") || title.contains("snapshot");
        let is_reversed = self.moves.first().is_some_and(|line| line.text.starts_with('['));
        !is_reversed && (!is_unfinished || title.contains("solution"))
    }

    /// The steps.
    ///
    /// # Errors
    /// What is wrong with the notation, with the line and column in the file.
    pub fn plan(&self) -> Result<Plan, PlanError> {
        match (self.expansion, self.moves.first()) {
            (Expansion::Refused, Some(line)) => {
                Err(PlanError { place: line.place, kind: PlanErrorKind::FileTooLarge })
            }
            _ => Plan::read(self.lines()),
        }
    }

    /// The steps, if they solve `level`, spelt as by [`Level::verify`].
    ///
    /// # Errors
    /// They cannot be read, or are no solution.
    pub fn verify(&self, level: &Level) -> Result<Plan, SavedGameError> {
        Ok(level.verify(&self.plan()?)?)
    }

    /// The length of its moves as they were written.
    pub(super) fn bytes(&self) -> usize {
        self.lines().map(|(_, text)| text.len()).sum()
    }

    /// The most steps that reading it gives.
    pub(super) fn most_steps(&self) -> usize {
        let has_counts =
            self.lines().any(|(_, text)| text.bytes().any(|byte| byte.is_ascii_digit()));
        if has_counts { Plan::measure(self.lines()).unwrap_or(0) } else { self.bytes() }
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = (Place, &str)> {
        self.moves.iter().map(|line| (line.place, line.text.as_str()))
    }
}

/// Why a [`SavedGame`] is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SavedGameError {
    /// Its notation is faulty.
    #[error("the solution cannot be read: {0}")]
    Unreadable(PlanError),
    /// Its steps do not solve the level.
    #[error(transparent)]
    Wrong(#[from] ReplayError),
}

impl From<PlanError> for SavedGameError {
    fn from(error: PlanError) -> Self {
        Self::Unreadable(error)
    }
}
