//! The searches that run while the player thinks.

use std::sync::mpsc::Sender;

use crossterm::event::Event;
use puzzlekit::blocks::{Game, Plan};
use puzzlekit::search::{Budget, CancelToken, Outcome, Stats, StopReason};
use puzzlekit::solvers::blocks::{BlockSolver, Unsolvability, last_live_step};

use crate::common::STACK_BYTES;

/// For a search that nobody has asked for.
const WATCHING_NODES: u64 = 100_000;

/// What the game waits for.
pub(super) enum Message {
    Terminal(Event),
    Advice(Advice),
    /// No key can be read any more.
    Hangup,
}

pub(super) struct Advice {
    /// That of the question.
    number: u64,
    finding: Finding,
}

pub(super) enum Finding {
    Lost(Unsolvability),
    Hint(Plan),
    NoHint(StopReason),
    /// As [`last_live_step`] gives it.
    LastLive(Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    IsLost,
    Hint,
    LastLive,
}

/// It works on one question at a time, the latest.
pub(super) struct Adviser {
    budget: Budget,
    sender: Sender<Message>,
    cancel: CancelToken,
    questions: u64,
}

impl Adviser {
    pub(super) fn new(budget: Budget, sender: Sender<Message>) -> Self {
        Self { budget, sender, cancel: CancelToken::new(), questions: 0 }
    }

    pub(super) fn forget(&mut self) {
        std::mem::take(&mut self.cancel).cancel();
        self.questions += 1;
    }

    pub(super) fn ask(&mut self, question: Question, game: &Game) {
        self.forget();
        let (game, budget) = (game.clone(), self.budget.clone().with_cancel(self.cancel.clone()));
        let (sender, number) = (self.sender.clone(), self.questions);
        let answer = move || {
            find(question, &game, &budget)
                .map(|finding| sender.send(Message::Advice(Advice { number, finding })).is_ok())
        };
        // Without a thread there is no advice, but the game goes on.
        let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(answer);
    }

    /// What `advice` says, if it is about the latest question.
    pub(super) fn accept(&self, advice: Advice) -> Option<Finding> {
        (advice.number == self.questions).then_some(advice.finding)
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.forget();
    }
}

fn find(question: Question, game: &Game, budget: &Budget) -> Option<Finding> {
    let (solver, short) = (BlockSolver::from_game(game), budget.start().phase(WATCHING_NODES));
    let lost =
        |proof| Finding::Lost(Unsolvability::explain(&game.to_level(), proof, short.budget()));
    match question {
        Question::IsLost => {
            (solver.is_solvable(short.budget()) == Ok(false)).then(|| lost(Stats::default()))
        }
        Question::LastLive => Some(Finding::LastLive(last_live_step(game, short.budget()))),
        Question::Hint => {
            let report = solver.solve(budget);
            Some(match report.outcome {
                Outcome::Solved(solution) => Finding::Hint(Plan::from(solution).first_leg()),
                Outcome::Unsolvable => lost(report.stats),
                Outcome::Stopped(stopped) => Finding::NoHint(stopped.reason),
            })
        }
    }
}
