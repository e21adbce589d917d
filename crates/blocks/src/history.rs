//! A game in which nothing that a player does is beyond undo.

use puzzlekit_grid::Direction;

use crate::{Game, Illegal, Limit, RuleSet, Rules, Step};

/// A [`Game`] with redo, in which going back, even to the start, is one more thing that can be undone.
///
/// ```
/// use puzzlekit_blocks::{Game, History};
/// use puzzlekit_grid::Direction::Right;
///
/// let mut history = History::new(Game::new(&"#######\n#@ $ .#\n#######".parse()?));
/// history.go(Right, None)?;
/// history.go(Right, None)?;
/// history.go_back_to(0);
/// assert!(history.undo());
/// assert_eq!(history.game().plan().to_string(), "rR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct History<R = Rules> {
    game: Game<R>,
    /// What undoes each thing that was done, and what redoes each that was undone.
    undoing: Vec<Change>,
    redoing: Vec<Change>,
}

#[derive(Clone, Debug)]
enum Change {
    Play(Vec<Step>),
    /// To so many steps.
    GoBack(usize),
}

impl<R: RuleSet> History<R> {
    /// Goes on with `game`. The steps that it has are not undone.
    pub fn new(game: Game<R>) -> Self {
        Self { game, undoing: Vec::new(), redoing: Vec::new() }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game<R> {
        &self.game
    }

    /// Plays what an arrow key means, and pulls up to `pulling` boxes.
    ///
    /// # Errors
    /// Why the robot cannot go that way. Nothing is then changed.
    pub fn go(&mut self, direction: Direction, pulling: Option<Limit>) -> Result<Step, Illegal> {
        let before = self.game.steps().len();
        let step = match pulling {
            Some(limit) => self.game.go_pulling(direction, limit)?,
            None => self.game.go(direction)?,
        };
        self.record(Change::GoBack(before));
        Ok(step)
    }

    /// Takes back all but the first so many `steps`; with none, it restarts.
    pub fn go_back_to(&mut self, steps: usize) {
        if steps < self.game.steps().len() {
            let undoing = self.make(Change::GoBack(steps));
            self.record(undoing);
        }
    }

    /// Undoes the last thing that was done, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let redoing = self.undoing.pop().map(|change| self.make(change));
        redoing.map(|change| self.redoing.push(change)).is_some()
    }

    /// Does again the last thing that was undone, unless something else was done since. Tells whether it did.
    pub fn redo(&mut self) -> bool {
        let undoing = self.redoing.pop().map(|change| self.make(change));
        undoing.map(|change| self.undoing.push(change)).is_some()
    }

    fn record(&mut self, undoing: Change) {
        self.undoing.push(undoing);
        self.redoing.clear();
    }

    /// Makes `change`, and gives its inverse.
    fn make(&mut self, change: Change) -> Change {
        let before = self.game.steps().len();
        match change {
            Change::Play(steps) => {
                // They have been played from here before.
                steps.into_iter().for_each(|step| _ = self.game.play(step));
                Change::GoBack(before)
            }
            Change::GoBack(steps) => {
                let dropped = self.game.steps()[steps..].to_vec();
                (steps..before).for_each(|_| _ = self.game.undo());
                Change::Play(dropped)
            }
        }
    }
}
