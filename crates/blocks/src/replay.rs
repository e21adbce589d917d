//! Checking a written solution against the rules.

use puzzlekit_grid::Point;
use puzzlekit_search::{Meter, StopReason};

use crate::polling::{Poll, unlimited};
use crate::{Game, Illegal, Level, Plan, RuleSet, Step};

/// Why a plan is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A step is not allowed.
    #[error("step {} ({step}), with the robot on {robot}, is illegal: {reason}", index + 1)]
    #[non_exhaustive]
    IllegalStep {
        /// Which step, counting from 0. The message counts from 1.
        index: usize,
        /// The step as it was written.
        step: Step,
        /// Where the robot stood.
        robot: Point,
        /// Why the step is not allowed.
        reason: Illegal,
    },
    /// Every step is legal, but this many targets are empty at the end.
    #[error("every step is legal, but the level is not solved: targets without a box: {0}")]
    TargetsEmpty(usize),
    /// Every step is legal, but the robot ends on this cell, which is not the exit.
    #[error(
        "every step is legal, but the level is not solved: the robot ends on {0}, not the exit"
    )]
    NotAtExit(Point),
}

impl ReplayError {
    /// The index of the illegal step, from 0, if that is the fault.
    pub fn illegal_step(&self) -> Option<usize> {
        if let Self::IllegalStep { index, .. } = *self { Some(index) } else { None }
    }
}

impl Level {
    /// Replays `plan` under the level's rules, and returns it with each step spelt as it should
    /// be. [`Game::replay`] says which spellings are corrected.
    ///
    /// # Errors
    /// The first illegal step, or what is left to do at the end.
    pub fn verify(&self, plan: &Plan) -> Result<Plan, ReplayError> {
        self.verify_under(&self.rules(), plan)
    }

    /// As [`verify`](Self::verify), under `rules`.
    ///
    /// # Errors
    /// The first illegal step, or what is left to do at the end.
    pub fn verify_under(&self, rules: &impl RuleSet, plan: &Plan) -> Result<Plan, ReplayError> {
        unlimited(|meter| self.verify_under_within(rules, plan, meter))
    }

    /// What [`verify`](Self::verify) gives, unless `meter` stops it.
    ///
    /// # Errors
    /// The limit that has been reached.
    pub fn verify_within(
        &self,
        plan: &Plan,
        meter: &Meter,
    ) -> Result<Result<Plan, ReplayError>, StopReason> {
        self.verify_under_within(&self.rules(), plan, meter)
    }

    fn verify_under_within(
        &self,
        rules: &impl RuleSet,
        plan: &Plan,
        meter: &Meter,
    ) -> Result<Result<Plan, ReplayError>, StopReason> {
        let (mut game, mut poll) = (Game::with_rules(self, rules), Poll::new(meter));
        let mut steps = Vec::with_capacity(plan.moves());
        for (index, &written) in plan.steps().iter().enumerate() {
            let step = game.meaning(written);
            match game.advance(step) {
                Ok(effect) => poll.spend(1 + effect.boxes().len())?,
                Err(reason) => return Ok(Err(game.refusal(index, written, reason))),
            }
            steps.push(step);
        }
        Ok(game.check_solved().map(|()| steps.into()))
    }
}

impl<R: RuleSet> Game<R> {
    /// Plays `plan` as people write it. Under rules that only push, the board decides between a
    /// walk and a push. Under rules that only pull, a bare capital pulls one box.
    ///
    /// ```
    /// use puzzlekit_blocks::{Game, Level};
    ///
    /// let level: Level = "######\n#$.@ #\n######\nRules: pull-1".parse()?;
    /// let mut game = Game::new(&level);
    /// game.replay(&"lR".parse()?)?;
    /// assert_eq!(game.plan().to_string(), "lR~");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first illegal step. The steps before it stay played.
    pub fn replay(&mut self, plan: &Plan) -> Result<(), ReplayError> {
        for (index, &step) in plan.steps().iter().enumerate() {
            self.play(self.meaning(step)).map_err(|reason| self.refusal(index, step, reason))?;
        }
        Ok(())
    }

    pub(crate) fn check_solved(&self) -> Result<(), ReplayError> {
        match self.empty_targets() {
            0 if self.is_solved() => Ok(()),
            0 => Err(ReplayError::NotAtExit(self.level().shape().point(self.robot()))),
            empty => Err(ReplayError::TargetsEmpty(empty)),
        }
    }

    pub(crate) fn refusal(&self, index: usize, step: Step, reason: Illegal) -> ReplayError {
        ReplayError::IllegalStep {
            index,
            step,
            robot: self.level().shape().point(self.robot()),
            reason,
        }
    }

    pub(crate) fn meaning(&self, step: Step) -> Step {
        let Some(mobility) = self.rules().mobility() else { return step };
        match (step, mobility.push_limit(), mobility.pull_limit()) {
            (Step::Walk(way) | Step::Push(way), Some(_), None) => self.walk_or_push(way),
            (Step::Push(way), None, Some(_)) => Step::Pull(way, 1),
            _ => step,
        }
    }
}
