//! How far an answer gets.

use crate::{Action, Game, Level, Plan, ReplayError, RuleSet, Step};

/// One step of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// In our notation.
    Written(Step),
    Action(Action),
}

/// What an illegal step does to an attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// It ends it.
    #[default]
    Strict,
    /// Nothing.
    Lenient,
}

/// An answer that has been played as far as it goes. An [`AnswerReader`](crate::AnswerReader) makes it, and has an example.
#[derive(Clone, Debug)]
pub struct Attempt {
    end: Game,
    played: Vec<Step>,
    first_illegal: Option<ReplayError>,
    solved_at: Option<usize>,
    strictness: Strictness,
}

impl Attempt {
    pub(crate) fn play(
        level: &Level,
        intents: impl Iterator<Item = Intent>,
        strictness: Strictness,
    ) -> Self {
        let (mut end, mut played, mut first_illegal) = (Game::new(level), Vec::new(), None);
        let only_pushes =
            level.rules().mobility().is_some_and(|mobility| mobility.pull_limit().is_none());
        let mut solved_at = end.is_solved().then_some(0);
        for (index, intent) in intents.enumerate() {
            let (written, step) = match intent {
                Intent::Written(step) => (step, end.meaning(step)),
                // Without pulls there is no choice, and no need to try each step.
                Intent::Action(Action::Go(way)) if only_pushes => {
                    (Step::Walk(way), end.walk_or_push(way))
                }
                Intent::Action(Action::Go(way)) => (Step::Walk(way), end.step_towards(way, 0)),
                Intent::Action(Action::Walk(way)) => (Step::Walk(way), Step::Walk(way)),
                Intent::Action(Action::Pull(way, boxes)) => {
                    (Step::Pull(way, boxes), end.step_towards(way, boxes))
                }
                Intent::Action(Action::Wait) => continue,
            };
            match end.advance(step) {
                Ok(_) => played.push(step),
                Err(reason) => {
                    first_illegal.get_or_insert_with(|| end.refusal(index, written, reason));
                    if strictness == Strictness::Strict {
                        break;
                    }
                }
            }
            solved_at = solved_at.or(end.is_solved().then_some(index + 1));
        }
        Self { end, played, first_illegal, solved_at, strictness }
    }

    /// The level that was attempted.
    pub fn level(&self) -> &Level {
        self.end.level()
    }

    /// The steps that were legal, and so were played.
    pub fn legal_steps(&self) -> &[Step] {
        &self.played
    }

    /// The first step that was not: a [`ReplayError::IllegalStep`].
    pub fn first_illegal(&self) -> Option<&ReplayError> {
        self.first_illegal.as_ref()
    }

    /// After how many steps of the answer, legal or not, the level was first solved. An environment would have stopped there.
    pub fn solved_at(&self) -> Option<usize> {
        self.solved_at
    }

    /// Whether the position at the end is solved.
    pub fn ends_solved(&self) -> bool {
        self.end.is_solved()
    }

    /// The boxes on targets at the end.
    pub fn boxes_on_targets(&self) -> usize {
        self.level().targets().len() - self.end.empty_targets()
    }

    /// The position at the end, as a level of its own.
    pub fn end(&self) -> Level {
        self.end.to_level()
    }

    /// The legal steps, if the answer counts as a solution.
    ///
    /// # Errors
    /// The illegal step that ended a strict reading, or else what is left to do.
    pub fn solution(&self) -> Result<Plan, ReplayError> {
        match (&self.first_illegal, self.strictness) {
            (Some(illegal), Strictness::Strict) => Err(illegal.clone()),
            _ => self.end.check_solved().map(|()| self.played.clone().into()),
        }
    }
}
