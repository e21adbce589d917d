//! Search that is guided by a model's estimates.

use puzzlekit_grid::Direction;
use puzzlekit_search::{
    BatchAStar, BatchHeuristic, Budget, Outcome, Report, Search, Stats, Viewing, Weight,
};
use puzzlekit_tiles::{Board, SizeError, Slide, SlidingTiles, TileState};

/// Solves `board` by [`BatchAStar`], with a `heuristic` that estimates the moves to `goal`.
///
/// ```
/// use puzzlekit_search::{BatchHeuristic, Budget, StopReason, Weight};
/// use puzzlekit_solvers::tiles::solve_guided;
/// use puzzlekit_tiles::Board;
///
/// struct Misplaced;
///
/// impl BatchHeuristic<Board> for Misplaced {
///     fn estimate_all(&self, boards: &[Board]) -> Result<Vec<f64>, StopReason> {
///         let count = |board: &Board| board.numbers().zip(1..).filter(|&(tile, place)| tile != 0 && tile != place).count();
///         Ok(boards.iter().map(|board| count(board) as f64).collect())
///     }
/// }
///
/// let report = solve_guided(&"0 1 / 3 2".parse()?, &"1 2 / 3 0".parse()?, &Misplaced, Weight::ONE, &Budget::unlimited())?;
/// assert_eq!(report.into_solution()?.actions.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The two differ in size.
pub fn solve_guided(
    board: &Board,
    goal: &Board,
    heuristic: &impl BatchHeuristic<Board>,
    weight: Weight,
    budget: &Budget,
) -> Result<Report<Direction>, SizeError> {
    let rules = SlidingTiles::new(goal);
    let start = rules.state(board)?;
    if !board.can_reach(goal) {
        return Ok(Report::new(Outcome::Unsolvable, Stats::default()));
    }
    let heuristic = Viewing::new(heuristic, |state: &TileState| rules.board(state));
    let report = BatchAStar::new(&rules, &heuristic).with_weight(weight).solve(&start, budget);
    Ok(report.map(|solution| solution.map(Slide::direction)))
}
