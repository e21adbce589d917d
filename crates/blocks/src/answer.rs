//! Reading the answers of people and of models.

use puzzlekit_grid::Direction;
use puzzlekit_grid::text::{self, Span};

use crate::attempt::{Attempt, Intent, Strictness};
use crate::step::direction_of;
use crate::{Action, Legend, Level, Place, Plan, PlanError, PlanErrorKind, SavedGame};

/// Reads an answer, and plays it as far as it goes.
///
/// ```
/// use puzzlekit_blocks::AnswerReader;
///
/// let level = "######\n#@$ .#\n######".parse()?;
/// let attempt = AnswerReader::new().play(&level, "RuR")?;
/// assert_eq!((attempt.legal_steps().len(), attempt.ends_solved()), (1, false));
///
/// let attempt = AnswerReader::new().lenient().play(&level, "Right, up, →")?;
/// assert_eq!(attempt.solution()?.to_string(), "RR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct AnswerReader {
    strictness: Strictness,
    actions: &'static [Option<Action>],
}

impl AnswerReader {
    /// A reader of the notation of a [`Plan`], which stops at the first illegal step.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also reads words such as `up`, arrows and lists, and lets an illegal step do nothing.
    pub fn lenient(self) -> Self {
        Self { strictness: Strictness::Lenient, ..self }
    }

    /// Where it is lenient, reads numbers as the actions of the environment that has this `legend`.
    pub fn with_actions_of(self, legend: &Legend) -> Self {
        Self { actions: legend.actions(), ..self }
    }

    /// Plays `text` on `level`.
    ///
    /// # Errors
    /// The first part of it that is no step.
    pub fn play(self, level: &Level, text: &str) -> Result<Attempt, PlanError> {
        match text.parse() {
            Err(_) if self.strictness == Strictness::Lenient => self.play_words(level, text),
            plan => Ok(self.play_plan(level, plan?)),
        }
    }

    /// Plays an answer that a file has for `level`.
    ///
    /// # Errors
    /// The first part of `game` that is no step, with its place in the file.
    pub fn play_saved(self, level: &Level, game: &SavedGame) -> Result<Attempt, PlanError> {
        match game.plan() {
            Err(error)
                if self.strictness == Strictness::Lenient
                    && error.kind != PlanErrorKind::FileTooLarge =>
            {
                let (starts, lines): (Vec<Place>, Vec<&str>) = game.lines().unzip();
                self.play_words(level, &lines.join("\n")).map_err(|PlanError { place, kind }| {
                    let start = starts.get(place.line - 1).unwrap_or(&place);
                    PlanError { place: start.after(place.column - 1), kind }
                })
            }
            plan => Ok(self.play_plan(level, plan?)),
        }
    }

    fn play_plan(self, level: &Level, plan: Plan) -> Attempt {
        Attempt::play(level, plan.into_iter().map(Intent::Written), self.strictness)
    }

    fn play_words(self, level: &Level, text: &str) -> Result<Attempt, PlanError> {
        let bare = text::bare_answer(text);
        // In a list or a sentence, a number is no count.
        if let Some(plan) =
            (!bare.contains(|c: char| c.is_ascii_digit())).then(|| bare.parse().ok()).flatten()
        {
            return Ok(self.play_plan(level, plan));
        }
        let mut actions = Vec::new();
        for word in text::lines(&bare).flat_map(|line| line.split(text::is_blank)) {
            self.read_word(word, &mut actions)
                .map_err(|kind| PlanError { place: word.place(), kind })?;
        }
        Ok(Attempt::play(level, actions.into_iter().map(Intent::Action), self.strictness))
    }

    /// One number, or any run of directions.
    fn read_word(self, word: Span<'_>, actions: &mut Vec<Action>) -> Result<(), PlanErrorKind> {
        let (mut rest, shown) = (word.as_str(), || word.as_str().chars().take(20).collect());
        if rest.bytes().all(|byte| byte.is_ascii_digit()) {
            let action = rest.parse().ok().and_then(|number: usize| *self.actions.get(number)?);
            actions.push(action.ok_or_else(|| PlanErrorKind::UnknownAction(shown()))?);
            return Ok(());
        }
        while let Some(first) = rest.chars().next() {
            let letter = || {
                direction_of(first)
                    .filter(|way| !matches!(way, Direction::Above | Direction::Below))
            };
            let found = text::leading_direction(rest).or_else(|| Some((letter()?, 1)));
            let (way, length) = found.ok_or_else(|| PlanErrorKind::UnknownWord(shown()))?;
            actions.push(Action::Go(way));
            rest = &rest[length..];
        }
        Ok(())
    }
}
