//! Why a level has no solution, in terms that a person can check.

mod cause;
mod subsets;

use std::fmt;

use puzzlekit_blocks::{BoxDistances, Game, Level, Metric, PushSpace, Puzzle, StepSpace};
use puzzlekit_grid::{Cell, Point};
use puzzlekit_search::{Budget, Domain, Meter, Piece, Placement, Stats, StopReason};
use puzzlekit_sokoban::Deadlocks;

use super::solver::BlockSolver;
pub use cause::Cause;

/// For the searches of a few boxes, and again for the count of positions: a few tenths of a second.
const SEARCH_NODES: u64 = 50_000;
/// Each target takes a pass over the board. With more cells in all those, no reason is looked for.
const MOST_WORK: usize = 1 << 22;

/// The simplest reason that was found for which a level cannot be solved. It prints as a sentence that names its cells.
///
/// ```
/// use puzzlekit_search::{Budget, Outcome};
/// use puzzlekit_solvers::blocks::{BlockSolver, Unsolvability};
///
/// let (level, budget) = ("######\n#$.@ #\n######".parse()?, Budget::unlimited());
/// let report = BlockSolver::new(&level).solve(&budget);
/// assert_eq!(report.outcome, Outcome::Unsolvable);
/// let reason = Unsolvability::explain(&level, report.stats, &budget);
/// assert_eq!(reason.to_string(), "the box on 1,1 can never get to a target from there");
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvability {
    cause: Cause,
    cells: Vec<Cell>,
    points: Vec<Point>,
}

type Found = Option<(Cause, Vec<Cell>)>;

impl Unsolvability {
    /// For a `level` that a search with the statistics `proof` has proved unsolvable. It takes at most 100,000 nodes of `budget`.
    pub fn explain(level: &Level, proof: Stats, budget: &Budget) -> Self {
        let meter = &mut budget.start();
        let is_small =
            level.shape().cell_count().saturating_mul(level.targets().len().max(1)) <= MOST_WORK;
        let stranded = level.stranded().map(|cell| (Cause::Stranded, vec![cell]));
        let found = stranded.or_else(|| is_small.then(|| search(level, meter).ok()?).flatten());
        let (cause, mut cells) = found.unwrap_or_else(|| {
            let count = is_small.then(|| {
                BlockSolver::new(level).count_positions(meter.phase(SEARCH_NODES).budget())
            });
            let reachable =
                count.filter(|count| count.stopped.is_none()).map(|count| count.positions);
            (Cause::Exhaustion(reachable.unwrap_or(proof.expanded.max(1))), Vec::new())
        });
        cells.sort_unstable();
        Self { cause, points: cells.iter().map(|&cell| level.shape().point(cell)).collect(), cells }
    }

    /// What kind of reason it is.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// The boxes or targets at fault, lowest first.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Unsolvability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.describe(&self.points, f)
    }
}

fn search(level: &Level, meter: &mut Meter) -> Result<Found, StopReason> {
    if let Some(found) =
        by_distances(level, meter)?.or_else(|| deadlock(level)).or_else(|| no_move(level))
    {
        return Ok(Some(found));
    }
    let boxes = meter.run_phase(SEARCH_NODES, |meter| subsets::dead_subset(level, meter))?;
    Ok(boxes.flatten().map(|boxes| (Cause::Subset, boxes)))
}

fn if_any(cause: Cause, cells: Vec<Cell>) -> Found {
    (!cells.is_empty()).then_some((cause, cells))
}

/// Boxes that reach no target, or else targets that no box reaches.
fn by_distances(level: &Level, meter: &Meter) -> Result<Found, StopReason> {
    let puzzle = Puzzle::new(level);
    let Some(distances) =
        BoxDistances::new(level, puzzle.rules()).ok().filter(|_| !level.targets().is_empty())
    else {
        return Ok(None);
    };
    let space = StepSpace::new(&puzzle, Metric::Moves);
    let boxes = Vec::from_iter(space.pieces(&puzzle.start()));
    let (mut stuck, mut unreached) = (boxes.clone(), Vec::new());
    for &target in level.targets() {
        let tables =
            distances.pieces().map(|piece| distances.to_nearest_within(piece, &[target], meter));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        let arrives =
            |&(piece, cell): &(Piece, Cell)| tables[piece.index()][cell.index()].is_some();
        stuck.retain(|placed| !arrives(placed));
        unreached.extend((!boxes.iter().any(arrives)).then_some(target));
    }
    let stuck = stuck.into_iter().map(|(_, cell)| cell).collect();
    Ok(if_any(Cause::DeadCell, stuck).or(if_any(Cause::UnreachableTarget, unreached)))
}

fn deadlock(level: &Level) -> Found {
    let found = Deadlocks::new(level).ok()?.check_game(&Game::new(level)).ok()??;
    if_any(Cause::Deadlock(found.kind), found.boxes)
}

fn no_move(level: &Level) -> Found {
    let puzzle = Puzzle::new(level);
    let space = PushSpace::new(&puzzle).ok()?;
    let misplaced = level
        .boxes()
        .iter()
        .copied()
        .filter(|&cell| !level.targets().is_empty() && !level.is_target(cell));
    space
        .actions(&space.start())
        .next()
        .is_none()
        .then(|| if_any(Cause::NoMove, misplaced.collect()))?
}
