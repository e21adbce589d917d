//! The tables of some partitions as a heuristic, where tiles have costs.

use puzzlekit_grid::Cell;
use puzzlekit_search::{Cost, Guarantee, Heuristic, MemoPolicy, Piece, Placement};

use super::heuristic::LARGE_TABLES;
use super::view::{Lookup, PatternView};
use crate::abstraction::DistanceTable;
use crate::sliding::{Explain, Explanation, Manhattan, Reason, Term, TileGoal, movement};
use crate::table::Processor;

/// Additive pattern databases for tiles that have costs: the greatest, over some partitions and their
/// mirror images, of the sum of what each group's own moves must cost. A tile in no group adds its
/// [`Manhattan`] distance. Consistent for any costs, zero included.
///
/// They are zero-aware, and have the limits of [`TilePatterns`](crate::TilePatterns). An entry holds
/// half of what its group costs beyond Manhattan distance, in as many bytes as the greatest needs.
///
/// ```
/// use puzzlekit_heuristics::table::TableBuilder;
/// use puzzlekit_heuristics::{Partition, TileGoal, WeightedPatterns};
/// use puzzlekit_search::{Budget, IdaStar, Search};
/// use puzzlekit_tiles::{SlidingTiles, WeightedTiles};
///
/// let heavy = WeightedTiles::new(SlidingTiles::new(&"123/456/780".parse()?), |tile| tile.get().into());
/// let (goal, budget) = (TileGoal::from_puzzle(&heavy)?, Budget::unlimited());
/// let partition = Partition::from_sizes(&goal, &[4, 4])?;
/// let heuristic = WeightedPatterns::additive(&goal, &[partition], &budget)?.load(&TableBuilder::new(), &budget)?;
///
/// let start = heavy.unweighted().state(&"867/254/301".parse()?)?;
/// assert!(IdaStar::new(&heavy, &heuristic).solve(&start, &budget).into_solution()?.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WeightedPatterns {
    manhattan: Manhattan,
    /// Each group of tiles, with its [table](super::excess).
    parts: Vec<(PatternView, DistanceTable)>,
    /// By label, the parts that have the tile.
    parts_of_tile: Vec<Vec<usize>>,
    /// The parts of each partition.
    sums: Vec<Vec<usize>>,
    processor: Processor,
    size: usize,
}

/// What [`WeightedPatterns`] keep for a node.
#[derive(Debug)]
pub struct WeightedPatternsMemo {
    /// For each part, where it is in its table and what stands there.
    lookups: Vec<(Lookup, Cost)>,
    manhattan: Cost,
    estimate: Cost,
}

impl Clone for WeightedPatternsMemo {
    fn clone(&self) -> Self {
        Self { lookups: self.lookups.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.lookups.clone_from(&source.lookups);
        (self.manhattan, self.estimate) = (source.manhattan, source.estimate);
    }
}

impl WeightedPatterns {
    pub(super) fn assemble(
        goal: &TileGoal,
        parts: Vec<(PatternView, DistanceTable)>,
        sums: &[Vec<usize>],
        size: usize,
    ) -> Self {
        let having = |label| {
            (0..parts.len()).filter(|&part| parts[part].0.counts(Piece::new(label))).collect()
        };
        Self {
            manhattan: Manhattan::new(goal),
            parts_of_tile: (0..goal.label_count() as u32).map(having).collect(),
            parts,
            sums: sums.to_vec(),
            processor: Processor::detect(),
            size,
        }
    }

    /// The bytes of its tables.
    pub fn table_size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn add_up(&self, memo: &mut WeightedPatternsMemo) -> Cost {
        let sum = |parts: &Vec<usize>| parts.iter().map(|&part| memo.lookups[part].1).sum::<Cost>();
        let half_excess = self.sums.iter().map(sum).fold(Cost::ZERO, Cost::max);
        memo.estimate = memo.manhattan + half_excess + half_excess;
        memo.estimate
    }
}

impl<D: Placement<Cell = Cell>> Heuristic<D> for WeightedPatterns {
    type Memo = WeightedPatternsMemo;

    fn init(&self, domain: &D, state: &D::State) -> WeightedPatternsMemo {
        let (cells, blank) = self.manhattan.goal.cells_in(domain, state);
        let lookups = self.parts.iter().map(|(view, table)| {
            let lookup = view.find(&cells, blank);
            (lookup, table.distance(view.entry(&lookup) as usize))
        });
        let manhattan = self.manhattan.init(domain, state);
        let mut memo =
            WeightedPatternsMemo { lookups: lookups.collect(), manhattan, estimate: manhattan };
        self.add_up(&mut memo);
        memo
    }

    #[inline]
    fn value(&self, memo: &WeightedPatternsMemo) -> Cost {
        memo.estimate
    }

    fn guarantee(&self) -> Guarantee {
        movement::weighing_guarantee::<D>(&self.manhattan.goal)
    }

    #[inline]
    fn update(
        &self,
        domain: &D,
        memo: &mut WeightedPatternsMemo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
    ) {
        self.begin_update(domain, memo, parent, action, child);
        self.continue_update(domain, memo, parent, action, child);
        self.finish_update(domain, memo, parent, action, child, Cost::INFINITE);
    }

    #[inline(always)]
    fn begin_update(
        &self,
        domain: &D,
        memo: &mut WeightedPatternsMemo,
        parent: &D::State,
        action: D::Action,
        _: &D::State,
    ) {
        for shift in domain.shifts(parent, action).filter(|_| movement::slides::<D>()) {
            let lookups = memo.lookups.as_mut_slice();
            self.processor.run(
                #[inline(always)]
                move || {
                    for &part in &self.parts_of_tile[shift.piece.index()] {
                        self.parts[part].0.begin(&mut lookups[part].0, shift);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn continue_update(
        &self,
        domain: &D,
        memo: &mut WeightedPatternsMemo,
        parent: &D::State,
        action: D::Action,
        _: &D::State,
    ) {
        for shift in domain.shifts(parent, action).filter(|_| movement::slides::<D>()) {
            for &part in &self.parts_of_tile[shift.piece.index()] {
                let ((view, table), (lookup, _)) = (&self.parts[part], &mut memo.lookups[part]);
                table.prefetch(view.entry(lookup) as usize);
            }
        }
    }

    #[inline(always)]
    fn finish_update(
        &self,
        domain: &D,
        memo: &mut WeightedPatternsMemo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
        _limit: Cost,
    ) -> Cost {
        if !movement::slides::<D>() {
            *memo = self.init(domain, child);
            return memo.estimate;
        }
        for shift in domain.shifts(parent, action) {
            memo.manhattan = self.manhattan.after(memo.manhattan, shift);
            for &part in &self.parts_of_tile[shift.piece.index()] {
                let (lookup, half_excess) = &mut memo.lookups[part];
                let (view, table) = &self.parts[part];
                *half_excess = table.distance(view.entry(lookup) as usize);
            }
        }
        self.add_up(memo)
    }

    fn prefetches(&self) -> bool {
        self.size >= LARGE_TABLES
    }

    fn memo_policy(&self) -> MemoPolicy {
        MemoPolicy::Store { heap_bytes: self.parts.len() * size_of::<(Lookup, Cost)>() + 16 }
    }
}

impl<D: Placement<Cell = Cell>> Explain<D> for WeightedPatterns {
    fn explain(&self, domain: &D, state: &D::State) -> Explanation {
        let (memo, (cells, _)) =
            (self.init(domain, state), self.manhattan.goal.cells_in(domain, state));
        let share = |&part: &usize| {
            let (view, half_excess) = (&self.parts[part].0, memo.lookups[part].1);
            let distances =
                view.tiles.iter().map(|&tile| self.manhattan.distance(tile, cells[tile.index()]));
            Term {
                cost: Cost::new(distances.sum()) + half_excess + half_excess,
                reason: view.reason(),
            }
        };
        let distances = self.manhattan.explain(domain, state);
        let terms = |parts: &Vec<usize>| {
            let is_grouped = |tile| parts.iter().any(|&part| self.parts[part].0.counts(tile));
            let is_alone = |term: &&Term| matches!(term.reason, Reason::Distance { tile, .. } if !is_grouped(tile));
            parts
                .iter()
                .map(share)
                .chain(distances.sums.iter().flatten().filter(is_alone).cloned())
                .collect()
        };
        let sums: Vec<_> = self.sums.iter().map(terms).collect();
        if sums.is_empty() { distances } else { Explanation { sums } }
    }
}
