//! Some solution for a board of any size: construct one a line at a time, then shorten it.

mod construction;
mod corner;

use puzzlekit_grid::Direction;
use puzzlekit_heuristics::LinearConflict;
use puzzlekit_search::{Cost, Meter, Weight};
use puzzlekit_tiles::Board;

pub(super) use self::construction::{Construction, INSTANTLY_CONSTRUCTED, MOVES_PER_STEP};
use super::any_heuristic::AnyHeuristic;
use super::compose::{Puzzle, tile_goal};
use super::method::Method;
use super::{Metric, TileError};

/// The most cells of a remainder that is searched. Weighted A* seldom finishes a larger one, whose
/// nodes would be lost to the others.
pub(super) const LARGEST_SEARCHED: usize = 36;
/// The weights of A*, in turn. A high one is nearly sure to finish; a lower one finds fewer moves, and
/// takes many more nodes.
const WEIGHTS: [f64; 7] = [5.0, 3.0, 2.2, 1.7, 1.4, 1.2, 1.0];
/// Moves from `board` to `goal`, which it can reach. Up to `effort` nodes go to shortening them.
pub(super) fn solve(
    board: &Board,
    goal: &Board,
    effort: u64,
    meter: &mut Meter,
) -> Result<Vec<Direction>, TileError> {
    let mut construction = Construction::new(board, goal);
    let mut moves = Vec::new();
    // What was left to solve after so many moves, for each remainder that is small enough to search.
    let mut remainders = Vec::new();
    loop {
        if construction.size()?.cell_count() <= LARGEST_SEARCHED {
            remainders.push((moves.len(), construction.remainder()?));
        }
        if !construction.solve_best_line(meter)? {
            break;
        }
        construction
            .take_moves()
            .into_iter()
            .try_for_each(|direction| meter.push(&mut moves, direction))?;
    }
    construction.finish()?;
    moves.extend(construction.take_moves());
    shorten(&mut moves, &remainders, effort, meter)?;
    Ok(without_reversals(moves))
}

/// Replaces the end of `moves` wherever weighted A* solves a remainder in fewer. It takes the
/// smallest first, and lowers the weight until a search runs out of its share of `effort`.
fn shorten(
    moves: &mut Vec<Direction>,
    remainders: &[(usize, [Board; 2])],
    effort: u64,
    meter: &mut Meter,
) -> Result<(), TileError> {
    let end = meter.stats().expanded.saturating_add(effort);
    for (index, (before, [board, goal])) in remainders.iter().enumerate().rev() {
        let (puzzle, heuristic) = (
            Puzzle::new(goal, Metric::SingleTile),
            AnyHeuristic::LinearConflict(LinearConflict::new(&tile_goal(
                goal,
                Metric::SingleTile,
            )?)),
        );
        let is_whole_board = index == 0 && *before == 0;
        for weight in WEIGHTS.into_iter().filter_map(Weight::new) {
            let share = end.saturating_sub(meter.stats().expanded) / (index as u64 + 2);
            if share == 0 {
                return Ok(());
            }
            let report = puzzle.search(
                &heuristic,
                &Method::AStar(weight),
                board,
                meter.phase(share).budget(),
            )?;
            // Not `Meter::run_phase`: a remainder's bound is not the board's, and a stop loses nothing.
            meter.absorb(report.stats);
            if is_whole_board {
                // No move costs less than one, so this holds under each metric.
                meter.raise_lower_bound(report.lower_bound());
            }
            let Some(solution) = report.solution() else { break };
            if solution.cost < Cost::new((moves.len() - before) as u64) {
                moves.splice(before.., solution.actions.iter().copied());
            }
        }
        if meter.check().is_err() {
            break;
        }
    }
    Ok(())
}

pub(super) fn without_reversals(moves: Vec<Direction>) -> Vec<Direction> {
    let mut kept: Vec<Direction> = Vec::with_capacity(moves.len());
    for direction in moves {
        if kept.pop_if(|last| *last == direction.opposite()).is_none() {
            kept.push(direction);
        }
    }
    kept
}
