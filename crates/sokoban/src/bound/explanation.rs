//! Which boxes have to do with each other, in a [search for waste](super::waste).

use puzzlekit_grid::bitboard::{BitFloor, Bitboard, DIRECTIONS, Square};
use smallvec::SmallVec;

use crate::board::{BoxStep, Position};
use crate::knowledge::{Conflict, ENDLESS, ReducedCosts};

/// The groups of two or more that `boxes` fall into, smallest first: those that are over five steps apart, or else over
/// three, or else do not touch. None if they all touch.
pub(super) fn groups<const W: usize>(
    grid: &BitFloor<W>,
    boxes: Bitboard<W>,
) -> SmallVec<[Bitboard<W>; 4]> {
    if boxes.len() < 3 {
        return SmallVec::new();
    }
    let near = grid.around(boxes) & grid.squares();
    let apart = |spread| SmallVec::from_iter(grid.regions(spread).map(|region| region & boxes));
    let mut groups: SmallVec<[Bitboard<W>; 4]> = apart(grid.around(near) & grid.squares());
    if groups.len() == 1 {
        groups = apart(near);
    }
    if groups.len() == 1 {
        groups = grid.clusters(boxes).collect();
    }
    groups.retain(|group| *group != boxes && group.len() > 1);
    groups.sort_by_key(Bitboard::len);
    groups
}

/// `proof` with the boxes of `position` that keep the one on `from` from a step. A step that wastes more than is
/// `allowed` needs no box in its way, and only caps the proof.
pub(super) fn add_blockers<const W: usize>(
    costs: &ReducedCosts<W>,
    position: &Position<W>,
    from: Square,
    allowed: u32,
    mut proof: Conflict<W>,
) -> Conflict<W> {
    let (board, grid) = (&costs.board, &costs.board.grid);
    for step in DIRECTIONS.map(|direction| BoxStep { from, direction }) {
        let (cost, needed @ [stand, _]) = (costs.of(step), board.needed_squares(step));
        if cost >= ENDLESS || needed.iter().any(|&square| proof.boxes.contains(square)) {
            continue;
        } else if cost > allowed {
            proof.waste = proof.waste.min(cost);
        } else if let Some(&blocker) =
            needed.iter().find(|&&square| position.boxes.contains(square))
        {
            proof.boxes = proof.boxes.with(blocker);
        } else if !position.reach.contains(stand)
            && board.keeping(position, proof.boxes).reach.contains(stand)
        {
            // Of the boxes round the closed area, only those on the robot's side are needed.
            let fence = grid.around(grid.reach(stand, position.boxes)) & position.boxes;
            proof.boxes |= fence & grid.around(board.keeping(position, fence | proof.boxes).reach);
        }
    }
    proof
}
