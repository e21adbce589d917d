//! What a level is like, for its designer.

mod census;
mod needless;
mod push_sequences;

use std::collections::HashMap;

use puzzlekit_blocks::{BoxDistances, CanonicalForm, Level, Optimize, Plan, Scene};
use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_search::{Budget, Meter, Outcome, StopReason};

use super::solver::BlockSolver;
use super::unsolvable::Unsolvability;
pub use census::PositionCensus;

/// What can be proved about a level within a budget. Whatever a limit cuts short is `None`, and so is what only a level
/// with a solution has.
///
/// ```
/// use puzzlekit_search::Budget;
/// use puzzlekit_solvers::blocks::Analysis;
///
/// let level = "#######\n#*    #\n#@$ . #\n#######".parse()?;
/// let analysis = Analysis::of(&level, &Budget::unlimited());
/// assert_eq!((analysis.fewest_pushes, analysis.optimal_solutions), (Some(2), Some(1)));
/// assert_eq!(analysis.idle_boxes.as_deref(), Some(&level.boxes()[..1]));
/// assert!(analysis.lost_share().unwrap() > 0.0);
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Analysis {
    /// The floor from which no box could get to a target even if it were alone.
    pub dead_cells: Vec<Cell>,
    /// The solution with the fewest pushes that was found.
    pub solution: Option<Plan>,
    /// Why there is no solution, if that is proved.
    pub reason: Option<Unsolvability>,
    /// The fewest pushes, pulls included.
    pub fewest_pushes: Option<u64>,
    /// The fewest moves.
    pub fewest_moves: Option<u64>,
    /// How many different sequences of pushes solve it with the fewest.
    pub optimal_solutions: Option<u128>,
    /// Each box that some solution never moves. One solution need not leave them all.
    pub idle_boxes: Option<Vec<Cell>>,
    /// Each cell of free floor that, in some solution, neither the robot nor a box is ever on.
    pub unneeded_floor: Option<Vec<Cell>>,
    /// The positions that can be reached, and those of them that are lost.
    pub positions: Option<PositionCensus>,
    /// The first limit that cut something short.
    pub stopped: Option<StopReason>,
}

impl Analysis {
    /// Analyses `level` under its own rules. Each question gets a share of what the earlier ones have left of `budget`.
    pub fn of(level: &Level, budget: &Budget) -> Self {
        let (mut analysis, meter) =
            (Self { dead_cells: dead_cells(level), ..Self::default() }, &mut budget.start());
        analysis.fewest_pushes = analysis
            .ask(2, meter, |analysis, meter| analysis.fewest(level, Optimize::Pushes, meter))
            .flatten();
        if analysis.solution.is_none() && analysis.reason.is_none() {
            analysis.ask(2, meter, |analysis, meter| analysis.fewest(level, Optimize::Any, meter));
        }
        if let Some(solution) = analysis.solution.clone() {
            let cells = |has_box| {
                level.interior().iter().filter(move |&cell| level.layout().has_box(cell) == has_box)
            };
            analysis.idle_boxes = analysis
                .ask(5, meter, |_, meter| needless::among(level, cells(true), &solution, meter));
            analysis.fewest_moves = analysis
                .ask(3, meter, |analysis, meter| analysis.fewest(level, Optimize::Moves, meter))
                .flatten();
            analysis.unneeded_floor = analysis
                .ask(3, meter, |_, meter| needless::among(level, cells(false), &solution, meter));
        }
        if analysis.fewest_pushes.is_some() {
            analysis.optimal_solutions =
                analysis.ask(2, meter, |_, meter| push_sequences::count(level, meter));
        }
        match analysis.reason {
            Some(_) => (analysis.optimal_solutions, analysis.stopped) = (Some(0), None),
            None => {
                analysis.positions = analysis.ask(1, meter, |_, meter| census::take(level, meter))
            }
        }
        analysis
    }

    /// The share of the reachable positions that are lost, from 0 to 1.
    pub fn lost_share(&self) -> Option<f64> {
        let counted = self.positions.map(|census| census.lost as f64 / census.reachable as f64);
        counted.or(self.reason.as_ref().map(|_| 1.0))
    }

    /// Gives `question` one part in `parts` of what `meter` has left.
    fn ask<T>(
        &mut self,
        parts: u32,
        meter: &mut Meter,
        question: impl FnOnce(&mut Self, &mut Meter) -> Result<T, StopReason>,
    ) -> Option<T> {
        let own = &mut meter.remaining().share(parts).start();
        let answer = question(self, own);
        meter.absorb(own.stats());
        answer.inspect_err(|&reason| _ = self.stopped.get_or_insert(reason)).ok()
    }

    /// The optimum; `None` if there is no solution. Keeps the first solution, or the reason why there is none.
    fn fewest(
        &mut self,
        level: &Level,
        aim: Optimize,
        meter: &mut Meter,
    ) -> Result<Option<u64>, StopReason> {
        let report = BlockSolver::new(level).with_optimize(aim).solve(&meter.remaining());
        meter.absorb(report.stats);
        match report.outcome {
            Outcome::Solved(solution) => {
                self.solution.get_or_insert_with(|| Plan::from(&solution));
                // A solver that has a solution in hand does not tell which limit stopped it.
                let limit = || {
                    meter
                        .check()
                        .and_then(|()| meter.expand())
                        .err()
                        .unwrap_or(StopReason::MemoryLimit)
                };
                solution.is_optimal().then_some(Some(solution.cost.get())).ok_or_else(limit)
            }
            Outcome::Unsolvable => {
                self.reason = Some(Unsolvability::explain(level, report.stats, &meter.remaining()));
                Ok(None)
            }
            Outcome::Stopped(stopped) => Err(stopped.reason),
        }
    }
}

fn dead_cells(level: &Level) -> Vec<Cell> {
    let Ok(distances) = BoxDistances::new(level, &level.rules()) else { return Vec::new() };
    let for_all = |mut dead: CellSet, others: CellSet| {
        dead.intersect_with(&others);
        dead
    };
    distances
        .pieces()
        .map(|piece| distances.dead_cells(piece))
        .reduce(for_all)
        .iter()
        .flat_map(CellSet::iter)
        .collect()
}

/// For each of `levels`, the index of the first one before it with the same rules and [`CanonicalForm`]. `None` holds the
/// place of an invalid level.
///
/// ```
/// use puzzlekit_solvers::blocks::first_copies;
///
/// let levels = ["5#|#@$.#|5#", "6#|#@$ .#|6#", "5#|#.$@#|5#"].map(|text| text.parse().ok());
/// assert_eq!(first_copies(levels), [None, None, Some(0)]);
/// ```
pub fn first_copies(levels: impl IntoIterator<Item = Option<Level>>) -> Vec<Option<usize>> {
    let mut firsts = HashMap::new();
    let first_copy = |(index, level): (usize, Option<Level>)| {
        let key = level.map(|level| (level.rules(), CanonicalForm::of(&level)))?;
        Some(*firsts.entry(key).or_insert(index)).filter(|&first| first != index)
    };
    levels.into_iter().enumerate().map(first_copy).collect()
}
