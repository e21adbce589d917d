//! The tile solver's options and entry points.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzlekit_grid::Direction;
use puzzlekit_heuristics::Explanation;
use puzzlekit_heuristics::table::{TableBuilder, TableSource};
use puzzlekit_search::{Budget, Cost, Outcome, Report, Solution, Stats, StopReason, Threads};
use puzzlekit_tiles::Board;

use super::cache::HeuristicCache;
use super::config::Config;
use super::job::Job;
use super::loaded::LoadedHeuristic;
use super::{
    Algorithm, Metric, Optimize, Pruning, TileCheckpoints, TileError, TileHeuristic, improve,
    strategy,
};

/// Solves the boards of one goal, and keeps the tables that it makes for them. Clones share those.
///
/// It knows the heuristics of [`TileHeuristic`]. For one of your own, hand that and
/// [`SlidingTiles`](puzzlekit_tiles::SlidingTiles) to [`IdaStar`](puzzlekit_search::IdaStar).
///
/// ```
/// use std::time::Duration;
/// use puzzlekit_search::{Budget, Rng};
/// use puzzlekit_solvers::tiles::{Optimize, TileSolver};
/// use puzzlekit_tiles::{Board, NamedGoal};
///
/// let goal = NamedGoal::Last.board("12x9".parse()?);
/// let mut board = Board::scramble(&goal, &mut Rng::new("large", 0));
/// let solver = TileSolver::new(&goal).with_optimize(Optimize::Any);
/// let report = solver.solve(&board, &Budget::unlimited().with_time(Duration::from_secs(60)))?;
///
/// board.play(&report.into_solution()?.actions)?;
/// assert_eq!(board, goal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct TileSolver {
    config: Config,
}

impl TileSolver {
    /// The nodes that are spent on shortening a constructed solution, unless asked otherwise.
    /// More give fewer moves, and take longer.
    pub const DEFAULT_EFFORT: u64 = 60_000;

    /// A solver for the fewest moves to `goal`, on all threads, that builds tables in memory.
    pub fn new(goal: &Board) -> Self {
        let config = Config {
            cache: Arc::new(HeuristicCache::new(
                goal,
                Metric::default(),
                Arc::new(TableBuilder::new()),
            )),
            heuristic: TileHeuristic::default(),
            algorithm: Algorithm::default(),
            pruning: Pruning::default(),
            optimize: Optimize::default(),
            threads: Threads::ALL,
            effort: Self::DEFAULT_EFFORT,
            checkpoints: None,
            on_improvement: None,
            table_time: None,
        };
        Self { config }
    }

    /// Gets tables from `source`, such as a [`TableCache`](crate::TableCache).
    pub fn with_tables(mut self, source: impl TableSource + Send + Sync + 'static) -> Self {
        self.config.cache =
            Arc::new(HeuristicCache::new(self.goal(), self.metric(), Arc::new(source)));
        self
    }

    /// Sets what moves cost.
    ///
    /// ```
    /// use puzzlekit_search::{Budget, Cost};
    /// use puzzlekit_solvers::tiles::{Metric, TileSolver};
    ///
    /// let solver = TileSolver::new(&"123/456/780".parse()?).with_metric(Metric::Heavy);
    /// let solution = solver.solve(&"123/406/758".parse()?, &Budget::unlimited())?.into_solution()?;
    /// assert_eq!((solution.actions.len(), solution.cost), (2, Cost::new(5 + 8)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_metric(mut self, metric: Metric) -> Self {
        if metric != self.metric() {
            self.config.cache = Arc::new(self.config.cache.for_metric(metric));
        }
        self
    }

    /// Sets the heuristic.
    pub fn with_heuristic(mut self, heuristic: TileHeuristic) -> Self {
        self.config.heuristic = heuristic;
        self
    }

    /// Sets the algorithm.
    pub fn with_algorithm(mut self, algorithm: Algorithm) -> Self {
        self.config.algorithm = algorithm;
        self
    }

    /// Sets the moves that IDA* and IBEX skip.
    pub fn with_pruning(mut self, pruning: Pruning) -> Self {
        self.config.pruning = pruning;
        self
    }

    /// Sets how short a solution must be.
    pub fn with_optimize(mut self, optimize: Optimize) -> Self {
        self.config.optimize = optimize;
        self
    }

    /// Sets the threads of the algorithms that [use them](Algorithm::uses_threads). The solution
    /// does not depend on them.
    pub fn with_threads(mut self, threads: Threads) -> Self {
        self.config.threads = threads;
        self
    }

    /// Sets how hard to try where no optimum is asked for: the most nodes that are spent on shortening a
    /// constructed solution, and a fifth of those for a [short](Optimize::Short) one.
    pub fn with_effort(mut self, nodes: u64) -> Self {
        self.config.effort = nodes;
        self
    }

    /// Makes IDA* without a weight go on from `checkpoints`, and keep them up to date.
    pub fn with_checkpoints(mut self, checkpoints: TileCheckpoints) -> Self {
        self.config.checkpoints = Some(checkpoints);
        self
    }

    /// Calls `callback` with each better solution that an anytime algorithm, or [`Optimize::Short`], finds
    /// on its way.
    pub fn with_improvements(
        mut self,
        callback: impl Fn(&Solution<Direction>) + Send + Sync + 'static,
    ) -> Self {
        self.config.on_improvement = Some(Arc::new(callback));
        self
    }

    /// The goal.
    pub fn goal(&self) -> &Board {
        &self.config.cache.goal
    }

    /// What moves cost.
    pub fn metric(&self) -> Metric {
        self.config.cache.metric
    }

    /// Solves `board`. The actions are the blank's moves, and have been replayed. Making tables
    /// counts against the budget's time and memory.
    ///
    /// # Errors
    /// If the board or the heuristic does not suit the goal, or a named table cannot be used.
    pub fn solve(&self, board: &Board, budget: &Budget) -> Result<Report<Direction>, TileError> {
        let goal = self.goal();
        board.size().check_against(goal.size())?;
        self.config.cache.check(&self.config.heuristic)?;
        if !board.can_reach(goal) {
            return Ok(Report::new(Outcome::Unsolvable, Stats::default()));
        }
        let mut meter = budget.start();
        let report = match strategy::solve(Job { config: &self.config, board }, &mut meter) {
            Ok(report) => report,
            Err(error) => meter.report(Err(error.limit().ok_or(error)?)),
        };
        self.checked(board, report)
    }

    /// Shortens `moves`, which solve `board`. The report always has a solution, which is no
    /// dearer than they are, whatever limit is reached. It is no longer either, unless it has fewer
    /// [multi-tile](Metric::MultiTile) moves under that metric.
    ///
    /// The board is solved anew as for [`Optimize::Short`], with half of any limit. Then each window of up
    /// to 128 moves is solved anew, with nodes in proportion to the [effort](Self::with_effort).
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_solvers::tiles::TileSolver;
    /// use puzzlekit_tiles::{Board, Notation};
    ///
    /// let board: Board = "123/456/708".parse()?;
    /// let long = Notation::Blank.read(&board, "URDLURDLURD")?;
    /// let solver = TileSolver::new(&"123/456/780".parse()?);
    /// let short = solver.improve(&board, &long, &Budget::unlimited())?.into_solution()?;
    /// assert!(short.actions.len() == 1 && short.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `moves` are no solution, and as for [`solve`](Self::solve).
    pub fn improve(
        &self,
        board: &Board,
        moves: &[Direction],
        budget: &Budget,
    ) -> Result<Report<Direction>, TileError> {
        board.size().check_against(self.goal().size())?;
        self.config.cache.check(&self.config.heuristic)?;
        if !self.is_solved_by(board, moves) {
            return Err(TileError::NotASolution);
        }
        let (job, mut meter, mut moves) =
            (Job { config: &self.config, board }, budget.start(), moves.to_vec());
        match improve::shorten(job, &mut moves, &mut meter) {
            Err(error) if error.limit().is_none() => Err(error),
            _ => self.checked(board, job.solved(moves, &meter)),
        }
    }

    fn is_solved_by(&self, board: &Board, moves: &[Direction]) -> bool {
        let mut played = board.clone();
        played.play(moves).is_ok() && played == *self.goal()
    }

    /// Withholds a wrong `report` on a board that can be solved.
    fn checked(
        &self,
        board: &Board,
        report: Report<Direction>,
    ) -> Result<Report<Direction>, TileError> {
        let replays = |solution: &Solution<Direction>| {
            self.is_solved_by(board, &solution.actions)
                && self.metric().cost(board, &solution.actions) == Some(solution.cost)
        };
        match &report.outcome {
            Outcome::Solved(solution) if !replays(solution) => {
                Err(TileError::Internal("a solution did not replay"))
            }
            Outcome::Unsolvable => Err(TileError::Internal("the search missed a solution")),
            _ => Ok(report),
        }
    }

    /// As [`solve`](Self::solve), with the time that it took apart from building or loading tables.
    ///
    /// # Errors
    /// As for `solve`.
    pub fn solve_timed(
        &self,
        board: &Board,
        budget: &Budget,
    ) -> Result<(Report<Direction>, Duration), TileError> {
        self.timed(|solver| solver.solve(board, budget))
    }

    /// As [`improve`](Self::improve), with the time that it took apart from building or loading tables.
    ///
    /// # Errors
    /// As for `improve`.
    pub fn improve_timed(
        &self,
        board: &Board,
        moves: &[Direction],
        budget: &Budget,
    ) -> Result<(Report<Direction>, Duration), TileError> {
        self.timed(|solver| solver.improve(board, moves, budget))
    }

    fn timed(
        &self,
        work: impl FnOnce(&Self) -> Result<Report<Direction>, TileError>,
    ) -> Result<(Report<Direction>, Duration), TileError> {
        let (table_time, start) = (Arc::new(Mutex::default()), Instant::now());
        let mut timed = self.clone();
        timed.config.table_time = Some(Arc::clone(&table_time));
        let report = work(&timed)?;
        let table_time = *table_time.lock().unwrap_or_else(PoisonError::into_inner);
        Ok((report, start.elapsed().saturating_sub(table_time)))
    }

    /// The heuristic's estimate for `board`. For `auto`, that of the first tables that it would use.
    ///
    /// # Errors
    /// If the board or the heuristic does not suit the goal, or its tables cannot be had.
    pub fn estimate(&self, board: &Board, budget: &Budget) -> Result<Cost, TileError> {
        self.shown_heuristic(budget)?.estimate(board)
    }

    /// How the [estimate](Self::estimate) for `board` arises.
    ///
    /// ```
    /// use puzzlekit_search::{Budget, Cost};
    /// use puzzlekit_solvers::tiles::{TileHeuristic, TileSolver};
    ///
    /// let solver = TileSolver::new(&"123/456/780".parse()?).with_heuristic(TileHeuristic::Manhattan);
    /// let explanation = solver.explain(&"123/406/758".parse()?, &Budget::unlimited())?;
    /// assert_eq!(explanation.sums[0][0].reason.to_string(), "tile 5 is 1 row from home");
    /// assert_eq!(explanation.estimate(), Cost::new(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for `estimate`.
    pub fn explain(&self, board: &Board, budget: &Budget) -> Result<Explanation, TileError> {
        self.shown_heuristic(budget)?.explain(board)
    }

    fn shown_heuristic(&self, budget: &Budget) -> Result<Arc<LoadedHeuristic>, TileError> {
        self.config.cache.check(&self.config.heuristic)?;
        let choice = &self.config.first_tables().heuristic;
        self.config.timing_tables(|| self.config.cache.heuristic(choice, &budget.start()))
    }

    /// Gets the heuristic's tables ahead of need, and returns the bytes that it uses. For `auto`,
    /// gets all that fit the memory limit.
    ///
    /// # Errors
    /// If the heuristic does not suit the goal, or its tables cannot be had.
    pub fn prepare(&self, budget: &Budget) -> Result<usize, TileError> {
        let (mut meter, mut size) = (budget.start(), 0);
        for (index, stage) in self.config.stages().iter().enumerate() {
            let planned = if index == 0 {
                Ok(0)
            } else {
                self.config.cache.bytes_to_build(&stage.heuristic, &meter)
            };
            if planned.is_err_and(|error| error.limit() == Some(StopReason::MemoryLimit)) {
                break;
            }
            match self.config.cache.automaton(stage.strings, &meter) {
                // A search does without.
                Err(error) if error.limit() == Some(StopReason::MemoryLimit) => {}
                learnt => drop(learnt?),
            }
            size = self.config.cache.heuristic(&stage.heuristic, &meter)?.table_size;
            meter.claim_memory(size)?;
        }
        Ok(size)
    }
}

impl fmt::Debug for TileSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileSolver")
            .field("goal", self.goal())
            .field("metric", &self.metric())
            .field("heuristic", &self.config.heuristic)
            .field("algorithm", &self.config.algorithm)
            .field("pruning", &self.config.pruning)
            .field("optimize", &self.config.optimize)
            .finish_non_exhaustive()
    }
}
