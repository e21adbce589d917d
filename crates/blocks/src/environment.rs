//! A level for reinforcement learning.

use crate::{Action, BeyondCodes, Code, Game, Level, RuleSet, Step};

/// A level that an agent plays by [`Action`]s, and sees as [`Code`]s. It keeps no history.
///
/// ```
/// use puzzlekit_blocks::{Action, Code, Environment};
///
/// let mut environment = Environment::new(&"#####\n#@$.#\n#####".parse()?)?;
/// environment.act(Action::from_number(4));
/// assert_eq!((environment.codes()[8], environment.empty_targets()), (Code::BoxOnTarget, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Environment {
    game: Game,
    codes: Vec<Code>,
    only_pushes: bool,
}

impl Environment {
    /// At the start of `level`, under its rules.
    ///
    /// # Errors
    /// It has layers, thin walls, an exit or handles.
    pub fn new(level: &Level) -> Result<Self, BeyondCodes> {
        let only_pushes =
            level.rules().mobility().is_some_and(|mobility| mobility.pull_limit().is_none());
        Ok(Self { codes: level.codes()?, game: Game::new(level), only_pushes })
    }

    /// Plays `action`, and gives the step that it came to, if any.
    pub fn act(&mut self, action: Action) -> Option<Step> {
        let step = match action {
            Action::Go(way) if self.only_pushes => self.game.walk_or_push(way),
            Action::Walk(way) if self.only_pushes => Step::Walk(way),
            _ => action.step_among(self.game.legal_steps())?,
        };
        let (robot, effect) = (self.game.robot(), self.game.advance(step).ok()?);
        let mut put = |cell: puzzlekit_grid::Cell, code: Code| {
            self.codes[cell.index()] = code.on(self.game.level(), cell)
        };
        put(robot, Code::Floor);
        effect.boxes().iter().for_each(|&(from, _)| put(from, Code::Floor));
        effect.boxes().iter().for_each(|&(_, to)| put(to, Code::Box));
        put(effect.robot(), Code::Robot);
        Some(step)
    }

    /// What is on each cell now, row by row.
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// The targets without a box. At zero the level is solved.
    pub fn empty_targets(&self) -> usize {
        self.game.empty_targets()
    }

    /// The level, as it started.
    pub fn level(&self) -> &Level {
        self.game.level()
    }

    /// The present position, as a level of its own.
    pub fn position(&self) -> Level {
        self.game.to_level()
    }
}
