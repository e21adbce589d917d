//! The solver's interface.

use std::sync::Arc;

use puzzlekit_blocks::{Level, Optimize, Plan, ReplayError, Step};
use puzzlekit_search::{Budget, Cost, Outcome, Report, Stats, StopReason, Threads};

use super::extensions::{Extensions, Snapshot};
use super::lower_bound::Bound;
use super::quick;
use super::run::Run;
use crate::board::{Board, Frame, Unsupported, with_width};
use crate::knowledge::Knowledge;
use crate::technique::{Technique, Techniques};

/// Solves one level of classic Sokoban.
///
/// A report's costs and bounds are in the count that is optimised first, which for
/// [`Optimize::Auto`] and [`Optimize::Any`] is pushes. At a limit, a search for the best solution
/// returns the best one in hand, if there is one, with the lower bound that it has proved.
///
/// ```
/// use puzzlekit_blocks::{Level, Optimize, Plan};
/// use puzzlekit_search::Budget;
/// use puzzlekit_sokoban::Solver;
///
/// let level: Level = "#######\n#  $ .#\n#@$  .#\n#######".parse()?;
/// let report = Solver::new(&level)?.with_optimize(Optimize::Moves).solve(&Budget::unlimited());
/// let solution = report.solution().unwrap();
/// assert!(solution.is_optimal());
/// assert_eq!(Plan::from(solution).pushes(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    level: Level,
    pub(crate) frame: Frame,
    optimize: Optimize,
    threads: Threads,
    techniques: Techniques,
    extensions: Extensions,
}

impl Solver {
    /// A solver for `level`. This takes next to no time.
    ///
    /// # Errors
    /// If the level is not classic Sokoban, or is too large.
    pub fn new(level: &Level) -> Result<Self, Unsupported> {
        let frame = Frame::new(level)?;
        Ok(Self {
            level: level.clone(),
            frame,
            optimize: Optimize::Auto,
            threads: Threads::ONE,
            techniques: Techniques::default(),
            extensions: Extensions::default(),
        })
    }

    /// Looks for this solution instead of [`Optimize::Auto`].
    pub fn with_optimize(self, optimize: Optimize) -> Self {
        Self { optimize, ..self }
    }

    /// Deals its searches out to `threads`, instead of letting them take turns on one. They still meet each other and share what
    /// they learn. Which solution is found can then differ from run to run, but no optimum does.
    pub fn with_threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Switches `technique` off.
    pub fn without(self, technique: Technique) -> Self {
        Self { techniques: self.techniques.without(technique), ..self }
    }

    /// Drops every position that `is_dead` holds for, besides those that our tests find. Proofs rest on
    /// your word that no such position can be solved.
    ///
    /// ```
    /// use puzzlekit_search::{Budget, Outcome};
    /// use puzzlekit_sokoban::Solver;
    ///
    /// let solver = Solver::new(&"######\n#@$ .#\n######".parse()?)?.with_deadlock_test(|_| true);
    /// assert_eq!(solver.solve(&Budget::unlimited()).outcome, Outcome::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_deadlock_test(
        mut self,
        is_dead: impl Fn(&Snapshot<'_>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.extensions.tests.push(Arc::new(is_dead));
        self
    }

    /// Has the forward searches for any solution also work towards a lower `feature`. It changes no
    /// proof. Several features are added up.
    pub fn with_feature(
        mut self,
        feature: impl Fn(&Snapshot<'_>) -> u16 + Send + Sync + 'static,
    ) -> Self {
        self.extensions.features.push(Arc::new(feature));
        self
    }

    /// Searches within `budget`.
    pub fn solve(&self, budget: &Budget) -> Report<Step> {
        let report = with_width!(self.frame, W => self.run::<W>(None, budget, |run| run.solve()));
        report.unwrap_or(Report::new(Outcome::Unsolvable, Stats::default()))
    }

    /// The same, with the solution `plan` in hand. A search for the best one ends as soon as its lower bound comes up to
    /// that, and returns none that is worse.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_sokoban::Solver;
    ///
    /// let solver = Solver::new(&"######\n#@$ .#\n######".parse()?)?;
    /// assert!(solver.solve_with(&"RR".parse()?, &Budget::unlimited().with_nodes(0))?.solution().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `plan` does not solve the level.
    pub fn solve_with(&self, plan: &Plan, budget: &Budget) -> Result<Report<Step>, ReplayError> {
        let plan = self.level.verify(plan)?;
        let report =
            with_width!(self.frame, W => self.run::<W>(Some(&plan), budget, |run| run.solve()));
        Ok(report.expect("a level that has a solution is not stranded"))
    }

    /// Whether the level can be solved, by a plain search that learns nothing about it first. That suits very many small
    /// levels; [`solve`](Self::solve) settles far harder ones. Techniques and tests of your own play no part.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_sokoban::Solver;
    ///
    /// assert_eq!(Solver::new(&"######\n#$@ .#\n######".parse()?)?.is_solvable(&Budget::unlimited()), Ok(false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn is_solvable(&self, budget: &Budget) -> Result<bool, StopReason> {
        if self.level.stranded().is_some() {
            return Ok(false);
        }
        with_width!(self.frame, W => {
            let board = Board::<W>::new(&self.level, &self.frame).expect("the width was chosen for the frame");
            quick::is_solvable(board, budget)
        })
    }

    /// As much of `bound` as can be proved within `budget`. It is infinite if it shows that the
    /// level cannot be solved. Distances allow for the side of a box that the robot is on.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_sokoban::{Bound, Solver};
    ///
    /// let level = "########\n#      #\n# $$ ..#\n#      #\n#@     #\n########".parse()?;
    /// let solver = Solver::new(&level)?;
    /// let bounds = Bound::ALL.iter().map(|&bound| solver.lower_bound(bound, &Budget::unlimited()));
    /// assert_eq!(bounds.map(|cost| cost.get()).collect::<Vec<_>>(), [5, 6, 8]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lower_bound(&self, bound: Bound, budget: &Budget) -> Cost {
        with_width!(self.frame, W => {
            self.knowledge::<W>(budget).map_or(Cost::INFINITE, |(knowledge, rest)| bound.of(&knowledge, &mut rest.start()))
        })
    }

    /// Shortens the solution `plan`, by [searches near it](crate::improve) and afresh, until it is proved best, the widest of them
    /// finds no better one, or `budget` is spent. The report's solution is never worse than `plan`.
    ///
    /// ```
    /// use puzzlekit_blocks::Level;
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_sokoban::Solver;
    ///
    /// let level: Level = "#######\n#     #\n#@$ . #\n#     #\n#######".parse()?;
    /// let detour = "RRurrdLulldR".parse()?;
    /// let report = Solver::new(&level)?.improve(&detour, &Budget::unlimited())?;
    /// assert_eq!(report.solution().unwrap().actions.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `plan` does not solve the level.
    pub fn improve(&self, plan: &Plan, budget: &Budget) -> Result<Report<Step>, ReplayError> {
        let plan = self.level.verify(plan)?;
        let report =
            with_width!(self.frame, W => self.run::<W>(Some(&plan), budget, |run| run.improve()));
        Ok(report.expect("a level that has a solution is not stranded"))
    }

    /// Fresh knowledge, which gets a quarter of a memory limit, and the rest of `budget`; `None` if the
    /// level is stranded.
    fn knowledge<const W: usize>(&self, budget: &Budget) -> Option<(Knowledge<W>, Budget)> {
        let knowledge = Knowledge::in_frame(&self.level, self.frame, self.techniques)
            .expect("the width was chosen for the frame");
        let caches = budget.memory().map_or(Knowledge::<W>::DEFAULT_MEMORY, |limit| limit / 4);
        let rest = budget
            .memory()
            .map_or(budget.clone(), |limit| budget.clone().with_memory(limit - caches));
        self.level.stranded().is_none().then(|| (knowledge.with_memory(caches), rest))
    }

    fn run<const W: usize>(
        &self,
        in_hand: Option<&Plan>,
        budget: &Budget,
        work: impl FnOnce(Run<'_, W>) -> Report<Step>,
    ) -> Option<Report<Step>> {
        let (knowledge, rest) = self.knowledge(budget)?;
        Some(work(Run::new(
            &knowledge,
            &self.extensions,
            self.threads,
            self.optimize,
            in_hand,
            &rest,
        )))
    }
}
