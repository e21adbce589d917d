//! Block puzzles as domains for the algorithms of `puzzlekit_search`.
//!
//! The three spaces share their states and actions, and differ in how much walking an action
//! includes: none, a shortest walk that is paid for, or any walk for free.

mod action;
mod encoding;
mod goals;
mod patches;
mod position;
mod push_space;
mod puzzle;
mod regions;
mod step_space;
mod summary;
mod tablebase;
mod walk_push_space;

pub use action::Move;
pub use position::Position;
pub use push_space::PushSpace;
pub use puzzle::Puzzle;
pub use step_space::StepSpace;
pub use tablebase::Tablebase;
pub use walk_push_space::WalkPushSpace;

use puzzlekit_grid::Cell;
use puzzlekit_search::{Piece, Placement, Shift};

use crate::RuleSet;

macro_rules! place_boxes {
    ($($space:ident),*) => {$(
        impl<R: RuleSet> Placement for $space<'_, R> {
            type Cell = Cell;

            #[inline]
            fn pieces(&self, position: &Position) -> impl Iterator<Item = (Piece, Cell)> {
                self.puzzle().pieces(position)
            }

            #[inline]
            fn shifts(&self, position: &Position, action: Move) -> impl Iterator<Item = Shift<Cell>> {
                self.puzzle().shifts(position, action)
            }

            #[inline]
            fn piece_at(&self, position: &Position, cell: Cell) -> Option<Piece> {
                self.puzzle().piece_at(position, cell)
            }

            #[inline]
            fn mover(&self, position: &Position) -> Option<Cell> {
                Some(position.robot())
            }
        }
    )*};
}

place_boxes!(PushSpace, StepSpace, WalkPushSpace);
