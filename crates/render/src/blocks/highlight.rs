//! Marks on the cells of a level, for an analysis or a hint.

use puzzlekit_blocks::{Game, Step};
use puzzlekit_grid::{Cell, Direction};

/// What a cell is marked for. Give some to [`Card::with_highlights`](crate::Card::with_highlights).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Highlight {
    /// No box gets to a target from it.
    DeadCell,
    /// A solution can do without it.
    UnneededFloor,
    /// Its box need not move.
    IdleBox,
    /// Its box or target is why there is no solution.
    AtFault,
    /// The robot is to leave it this way.
    Step(Direction),
}

impl Highlight {
    /// An arrow for each of `steps`, from where `game` stands and as far as they can be played.
    pub fn of_steps(game: &Game, steps: &[Step]) -> Vec<(Cell, Self)> {
        let mut game = Game::new(&game.to_level());
        let arrow = |&step: &Step| {
            let from = game.robot();
            game.play(step).ok().map(|()| (from, Self::Step(step.direction())))
        };
        steps.iter().map_while(arrow).collect()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::DeadCell => "dead cell",
            Self::UnneededFloor => "floor that is not needed",
            Self::IdleBox => "box that need not move",
            Self::AtFault => "why there is no solution",
            Self::Step(_) => "next step",
        }
    }

    /// What stands beside a cell's own character in a terminal.
    pub(crate) fn character(self) -> char {
        match self {
            Self::DeadCell => 'x',
            Self::UnneededFloor => '~',
            Self::IdleBox => '=',
            Self::AtFault => '!',
            Self::Step(way) => "↑←→↓ab".chars().nth(way.index()).unwrap_or('?'),
        }
    }
}
