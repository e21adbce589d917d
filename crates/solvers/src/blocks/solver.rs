//! The one entry point, which picks a solver and checks its answer.

use puzzlekit_blocks::{Level, Plan, ReplayError, RuleSet, Rules, Step};
use puzzlekit_search::{Budget, Cost, Outcome, Report, StopReason, Stopped, Threads};
use puzzlekit_sokoban::Solver as Engine;

use super::{Optimize, PositionCount, count, general, improve};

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

/// A rule set from another crate, as a [`BlockSolver`] holds it.
#[derive(Clone, Debug)]
pub struct OwnRules<R>(R);

impl<R> BlockSolver<R> {
    /// Looks for this solution instead of [`Optimize::Auto`].
    pub fn with_optimize(self, optimize: Optimize) -> Self {
        Self { optimize, ..self }
    }

    /// Allows `threads` instead of one, where a solver can use them.
    pub fn with_threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }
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

    /// Plays by other named rules.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { level: self.level.with_rules(rules), rules, ..self }
    }

    /// Plays by a rule set of your own.
    pub fn with_own_rules<R: RuleSet>(self, rules: R) -> BlockSolver<OwnRules<R>> {
        let Self { level, optimize, threads, .. } = self;
        BlockSolver { level, rules: OwnRules(rules), optimize, threads }
    }

    /// Searches within `budget`.
    pub fn solve(&self, budget: &Budget) -> Report<Step> {
        let report = match self.engine() {
            Some(engine) => engine.solve(budget),
            None => general::solve(&self.level, self.rules, self.optimize, budget),
        };
        replayed(&self.level, &self.rules, report)
    }

    /// Shortens the solution `plan` within `budget`. The report's solution is never worse.
    ///
    /// Classic Sokoban is searched in the vicinity of `plan`, which suits levels of any difficulty.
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
            None => improve::by_solving(level, level.verify(plan)?, metric, budget),
        };
        Ok(replayed(level, &self.rules, report))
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
        count::positions(&self.level, self.rules, budget)
    }

    /// Classic Sokoban has an engine of its own, unless the level is too large for that.
    fn engine(&self) -> Option<Engine> {
        Some(Engine::new(&self.level).ok()?.with_optimize(self.optimize).with_threads(self.threads))
    }
}

impl<R: RuleSet> BlockSolver<OwnRules<R>> {
    /// Searches within `budget`.
    pub fn solve(&self, budget: &Budget) -> Report<Step> {
        let rules = &self.rules.0;
        replayed(&self.level, rules, general::solve(&self.level, rules, self.optimize, budget))
    }

    /// Counts the positions that can be reached, through solved ones too.
    pub fn count_positions(&self, budget: &Budget) -> PositionCount {
        count::positions(&self.level, &self.rules.0, budget)
    }
}

/// A solution that does not replay, as under rules that break their promises, is no answer.
fn replayed(level: &Level, rules: &impl RuleSet, mut report: Report<Step>) -> Report<Step> {
    if let Some(solution) = report.solution() {
        let plan = Plan::from(solution);
        if level.verify_under(rules, &plan).as_ref() != Ok(&plan) {
            report.outcome = Outcome::Stopped(Stopped::new(StopReason::Incomplete, Cost::ZERO));
        }
    }
    report
}
