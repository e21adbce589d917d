//! One whole solution: beams take the board as far as they can, and where they are stuck a line is
//! constructed, which leaves them a smaller board.

use puzzlekit_grid::Direction;
use puzzlekit_search::Meter;
use puzzlekit_tiles::Board;

use super::guide::{Aim, Guide, Width, suits_one_beam};
use super::sweep;
use crate::tiles::TileError;
use crate::tiles::constructive::{Construction, without_reversals};

/// The width for what a paced beam leaves, which is little.
const FINISHING_WIDTH: usize = 128;

/// Moves from `board` to `goal`. When `beams` is spent, the rest is constructed within the time of `meter`.
pub(super) fn solve(
    board: &Board,
    goal: &Board,
    mut guide: Guide,
    beams: &mut Meter,
    meter: &Meter,
) -> Result<Vec<Direction>, TileError> {
    let (mut moves, [mut board, mut goal]) = (Vec::new(), [board.clone(), goal.clone()]);
    loop {
        let advance = if suits_one_beam(board.size()) {
            guide.advance([&board, &goal], Aim::Solve, beams)?
        } else {
            sweep::approach(&board, &goal, guide, beams)?
        };
        board.play(&advance).map_err(|_| TileError::Internal("a beam left the board"))?;
        moves.extend(advance);
        if let Width::Paced(_) = guide.width {
            guide.width = Width::Fixed(FINISHING_WIDTH);
        }

        let mut construction = Construction::new(&board, &goal);
        let mut has_lines = board != goal;
        while has_lines {
            has_lines = construction.solve_best_line(meter)?;
            moves.extend(construction.take_moves());
            if suits_one_beam(construction.size()?) {
                break;
            }
        }
        if !has_lines {
            construction.finish()?;
            moves.extend(construction.take_moves());
            return Ok(without_reversals(moves));
        }
        [board, goal] = construction.remainder()?;
    }
}
