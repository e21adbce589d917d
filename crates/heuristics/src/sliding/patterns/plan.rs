//! Working out which tables some partitions need, before any is built.

use std::marker::PhantomData;

use puzzlekit_grid::{Cell, Symmetry};
use puzzlekit_search::Budget;

use super::layout::{Counted, Layout, MOST_CELLS, mask};
use super::memo::MOST_SUMS;
use super::pattern::Pattern;
use super::view::PatternView;
use super::{Partition, TilePatterns, WeightedPatterns};
use crate::TileGoal;
use crate::abstraction::DistanceTable;
use crate::table::{Table, TableError, TableSource, TableSpec};

/// One group of tiles: which table it reads, and through which symmetry.
#[derive(Debug)]
struct Group {
    homes: Vec<Cell>,
    pattern: Pattern,
    symmetry: Symmetry,
    spec: usize,
}

/// Whether tables heed what tiles cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    Moves,
    Costs,
}

/// The tables that some [`TilePatterns`] or [`WeightedPatterns`] need. Groups of tiles share one if
/// their homes, and any costs, are mirror images of each other.
#[derive(Debug)]
pub struct TilePatternsPlan<H = TilePatterns> {
    goal: TileGoal,
    layouts: Vec<Layout>,
    specs: Vec<TableSpec<'static>>,
    groups: Vec<Group>,
    /// The groups of each partition.
    sums: Vec<Vec<usize>>,
    heuristic: PhantomData<H>,
}

impl TilePatterns {
    /// Plans disjoint additive tables for each of `partitions`, with reflection.
    ///
    /// # Errors
    /// If the board or a group is too large, for any machine or for `budget`.
    pub fn additive(
        goal: &TileGoal,
        partitions: &[Partition],
        budget: &Budget,
    ) -> Result<TilePatternsPlan, TableError> {
        TilePatternsPlan::new(goal, partitions, Counted::OwnMoves, Unit::Moves, budget)
    }

    /// Plans Culberson and Schaeffer's fringe table: all the moves that it takes to bring home the
    /// blank, and the row and column furthest from its home. It knows nothing of the other tiles, so
    /// take its [`Max`](crate::Max) with [`Manhattan`](crate::Manhattan).
    ///
    /// # Errors
    /// If the board is too large, for any machine or for `budget`.
    pub fn fringe(goal: &TileGoal, budget: &Budget) -> Result<TilePatternsPlan, TableError> {
        let (shape, blank) = (goal.shape, goal.shape.point(goal.blank));
        let furthest = |at: u32, len: u32| if 2 * at < len { len - 1 } else { 0 };
        let (column, row) = (furthest(blank.x, shape.width()), furthest(blank.y, shape.height()));
        let in_fringe = |&cell: &Cell| {
            cell != goal.blank && (shape.point(cell).x == column || shape.point(cell).y == row)
        };
        let fringe = Partition::sorted(vec![shape.cells().filter(in_fringe).collect()]);
        TilePatternsPlan::new(goal, &[fringe], Counted::AllMoves, Unit::Moves, budget)
    }
}

impl WeightedPatterns {
    /// Plans disjoint additive tables for each of `partitions` and their mirror images, at the costs
    /// of `goal`.
    ///
    /// # Errors
    /// If the board or a group is too large, for any machine or for `budget`.
    pub fn additive(
        goal: &TileGoal,
        partitions: &[Partition],
        budget: &Budget,
    ) -> Result<TilePatternsPlan<Self>, TableError> {
        TilePatternsPlan::new(goal, partitions, Counted::OwnMoves, Unit::Costs, budget)
    }
}

impl<H> TilePatternsPlan<H> {
    fn new(
        goal: &TileGoal,
        partitions: &[Partition],
        counted: Counted,
        unit: Unit,
        budget: &Budget,
    ) -> Result<Self, TableError> {
        let mut meter = budget.start();
        let mut homes = partitions.iter().flat_map(|partition| partition.groups.concat());
        if goal.shape.cell_count() > MOST_CELLS {
            return Err(TableError::Unsupported(format!(
                "tile patterns are for boards of up to {MOST_CELLS} cells"
            )));
        } else if homes.any(|home| home == goal.blank || home.index() >= goal.shape.cell_count()) {
            return Err(TableError::Unsupported(
                "the partition was made for another goal".to_owned(),
            ));
        }
        let mut plan = Self {
            goal: goal.clone(),
            layouts: Vec::new(),
            specs: Vec::new(),
            groups: Vec::new(),
            sums: Vec::new(),
            heuristic: PhantomData,
        };
        if partitions.len() > MOST_SUMS {
            return Err(TableError::Unsupported(format!(
                "at most {MOST_SUMS} partitions can be combined"
            )));
        }
        let reflections = partitions.iter().flat_map(|partition| partition.reflections(goal));
        for partition in partitions.iter().cloned().chain(reflections) {
            if plan.sums.len() == MOST_SUMS {
                break;
            }
            let mut sum = Vec::new();
            for homes in partition.groups {
                if !plan.layouts.iter().any(|layout| layout.orders.len == homes.len()) {
                    plan.layouts.push(Layout::new(goal.shape, homes.len(), counted, &mut meter)?);
                }
                sum.extend(plan.group(homes, unit));
            }
            if !plan.sums.contains(&sum) {
                plan.sums.push(sum);
            }
        }
        Ok(plan)
    }

    /// The number of the group with these `homes`, which is added if it is new.
    fn group(&mut self, homes: Vec<Cell>, unit: Unit) -> Option<usize> {
        if let Some(known) = self.groups.iter().position(|group| group.homes == homes) {
            return Some(known);
        }
        let layout = self.layouts.iter().find(|layout| layout.orders.len == homes.len())?;
        let orientations = self.goal.shape.symmetries().map(|symmetry| {
            let cells = mask(homes.iter().map(|&home| symmetry.cell(home)));
            let blank = layout.zone(cells, symmetry.cell(self.goal.blank).index()).trailing_zeros()
                as usize;
            let mut ordered = homes.clone();
            ordered.sort_by_key(|&home| symmetry.cell(home));
            let tiles = ordered.iter().filter_map(|&home| self.goal.resident(home));
            let costs =
                (unit == Unit::Costs).then(|| tiles.map(|tile| self.goal.cost(tile)).collect());
            (Pattern { layout: layout.clone(), cells, blank, costs }, symmetry)
        });
        let (pattern, symmetry) = orientations
            .min_by_key(|(pattern, _)| (pattern.cells, pattern.blank, pattern.costs.clone()))?;
        let description = pattern.description();
        let spec =
            self.specs.iter().position(|spec| spec.description() == description).unwrap_or_else(
                || {
                    self.specs.push(pattern.clone().spec());
                    self.specs.len() - 1
                },
            );
        self.groups.push(Group { homes, pattern, symmetry, spec });
        Some(self.groups.len() - 1)
    }

    /// The tables, in the order in which they are loaded.
    pub fn specs(&self) -> &[TableSpec<'static>] {
        &self.specs
    }

    /// The bytes that the loaded heuristic takes.
    pub fn size(&self) -> usize {
        self.specs.iter().fold(self.layout_size(), |size, spec| size.saturating_add(spec.size()))
    }

    /// The most bytes held at once if all the tables have to be built.
    pub fn peak_memory(&self) -> usize {
        let step = |(held, peak): (usize, usize), spec: &TableSpec<'_>| {
            (held.saturating_add(spec.size()), peak.max(held.saturating_add(spec.peak_memory())))
        };
        self.specs.iter().fold((self.layout_size(), 0), step).1
    }

    fn layout_size(&self) -> usize {
        self.layouts.iter().map(|layout| layout.size()).sum()
    }

    /// Each group with its table, and the bytes that they take.
    fn views(
        &self,
        source: &(impl TableSource + ?Sized),
        budget: &Budget,
    ) -> Result<(Vec<PatternView>, usize), TableError> {
        let mut meter = budget.start();
        meter.claim_memory(self.layout_size())?;
        let mut tables = Vec::new();
        for spec in &self.specs {
            let table = Table::fetch(spec, source, &meter.remaining())?;
            meter.claim_memory(table.size())?;
            tables.push(table);
        }
        let view = |group: &Group| {
            PatternView::new(
                &self.goal,
                &group.homes,
                group.symmetry,
                group.pattern.clone(),
                tables[group.spec].clone(),
            )
        };
        Ok((self.groups.iter().map(view).collect(), meter.held_memory()))
    }
}

impl TilePatternsPlan {
    /// Gets the tables from `source`.
    ///
    /// # Errors
    /// If one can neither be found nor be built within `budget`.
    pub fn load(
        &self,
        source: &(impl TableSource + ?Sized),
        budget: &Budget,
    ) -> Result<TilePatterns, TableError> {
        let (views, size) = self.views(source, budget)?;
        Ok(TilePatterns::assemble(&self.goal, views, &self.sums, size))
    }
}

impl TilePatternsPlan<WeightedPatterns> {
    /// Gets the tables from `source`.
    ///
    /// # Errors
    /// If one can neither be found nor be built within `budget`.
    pub fn load(
        &self,
        source: &(impl TableSource + ?Sized),
        budget: &Budget,
    ) -> Result<WeightedPatterns, TableError> {
        let (views, size) = self.views(source, budget)?;
        let parts = views.into_iter().zip(&self.groups).map(|(view, group)| {
            let excesses = DistanceTable::new(view.table.clone(), &self.specs[group.spec]);
            (view, excesses)
        });
        Ok(WeightedPatterns::assemble(&self.goal, parts.collect(), &self.sums, size))
    }
}
