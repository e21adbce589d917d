//! Which tables of classes a heuristic needs, and in which mirrors it reads them.

use puzzlekit_grid::{Cell, Symmetry};
use puzzlekit_search::Budget;

use super::arrangements::{MOST_CELLS, MOST_CLASSES};
use super::build::{build, peak_memory};
use super::classes::{MOST_VIEWS, TileClasses};
use super::pattern::ClassPattern;
use crate::table::{Table, TableError, TableSource, TableSpec};
use crate::{Partition, PartitionError, TileGoal};

/// The tables that some [`TileClasses`] need, before any is built or opened.
///
/// ```
/// use puzzlekit_heuristics::{Partition, TileClassesPlan, TileGoal};
/// use puzzlekit_tiles::{NamedGoal, SlidingTiles};
///
/// let goal = TileGoal::from_puzzle(&SlidingTiles::new(&NamedGoal::Last.board("4x4".parse()?)))?;
/// let plan = TileClassesPlan::new(&goal, &[Partition::from_sizes(&goal, &[5, 5, 5])?])?;
/// assert_eq!((plan.specs().len(), plan.size()), (1, 6_054_048));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TileClassesPlan {
    goal: TileGoal,
    patterns: Vec<ClassPattern>,
    specs: Vec<TableSpec<'static>>,
    /// Each look-up: the index of a pattern, and the mirror in which it sees the board.
    views: Vec<(usize, Symmetry)>,
}

impl TileClassesPlan {
    /// The most cells of a board.
    pub const MOST_CELLS: usize = MOST_CELLS;

    /// Partitions into classes of these sizes that go well together, the best first. Each pair of them
    /// cuts across each other, and on a square with the blank on a diagonal, the pair shares one table.
    ///
    /// # Errors
    /// Unless the sizes add up to the number of tiles.
    pub fn partitions(goal: &TileGoal, sizes: &[usize]) -> Result<Vec<Partition>, PartitionError> {
        super::partitions::several(goal, sizes)
    }

    /// A table for each of `partitions`, whose groups are the classes. The tiles that are in no group
    /// are one more class, and a partition that mirrors an earlier one shares its table.
    ///
    /// # Errors
    /// If the board has more than 16 cells, a partition more than four classes, or there would be more
    /// than four tables.
    pub fn new(goal: &TileGoal, partitions: &[Partition]) -> Result<Self, TableError> {
        let (shape, blank) = (goal.shape, goal.blank);
        let refuse = |what: String| Err(TableError::Unsupported(what));
        if shape.cell_count() > MOST_CELLS {
            return refuse(format!("tables of classes are for boards of up to {MOST_CELLS} cells"));
        }
        let mirrors: Vec<_> = shape.symmetries().filter(|turn| turn.cell(blank) == blank).collect();
        let (mut patterns, mut views, mut seen) = (Vec::new(), Vec::new(), Vec::new());
        for partition in partitions {
            let group = |home| partition.groups.iter().position(|group| group.contains(&home));
            let classes_in = |mirror: Symmetry| numbered(goal, |home| group(mirror.cell(home)));
            let classes = numbered(goal, group);
            if classes.iter().any(|&class| usize::from(class) >= MOST_CLASSES) {
                return refuse(format!(
                    "a table has at most {MOST_CLASSES} classes, and the tiles in no group are one"
                ));
            } else if seen.contains(&classes) {
                continue;
            }
            for (order, &mirror) in mirrors.iter().enumerate() {
                if !seen.contains(&classes_in(mirror)) {
                    seen.push(classes_in(mirror));
                    views.push((order, patterns.len(), mirror));
                }
            }
            patterns.push(ClassPattern::new(shape, blank, classes));
        }
        if patterns.len() > MOST_VIEWS {
            return refuse(format!("a heuristic reads at most {MOST_VIEWS} tables of classes"));
        }
        // Each table is read before any is read again in a mirror.
        views.sort_by_key(|&(order, ..)| order);
        let views = views.into_iter().take(MOST_VIEWS).map(|(_, index, mirror)| (index, mirror));
        let specs = patterns.iter().cloned().map(spec).collect();
        Ok(Self { goal: goal.clone(), patterns, specs, views: views.collect() })
    }

    /// Its tables.
    pub fn specs(&self) -> &[TableSpec<'static>] {
        &self.specs
    }

    /// The bytes of its tables.
    pub fn size(&self) -> usize {
        self.patterns.iter().map(ClassPattern::size).sum()
    }

    /// The bytes that building them all takes at most, the tables included.
    pub fn peak_memory(&self) -> usize {
        let scratch = self.patterns.iter().map(|pattern| peak_memory(pattern) - pattern.size());
        self.size() + scratch.max().unwrap_or(0)
    }

    /// The heuristic, with its tables from `source`.
    ///
    /// # Errors
    /// If they cannot be had within `budget`.
    pub fn load(
        &self,
        source: &(impl TableSource + ?Sized),
        budget: &Budget,
    ) -> Result<TileClasses, TableError> {
        let (mut meter, mut tables) = (budget.start(), Vec::new());
        for spec in self.specs() {
            tables.push(Table::fetch(spec, source, &meter.remaining())?);
            meter.claim_memory(spec.size())?;
        }
        let view = |&(index, mirror): &(usize, _)| (&self.patterns[index], &tables[index], mirror);
        Ok(TileClasses::new(&self.goal, self.views.iter().map(view), self.size()))
    }
}

fn spec(pattern: ClassPattern) -> TableSpec<'static> {
    let (description, size, peak) = (pattern.description(), pattern.size(), peak_memory(&pattern));
    TableSpec::new(description, size, peak, move |context| build(&pattern, context))
}

/// The class of each home, if those of one `group` are alike. Classes are numbered as they come, so that
/// equal partitions have equal numbers.
fn numbered(goal: &TileGoal, group: impl Fn(Cell) -> Option<usize>) -> Vec<u8> {
    let mut known = Vec::new();
    let mut class = |group| {
        known.iter().position(|&other| other == group).unwrap_or_else(|| {
            known.push(group);
            known.len() - 1
        })
    };
    goal.shape
        .cells()
        .map(|home| if home == goal.blank { 0 } else { class(group(home)) as u8 })
        .collect()
}
