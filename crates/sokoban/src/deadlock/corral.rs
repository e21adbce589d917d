//! Closed areas that can never be opened.

use puzzlekit_grid::bitboard::{Bitboard, Square};

use super::interface::{DeadlockTest, implement_search_traits};
use super::subsets::{SubsetProver, fence};
use crate::board::Position;
use crate::knowledge::{Directed, Effort, Focus};
use crate::technique::Technique;

/// The test for an area that the robot cannot enter, and whose boxes can neither open it nor all get
/// to targets. It takes a small search of those boxes alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Corrals {
    /// Those next to the box that moved last; at a start, all.
    #[default]
    NearLastMove,
    /// All of them.
    Everywhere,
}

implement_search_traits!(Corrals);

impl DeadlockTest for Corrals {
    fn find<const W: usize>(
        &self,
        tables: &Directed<W>,
        position: &Position<W>,
        moved: Option<Square>,
    ) -> Option<Bitboard<W>> {
        let grid = &tables.board.grid;
        let near = match moved.filter(|_| *self == Self::NearLastMove) {
            Some(square) => grid.ring(grid.around(Bitboard::of(square))),
            None => grid.squares(),
        };
        find_corral(
            &mut SubsetProver::new(tables, Focus::Corral, Effort::default()),
            position,
            near,
        )
    }
}

/// Dead boxes round a closed area that has one of the squares `near`.
pub(super) fn find_corral<const W: usize>(
    prover: &mut SubsetProver<'_, W>,
    position: &Position<W>,
    near: Bitboard<W>,
) -> Option<Bitboard<W>> {
    let tables = prover.tables();
    let grid = &tables.board.grid;
    let closed = grid.squares() - position.boxes - position.reach;
    let mut left = closed & near;
    if left.is_empty() || !tables.uses(Technique::Corrals) {
        return None;
    }
    let mut tried = Bitboard::EMPTY;
    while let Some(square) = left.first() {
        let area = grid.flood(Bitboard::of(square), closed);
        left -= area;
        // First the area alone, then with the areas that share boxes with it.
        let joined = grid.flood(area, grid.squares() - position.reach) & closed;
        for fence in [area, joined].map(|area| fence(grid, position.boxes, area)) {
            if fence != std::mem::replace(&mut tried, fence)
                && let Some(dead) = prover.prove(tables.board.keeping(position, fence))
            {
                return Some(dead);
            }
        }
    }
    None
}
