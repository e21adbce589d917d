//! The one entry point, which picks a solver and checks its answer.

use puzzlekit_blocks::{Entry, Game, Level, Plan, ReplayError, RuleSet, Rules, Step};
use puzzlekit_search::{
    Budget, Cost, Outcome, Report, Stats, StopReason, Stopped, Threads, Verdict,
};
use puzzlekit_sokoban::Solver as Engine;

use super::{Optimize, PositionCount, count, general, improve};

/// For a plain search of classic Sokoban, in about the time that the engine takes to set itself up.
const QUICK_NODES: u64 = 1_000;

/// Solves one level. The [module](super) has an example.
///
/// A report's costs and bounds are in the count that is optimised first: moves for
/// [`Optimize::Moves`] and [`Optimize::MovesThenPushes`], and pushes otherwise. Every solution has
/// been replayed.
#[derive(Clone, Debug)]
#[must_use]
pub struct BlockSolver<R = Rules> {
    level: Level,
    rules: R,
    optimize: Optimize,
    threads: Threads,
}

impl BlockSolver {
    /// A solver for `level` under its own rules.
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            rules: level.rules(),
            optimize: Optimize::Auto,
            threads: Threads::ONE,
        }
    }

    /// The answer that an earlier run [saved](Entry::save_solution) in `entry`, which the level was
    /// read from, if that is all that is asked for: any solution, or else one that is proved best.
    ///
    /// ```
    /// use puzzlekit_blocks::Entry;
    /// use puzzlekit_solvers::blocks::{BlockSolver, Optimize};
    ///
    /// let entry: Entry = "######\n# @$.#\n######\nSolution: lrR".parse()?;
    /// let solver = BlockSolver::new(&entry.level()?);
    /// assert!(solver.resume(&entry).is_some());
    /// assert!(solver.with_optimize(Optimize::Moves).resume(&entry).is_none());
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn resume(&self, entry: &Entry) -> Option<Report<Step>> {
        let metric = self.optimize.metric();
        let saved = entry.best_solution(&self.level, metric)?;
        let solution = match saved.is_optimal {
            true => metric.optimal_solution(saved.plan),
            false if !self.optimize.takes_any() => return None,
            false => metric.bounded_solution(&self.level, self.rules, saved.plan, Cost::ZERO),
        };
        Some(Report::new(Outcome::Solved(solution), Stats::default()))
    }
}

impl<R: RuleSet> BlockSolver<R> {
    /// A solver for the position that `game` has come to, under its rules: for a hint.
    ///
    /// ```
    /// use puzzlekit_blocks::{Game, Plan, Rules};
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_solvers::blocks::BlockSolver;
    ///
    /// let mut game = Game::with_rules(&"######\n#$.@ #\n######".parse()?, Rules::PUKOBAN);
    /// game.replay(&"l".parse()?)?;
    /// let report = BlockSolver::from_game(&game).solve(&Budget::unlimited());
    /// assert_eq!(report.solution().map(Plan::from), Some("R~".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_game(game: &Game<R>) -> Self
    where
        R: Clone,
    {
        BlockSolver::new(&game.to_level()).with_rules(game.rules().clone())
    }

    /// Plays by other rules, named or your own.
    pub fn with_rules<Q: RuleSet>(self, rules: Q) -> BlockSolver<Q> {
        let Self { level, optimize, threads, .. } = self;
        let named = rules.named().unwrap_or(level.rules());
        BlockSolver { level: level.with_rules(named), rules, optimize, threads }
    }

    /// Looks for this solution instead of [`Optimize::Auto`].
    pub fn with_optimize(self, optimize: Optimize) -> Self {
        Self { optimize, ..self }
    }

    /// Allows `threads` instead of one, where a solver can use them.
    pub fn with_threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Searches within `budget`.
    pub fn solve(&self, budget: &Budget) -> Report<Step> {
        let report = match self.engine() {
            Some(engine) => engine.solve(budget),
            None => general::solve(&self.level, &self.rules, self.optimize, budget),
        };
        replayed(&self.level, &self.rules, report)
    }

    /// The same, with the solution `plan` in hand: one saved in a file, say. The report's solution is never worse. In classic
    /// Sokoban a search for the best one ends as soon as its lower bound comes up to that.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_solvers::blocks::{BlockSolver, Optimize};
    ///
    /// let solver = BlockSolver::new(&"######\n# @$.#\n######".parse()?).with_optimize(Optimize::Moves);
    /// assert!(solver.solve_with(&"lrR".parse()?, &Budget::unlimited().with_nodes(0))?.solution().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `plan` does not solve the level.
    pub fn solve_with(&self, plan: &Plan, budget: &Budget) -> Result<Report<Step>, ReplayError> {
        let (level, rules) = (&self.level, &self.rules);
        let report = match self.engine() {
            Some(engine) => engine.solve_with(plan, budget)?,
            None => improve::better(
                level,
                rules,
                level.verify_under(rules, plan)?,
                self.optimize,
                budget,
            ),
        };
        Ok(replayed(level, rules, report))
    }

    /// Shortens the solution `plan` within `budget`. The report's solution is never worse.
    ///
    /// Classic Sokoban is searched near `plan`, which suits levels of any difficulty.
    /// Under other rules this is a short search for the best solution.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_solvers::blocks::{BlockSolver, Optimize};
    ///
    /// let solver = BlockSolver::new(&"######\n# @$.#\n######".parse()?).with_optimize(Optimize::Moves);
    /// let report = solver.improve(&"lrR".parse()?, &Budget::unlimited())?;
    /// assert_eq!(report.solution().unwrap().actions.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `plan` does not solve the level.
    pub fn improve(&self, plan: &Plan, budget: &Budget) -> Result<Report<Step>, ReplayError> {
        let (level, metric) = (&self.level, self.optimize.metric());
        let report = match self.engine() {
            Some(engine) => engine.improve(plan, budget)?,
            None => improve::by_solving(
                level,
                &self.rules,
                level.verify_under(&self.rules, plan)?,
                metric,
                budget,
            ),
        };
        Ok(replayed(level, &self.rules, report))
    }

    /// Whether the level can be solved.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_solvers::blocks::BlockSolver;
    ///
    /// assert_eq!(BlockSolver::new(&"######\n#$.@ #\n######".parse()?).is_solvable(&Budget::unlimited()), Ok(false));
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn is_solvable(&self, budget: &Budget) -> Result<bool, StopReason> {
        let (engine, meter) = (self.engine(), &mut budget.start());
        let quickly = |engine: &Engine| engine.is_solvable(meter.phase(QUICK_NODES).budget()).ok();
        if let Some(is_solvable) = engine.as_ref().and_then(quickly) {
            return Ok(is_solvable);
        }
        let rest = &meter.remaining();
        let report = match engine {
            Some(_) if budget.nodes().is_some_and(|nodes| nodes <= QUICK_NODES) => {
                return Err(StopReason::NodeLimit);
            }
            Some(engine) => engine.with_optimize(Optimize::Any).solve(rest),
            None => general::solve(&self.level, &self.rules, Optimize::Any, rest),
        };
        let verdict = meter.conclude(replayed(&self.level, &self.rules, report))?;
        Ok(verdict != Verdict::Unsolvable)
    }

    /// Counts the positions that can be reached, through solved ones too.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_solvers::blocks::BlockSolver;
    ///
    /// let level = "######\n#@$. #\n######".parse()?;
    /// assert_eq!(BlockSolver::new(&level).count_positions(&Budget::unlimited()).positions, 6);
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn count_positions(&self, budget: &Budget) -> PositionCount {
        count::positions(&self.level, &self.rules, budget)
    }

    /// Classic Sokoban has an engine of its own, unless the level is too large for that.
    fn engine(&self) -> Option<Engine> {
        let engine = self.rules.named().and_then(|_| Engine::new(&self.level).ok())?;
        Some(engine.with_optimize(self.optimize).with_threads(self.threads))
    }
}

/// A solution that does not replay, as under rules that break their promises, is no answer.
pub(super) fn replayed(
    level: &Level,
    rules: &impl RuleSet,
    mut report: Report<Step>,
) -> Report<Step> {
    if let Some(solution) = report.solution() {
        let plan = Plan::from(solution);
        if level.verify_under(rules, &plan).as_ref() != Ok(&plan) {
            report.outcome = Outcome::Stopped(Stopped::new(StopReason::BrokenContract, Cost::ZERO));
        }
    }
    report
}
