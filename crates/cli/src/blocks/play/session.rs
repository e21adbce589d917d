//! The levels that are being played, and what is known of the position on the screen.

use std::collections::HashSet;

use puzzlekit::blocks::{Game, History, Level, Limit, Step};
use puzzlekit::solvers::blocks::Unsolvability;

use super::adviser::{Advice, Adviser, Finding, Question};
use super::keys::Action;

/// A level of the file. It keeps its game while others are played.
pub(super) struct Board {
    /// From 1.
    pub(super) index: usize,
    pub(super) title: Option<String>,
    history: History,
}

impl Board {
    pub(super) fn new(index: usize, title: Option<&str>, level: Level) -> Self {
        Self { index, title: title.map(str::to_owned), history: History::new(Game::new(&level)) }
    }
}

pub(super) struct Session {
    boards: Vec<Board>,
    current: usize,
    solved: HashSet<usize>,
    /// The most boxes that a plain arrow pulls.
    pub(super) pulling: Option<Limit>,
    /// The steps of a hint that are still to be made.
    pub(super) hint: Vec<Step>,
    pub(super) lost: Option<Unsolvability>,
    /// The answer to the last key.
    pub(super) remark: String,
}

impl Session {
    /// There must be a board.
    pub(super) fn new(boards: Vec<Board>) -> Self {
        Self {
            boards,
            current: 0,
            solved: HashSet::new(),
            pulling: None,
            hint: Vec::new(),
            lost: None,
            remark: String::new(),
        }
    }

    pub(super) fn board(&self) -> &Board {
        &self.boards[self.current]
    }

    pub(super) fn game(&self) -> &Game {
        self.board().history.game()
    }

    pub(super) fn solved_count(&self) -> usize {
        self.solved.len()
    }

    /// Starts afresh with the position as it is.
    pub(super) fn open(&mut self, adviser: &mut Adviser) {
        (self.hint, self.lost) = (Vec::new(), None);
        adviser.ask(Question::IsLost, self.game());
    }

    pub(super) fn act(&mut self, action: Action, adviser: &mut Adviser) {
        let (last, history) = (self.boards.len() - 1, &mut self.boards[self.current].history);
        let is_solved = history.game().is_solved();
        let (has_changed, remark) = match action {
            Action::Go(_) | Action::Pull(_) | Action::Hint if is_solved => (false, ""),
            Action::Go(way) | Action::Pull(way) => {
                let pulling =
                    if action == Action::Go(way) { self.pulling } else { Some(Limit::UNLIMITED) };
                return match history.go(way, pulling) {
                    Ok(step) => self.follow(step, adviser),
                    Err(illegal) => self.remark = format!("Not allowed: {illegal}."),
                };
            }
            Action::TogglePulling | Action::SetPulling(_) => {
                self.pulling = if let Action::SetPulling(boxes) = action {
                    Limit::new(boxes)
                } else {
                    self.pulling.xor(Some(Limit::UNLIMITED))
                };
                (false, "")
            }
            Action::Undo if history.undo() => (true, ""),
            Action::Undo => (false, "There is nothing to undo."),
            Action::Redo if history.redo() => (true, ""),
            Action::Redo => (false, "There is nothing to redo."),
            Action::Restart => {
                history.go_back_to(0);
                (true, "Restarted; u undoes that.")
            }
            Action::GoBack if self.lost.is_none() => (false, "No deadlock has been found."),
            Action::Hint | Action::GoBack => {
                adviser.ask(
                    if action == Action::Hint { Question::Hint } else { Question::LastLive },
                    self.game(),
                );
                (false, "Searching; go on playing to stop it.")
            }
            Action::NextLevel if self.current == last => (false, "This is the last level."),
            Action::PreviousLevel if self.current == 0 => (false, "This is the first level."),
            Action::NextLevel | Action::PreviousLevel => {
                self.current =
                    if action == Action::NextLevel { self.current + 1 } else { self.current - 1 };
                (true, "")
            }
        };
        self.remark = remark.to_owned();
        if has_changed {
            self.open(adviser);
        }
    }

    /// After `step`. A hint stays for as long as it is followed, and no step mends a lost game.
    fn follow(&mut self, step: Step, adviser: &mut Adviser) {
        let followed = if self.hint.first() == Some(&step) { 1 } else { self.hint.len() };
        self.hint.drain(..followed);
        self.remark.clear();
        if self.game().is_solved() {
            self.solved.insert(self.current);
        }
        if self.lost.is_none() || step.moves_boxes() {
            adviser.ask(Question::IsLost, self.game())
        } else {
            adviser.forget()
        }
    }

    pub(super) fn heed(&mut self, advice: Advice, adviser: &mut Adviser) {
        let Some(finding) = adviser.accept(advice) else { return };
        self.remark.clear();
        match finding {
            Finding::Lost(reason) => self.lost = Some(reason),
            Finding::Hint(leg) => self.hint = leg.into_steps(),
            Finding::NoHint(limit) => self.remark = format!("No hint: {limit}."),
            Finding::LastLive(None) => self.remark = "This level has no solution.".to_owned(),
            Finding::LastLive(Some(steps)) => {
                self.boards[self.current].history.go_back_to(steps);
                self.open(adviser);
            }
        }
    }
}
