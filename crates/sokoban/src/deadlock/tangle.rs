//! Crowds of boxes that can never get clear of each other.

use puzzlekit_grid::bitboard::{Bitboard, Square};

use super::interface::{DeadlockTest, implement_search_traits};
use super::subsets::SubsetProver;
use crate::board::Position;
use crate::knowledge::{Directed, Effort, Focus};
use crate::technique::Technique;

/// The test for boxes that stand so close that they can never all get clear of each other. It takes a
/// small search of the crowd round the box that moved last, and at a start does nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tangles;

/// Dead boxes in the crowd round one of the boxes `centres`.
pub(super) fn find_tangle<const W: usize>(
    prover: &mut SubsetProver<'_, W>,
    position: &Position<W>,
    centres: Bitboard<W>,
) -> Option<Bitboard<W>> {
    let tables = prover.tables();
    let grid = &tables.board.grid;
    let near = |boxes| grid.ring(grid.ring(boxes)) & position.boxes;
    centres.into_iter().find_map(|centre| {
        let crowd = tables.board.keeping(position, near(near(Bitboard::of(centre))));
        prover.prove(prover.narrowed(crowd)?)
    })
}

implement_search_traits!(Tangles);

impl DeadlockTest for Tangles {
    fn find<const W: usize>(
        &self,
        tables: &Directed<W>,
        position: &Position<W>,
        moved: Option<Square>,
    ) -> Option<Bitboard<W>> {
        let centre = Bitboard::of(moved.filter(|_| tables.uses(Technique::Tangles))?);
        find_tangle(
            &mut SubsetProver::new(tables, Focus::Tangle, Effort::default()),
            position,
            centre,
        )
    }
}
