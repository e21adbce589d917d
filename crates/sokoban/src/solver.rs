//! The solver's interface.

use puzzlekit_blocks::{Level, Optimize, Plan, ReplayError, Step};
use puzzlekit_search::{Budget, Outcome, Report, Threads};

use crate::board::{Frame, with_width};
use crate::run::Run;
use crate::{Technique, Techniques, Unsupported};

/// Solves one level of classic Sokoban.
///
/// A report's costs and bounds are in the count that is optimised first, which for
/// [`Optimize::Auto`] and [`Optimize::Any`] is pushes. At a limit, a search for the best solution
/// returns the best one in hand, if there is one.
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
    pub(crate) level: Level,
    pub(crate) frame: Frame,
    pub(crate) optimize: Optimize,
    pub(crate) threads: Threads,
    pub(crate) techniques: Techniques,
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
        })
    }

    /// Looks for this solution instead of [`Optimize::Auto`].
    pub fn with_optimize(self, optimize: Optimize) -> Self {
        Self { optimize, ..self }
    }

    /// Lets the strategies that look for any solution race on `threads`, instead of taking turns on
    /// one. Which of them wins can then differ from run to run.
    pub fn with_threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Switches `technique` off.
    pub fn without(self, technique: Technique) -> Self {
        Self { techniques: self.techniques.without(technique), ..self }
    }

    /// Searches within `budget`.
    pub fn solve(&self, budget: &Budget) -> Report<Step> {
        if self.level.stranded().is_some() {
            return Report::new(Outcome::Unsolvable, Default::default());
        }
        with_width!(self.frame, W => Run::<W>::new(self, budget).solve())
    }

    /// Shortens the solution `plan`, by searching ever wider vicinities of it until none holds a
    /// better one or `budget` is spent. The report's solution is never worse than `plan`.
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
        Ok(with_width!(self.frame, W => Run::<W>::new(self, budget).improve(plan)))
    }
}
