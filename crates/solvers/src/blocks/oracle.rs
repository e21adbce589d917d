//! Exact labels for the positions of a level.

use std::collections::HashSet;

use puzzlekit_blocks::{Action, Level, Optimize, Position, Step, Tablebase};
use puzzlekit_grid::{Cell, DirectionSet};
use puzzlekit_search::{Budget, Cost, Outcome};

use super::solver::BlockSolver;

/// Knows how far any position of one level is from the goal: from a [`Tablebase`] if that fits a budget, and otherwise
/// by searches. A position is a [`Level`] that differs only in where the robot and the boxes are.
///
/// ```
/// use puzzlekit_search::Budget;
/// use puzzlekit_solvers::blocks::{Distance, Oracle};
///
/// let (level, budget) = ("######\n#@$ .#\n######".parse()?, &Budget::unlimited());
/// let oracle = Oracle::new(&level, budget);
/// assert_eq!(oracle.moves_left(&level, budget)?, Distance::Exact(2));
/// assert_eq!(oracle.moves_left(&"######\n#$@ .#\n######".parse()?, budget)?, Distance::Lost);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Oracle {
    level: Level,
    table: Option<Tablebase>,
}

/// How far a position is from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    /// The fewest there can be.
    Exact(u64),
    /// It is proved that the position cannot be solved.
    Lost,
    /// A limit came first.
    Unknown,
}

impl From<Cost> for Distance {
    fn from(cost: Cost) -> Self {
        if cost.is_finite() { Self::Exact(cost.get()) } else { Self::Lost }
    }
}

/// All that an [`Oracle`] says of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The fewest moves that solve it.
    pub moves_left: Distance,
    /// The fewest pushes, which may take another solution.
    pub pushes_left: Distance,
    /// Whether it cannot be solved, if that is known.
    pub is_lost: Option<bool>,
    /// Its best steps, if they are known.
    pub best: Option<BestSteps>,
}

/// The steps with which a solution of the fewest moves can begin. A solved position has none, nor has a lost one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestSteps {
    legal: Vec<Step>,
    best: Vec<Step>,
}

impl BestSteps {
    /// All of them.
    pub fn steps(&self) -> &[Step] {
        &self.best
    }

    /// Whether `action` comes to one of them.
    pub fn includes(&self, action: Action) -> bool {
        action.step_among(self.legal.iter().copied()).is_some_and(|step| self.best.contains(&step))
    }
}

/// An [`Oracle`] was asked about another level than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not a position of the oracle's level: its walls, targets, boxes or rules differ")]
#[non_exhaustive]
pub struct OtherLevel;

impl Oracle {
    /// The oracle of `level`, with a table if that can be made within `budget`. Each of its positions is a node.
    pub fn new(level: &Level, budget: &Budget) -> Self {
        Self { level: level.clone(), table: Tablebase::new(level, budget).ok() }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Whether it answers from a table. It then needs no budget, and nothing is unknown.
    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// The fewest moves that solve `position`. Here and below, each search gets all of `budget`.
    ///
    /// # Errors
    /// It is of another level.
    pub fn moves_left(&self, position: &Level, budget: &Budget) -> Result<Distance, OtherLevel> {
        Ok(self.source(position, budget)?.distance(Optimize::Moves))
    }

    /// The fewest pushes that solve `position`.
    ///
    /// # Errors
    /// It is of another level.
    pub fn pushes_left(&self, position: &Level, budget: &Budget) -> Result<Distance, OtherLevel> {
        Ok(self.source(position, budget)?.distance(Optimize::Pushes))
    }

    /// Whether `position` cannot be solved, if that is known.
    ///
    /// # Errors
    /// It is of another level.
    pub fn is_lost(&self, position: &Level, budget: &Budget) -> Result<Option<bool>, OtherLevel> {
        Ok(self.source(position, budget)?.is_lost())
    }

    /// The best steps in `position`, if they are known.
    ///
    /// # Errors
    /// It is of another level.
    pub fn best_steps(
        &self,
        position: &Level,
        budget: &Budget,
    ) -> Result<Option<BestSteps>, OtherLevel> {
        let source = self.source(position, budget)?;
        Ok(source.best_steps(source.distance(Optimize::Moves)))
    }

    /// All of those.
    ///
    /// # Errors
    /// `position` is of another level.
    pub fn label(&self, position: &Level, budget: &Budget) -> Result<Label, OtherLevel> {
        let source = self.source(position, budget)?;
        let distances = [Optimize::Moves, Optimize::Pushes].map(|count| source.distance(count));
        let is_lost = match distances {
            [Distance::Unknown, Distance::Unknown] => source.is_lost(),
            _ => Some(distances.contains(&Distance::Lost)),
        };
        let [moves_left, pushes_left] =
            if is_lost == Some(true) { [Distance::Lost; 2] } else { distances };
        Ok(Label { moves_left, pushes_left, is_lost, best: source.best_steps(moves_left) })
    }

    /// Every position on any solution of the level that has the fewest moves, in the order of play; `None` if those are unknown.
    /// [`with_neighbors`] adds what is one step off.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_solvers::blocks::{Oracle, with_neighbors};
    ///
    /// let oracle = Oracle::new(&"######\n#@$ .#\n######".parse()?, &Budget::unlimited());
    /// let positions = oracle.optimal_positions(&Budget::unlimited()).unwrap();
    /// assert_eq!((positions.len(), with_neighbors(&positions).len()), (3, 5));
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn optimal_positions(&self, budget: &Budget) -> Option<Vec<Level>> {
        let mut found = Distinct::default();
        if !self.is_lost(&self.level, budget).ok()?? {
            found.add(self.level.clone());
        }
        let mut done = 0;
        while let Some(position) = found.positions.get(done).cloned() {
            budget.start().check().ok()?;
            let best = self.best_steps(&position, budget).ok()??;
            let successors = position.successors().into_iter();
            successors
                .filter(|(step, _)| best.steps().contains(step))
                .for_each(|(_, next)| found.add(next));
            done += 1;
        }
        Some(found.positions)
    }

    fn source<'a>(
        &'a self,
        position: &Level,
        budget: &'a Budget,
    ) -> Result<Source<'a>, OtherLevel> {
        let position = self.level.with_position_of(position).ok_or(OtherLevel)?;
        let Some(table) = &self.table else { return Ok(Source::Search(position, budget)) };
        let boxes =
            position.boxes().iter().copied().zip(position.layout().handles().iter().copied());
        Ok(Source::Table(
            table,
            table.puzzle().position(position.robot(), boxes).ok_or(OtherLevel)?,
        ))
    }
}

/// `positions`, which are of one level, and then every other that is one legal step from one of them.
pub fn with_neighbors(positions: &[Level]) -> Vec<Level> {
    let (mut all, neighbors) = (Distinct::default(), positions.iter().flat_map(Level::successors));
    positions
        .iter()
        .cloned()
        .chain(neighbors.map(|(_, next)| next))
        .for_each(|position| all.add(position));
    all.positions
}

/// Positions of one level, each once.
#[derive(Default)]
struct Distinct {
    positions: Vec<Level>,
    seen: HashSet<(Cell, Vec<Cell>, Vec<DirectionSet>)>,
}

impl Distinct {
    fn add(&mut self, position: Level) {
        if self.seen.insert((
            position.robot(),
            position.boxes().to_vec(),
            position.layout().handles().to_vec(),
        )) {
            self.positions.push(position);
        }
    }
}

/// A position, and where the answers about it come from.
enum Source<'a> {
    Table(&'a Tablebase, Position),
    Search(Level, &'a Budget),
}

impl Source<'_> {
    fn distance(&self, count: Optimize) -> Distance {
        match self {
            Self::Table(table, position) if count == Optimize::Moves => {
                table.moves(position).into()
            }
            Self::Table(table, position) => table.pushes(position).into(),
            Self::Search(position, budget) => {
                match BlockSolver::new(position).with_optimize(count).solve(budget).outcome {
                    Outcome::Solved(solution) if solution.is_optimal() => solution.cost.into(),
                    Outcome::Unsolvable => Distance::Lost,
                    Outcome::Solved(_) | Outcome::Stopped(_) => Distance::Unknown,
                }
            }
        }
    }

    fn is_lost(&self) -> Option<bool> {
        match self {
            Self::Table(table, position) => Some(!table.moves(position).is_finite()),
            Self::Search(position, budget) => {
                BlockSolver::new(position).is_solvable(budget).ok().map(|is_solvable| !is_solvable)
            }
        }
    }

    fn best_steps(&self, moves_left: Distance) -> Option<BestSteps> {
        let wanted = match moves_left {
            Distance::Exact(0) | Distance::Lost => {
                return Some(BestSteps { legal: Vec::new(), best: Vec::new() });
            }
            Distance::Exact(moves) => Distance::Exact(moves - 1),
            Distance::Unknown => return None,
        };
        let after: Vec<(Step, Distance)> = match self {
            Self::Table(table, position) => table
                .moves_after(position)
                .into_iter()
                .map(|(step, left)| (step, left.into()))
                .collect(),
            Self::Search(position, budget) => {
                let after =
                    |(step, next)| (step, Self::Search(next, budget).distance(Optimize::Moves));
                position.successors().into_iter().map(after).collect()
            }
        };
        let steps = |test: &dyn Fn(Distance) -> bool| {
            Vec::from_iter(after.iter().filter(|&&(_, left)| test(left)).map(|&(step, _)| step))
        };
        after
            .iter()
            .all(|&(_, left)| left != Distance::Unknown)
            .then(|| BestSteps { legal: steps(&|_| true), best: steps(&|left| left == wanted) })
    }
}
