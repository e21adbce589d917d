//! Some solution for a board of any size: construct one a line at a time, then shorten it.

mod corner;
mod site;

use puzzlekit_grid::Direction;
use puzzlekit_heuristics::LinearConflict;
use puzzlekit_search::{Cost, Meter, Weight};
use puzzlekit_tiles::Board;

use self::site::Site;
use super::TileError;
use super::compose::{Method, Puzzle};
use super::ready::Ready;
use super::workshop::tile_goal;

/// A board of up to this many cells takes less than a millisecond to construct a solution for.
pub(super) const INSTANTLY_CONSTRUCTED: usize = 64;
/// Weighted A* seldom finishes a larger board.
const LARGEST_SEARCHED: usize = 36;
const WEIGHTS: [f64; 7] = [5.0, 3.0, 2.2, 1.7, 1.4, 1.2, 1.0];
/// A construction takes about this many moves for each step that tiles are from home.
const MOVES_PER_STEP: u64 = 3;

/// Moves from `board` to `goal`, which it can reach. Up to `effort` nodes go to shortening them.
pub(super) fn solve(
    board: &Board,
    goal: &Board,
    effort: u64,
    meter: &mut Meter,
) -> Result<Vec<Direction>, TileError> {
    let mut site = Site::new(board, goal);
    let mut moves = Vec::new();
    // What was left to solve after so many moves, for each remainder that is small enough to search.
    let mut remainders = Vec::new();
    loop {
        if site.open_cells() <= LARGEST_SEARCHED {
            remainders.push((moves.len(), site.remainder()?));
        }
        let mut best: Option<(u64, Site)> = None;
        for line in site.next_lines() {
            let mut trial = site.clone();
            trial.solve_line(&line, meter)?;
            let outlook = trial.moves().len() as u64 + MOVES_PER_STEP * trial.distance_left();
            best = best.filter(|(least, _)| *least <= outlook).or(Some((outlook, trial)));
        }
        let Some((_, next)) = best else { break };
        site = next;
        site.take_moves()
            .into_iter()
            .try_for_each(|direction| meter.push(&mut moves, direction))?;
    }
    site.finish()?;
    moves.extend(site.take_moves());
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
        let (puzzle, heuristic) =
            (Puzzle::new(goal), Ready::LinearConflict(LinearConflict::new(&tile_goal(goal)?)));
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
            meter.absorb(report.stats);
            if is_whole_board {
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

fn without_reversals(moves: Vec<Direction>) -> Vec<Direction> {
    let mut kept: Vec<Direction> = Vec::with_capacity(moves.len());
    for direction in moves {
        if kept.pop_if(|last| *last == direction.opposite()).is_none() {
            kept.push(direction);
        }
    }
    kept
}
