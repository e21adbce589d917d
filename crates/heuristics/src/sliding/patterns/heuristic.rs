//! The tables of some partitions as a heuristic.

use std::sync::Arc;

use puzzlekit_grid::Cell;
use puzzlekit_search::{Batch, Cost, Guarantee, Heuristic, MemoPolicy, Piece, Placement};

use super::batch::{self, Rounds};
use super::memo::{MOST_SUMS, Part, Peak, TilePatternsMemo};
use super::view::{Lookup, PatternView};
use crate::sliding::{Explain, Explanation, Term, TileGoal, movement};
use crate::table::Processor;

/// Tables that take less than this stay in the cache, so that prefetching in batches would
/// cost IDA* more than it saves.
pub(super) const LARGE_TABLES: usize = 1 << 20;

/// Pattern databases for sliding tiles: the greatest, over some partitions and their mirror images,
/// of the sum of each group's exact distance from home.
///
/// The tables know which region the blank is in (they are *zero-aware*, after Clausecker and
/// Reinefeld). That makes them consistent, stronger than the classic ones, and one bit an entry.
/// A board has at most 64 cells, and a group at most 12 tiles. Up to 16 partitions are used, the
/// given ones first and then their mirror images.
///
/// They count moves, whatever those cost. To weigh the tiles, there are
/// [`WeightedPatterns`](crate::WeightedPatterns).
///
/// ```
/// use puzzlekit_heuristics::table::TableBuilder;
/// use puzzlekit_heuristics::{Partition, TileGoal, TilePatterns};
/// use puzzlekit_search::{Budget, IdaStar, Search};
/// use puzzlekit_tiles::{Board, NamedGoal, SlidingTiles, UpTo16};
///
/// let board: Board = "5 1 12 3 / 9 0 14 4 / 2 15 7 8 / 13 6 11 10".parse()?;
/// let puzzle = SlidingTiles::<UpTo16>::packed(&NamedGoal::Last.board(board.size()))?;
/// let goal = TileGoal::from_puzzle(&puzzle)?;
///
/// let budget = Budget::unlimited();
/// let partition = Partition::from_sizes(&goal, &[5, 5, 5])?;
/// let heuristic = TilePatterns::additive(&goal, &[partition], &budget)?.load(&TableBuilder::new(), &budget)?;
///
/// let report = IdaStar::new(&puzzle, &heuristic).solve(&puzzle.state(&board)?, &budget.with_nodes(1 << 20));
/// assert!(report.solution().unwrap().is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TilePatterns {
    goal: TileGoal,
    parts: Vec<Arc<Part>>,
    /// By label, the parts that count the tile's moves.
    parts_of_tile: Vec<Vec<Arc<Part>>>,
    /// `None` unless each sum counts each tile.
    rounds: Option<Vec<Rounds>>,
    processor: Processor,
    size: usize,
}

impl TilePatterns {
    pub(super) fn assemble(
        goal: &TileGoal,
        views: Vec<PatternView>,
        sums: &[Vec<usize>],
        size: usize,
    ) -> Self {
        let part = |(index, view): (usize, PatternView)| {
            let shares = std::array::from_fn(|sum| {
                i16::from(sums.get(sum).is_some_and(|sum| sum.contains(&index)))
            });
            Arc::new(Part { view, index, shares })
        };
        let parts: Vec<_> = views.into_iter().enumerate().map(part).collect();
        let counting = |label| {
            parts.iter().filter(|part| part.view.counts(Piece::new(label))).cloned().collect()
        };
        let parts_of_tile: Vec<Vec<Arc<Part>>> =
            (0..goal.label_count() as u32).map(counting).collect();
        Self {
            rounds: Rounds::plan(goal, &parts_of_tile, sums.len()),
            parts_of_tile,
            goal: goal.clone(),
            parts,
            size,
            processor: Processor::detect(),
        }
    }

    /// The bytes of its tables.
    pub fn table_size(&self) -> usize {
        self.size
    }
}

impl<D: Placement<Cell = Cell>> Heuristic<D> for TilePatterns {
    type Memo = TilePatternsMemo;

    fn init(&self, domain: &D, state: &D::State) -> TilePatternsMemo {
        let (cells, blank) = self.goal.cells_in(domain, state);
        let Some(lookups) = self
            .parts
            .iter()
            .map(|part| part.view.read(&cells, blank))
            .collect::<Option<Box<[_]>>>()
        else {
            return TilePatternsMemo {
                lookups: Box::default(),
                sums: [0; MOST_SUMS],
                peak: Peak::DEAD_END,
            };
        };
        let sums = self
            .parts
            .iter()
            .zip(&lookups)
            .fold([0; MOST_SUMS], |sums, (part, lookup)| part.added(lookup.distance, sums));
        TilePatternsMemo { lookups, sums, peak: Peak::of(sums) }
    }

    #[inline]
    fn value(&self, memo: &TilePatternsMemo) -> Cost {
        if memo.peak == Peak::DEAD_END { Cost::INFINITE } else { Cost::new(memo.peak.value()) }
    }

    fn guarantee(&self) -> Guarantee {
        movement::counting_guarantee::<D>(&self.goal)
    }

    #[inline]
    fn update(
        &self,
        domain: &D,
        memo: &mut TilePatternsMemo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
    ) {
        self.begin_update(domain, memo, parent, action, child);

        self.finish_update(domain, memo, parent, action, child, Cost::INFINITE);
    }

    #[inline(always)]
    fn begin_update(
        &self,
        domain: &D,
        memo: &mut TilePatternsMemo,
        parent: &D::State,
        action: D::Action,
        _: &D::State,
    ) {
        for shift in domain.shifts(parent, action).filter(|_| movement::slides::<D>()) {
            let (parts, lookups) =
                (self.parts_of_tile[shift.piece.index()].as_slice(), &mut *memo.lookups);
            self.processor.run(
                #[inline(always)]
                move || {
                    for part in parts {
                        part.view.begin(&mut lookups[part.index], shift);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn continue_update(
        &self,
        domain: &D,
        memo: &mut TilePatternsMemo,
        parent: &D::State,
        action: D::Action,
        _: &D::State,
    ) {
        for shift in domain.shifts(parent, action).filter(|_| movement::slides::<D>()) {
            for part in &self.parts_of_tile[shift.piece.index()] {
                part.view.bit(&memo.lookups[part.index]).prefetch();
            }
        }
    }

    #[inline(always)]
    fn finish_update(
        &self,
        domain: &D,
        memo: &mut TilePatternsMemo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
        _limit: Cost,
    ) -> Cost {
        if !movement::slides::<D>() {
            *memo = self.init(domain, child);
            return Heuristic::<D>::value(self, memo);
        }
        let mut sums = memo.sums;
        for shift in domain.shifts(parent, action) {
            for part in &self.parts_of_tile[shift.piece.index()] {
                let lookup = &mut memo.lookups[part.index];
                sums = part.added(lookup.finish(part.view.bit(lookup)), sums);
            }
        }
        (memo.sums, memo.peak) = (sums, Peak::of(sums));
        Cost::new(memo.peak.value())
    }

    #[inline]
    fn update_batch(&self, domain: &D, batch: Batch<'_, D, TilePatternsMemo>) {
        match &self.rounds {
            Some(rounds) if movement::slides::<D>() => {
                self.processor.run(
                    #[inline(always)]
                    || batch::update(rounds, domain, batch),
                );
            }
            _ => batch.update_in_stages(domain, self),
        }
    }

    fn prefetches(&self) -> bool {
        self.size >= LARGE_TABLES
    }

    fn memo_policy(&self) -> MemoPolicy {
        MemoPolicy::Store { heap_bytes: self.parts.len() * size_of::<Lookup>() + 16 }
    }
}

impl<D: Placement<Cell = Cell>> Explain<D> for TilePatterns {
    fn explain(&self, domain: &D, state: &D::State) -> Explanation {
        let (cells, blank) = self.goal.cells_in(domain, state);
        let term = |part: &Arc<Part>| {
            let moves = part.view.read(&cells, blank).map(|lookup| lookup.distance.cast_unsigned());
            let cost = moves.map_or(Cost::INFINITE, |moves| Cost::new(moves.into()));
            Term { cost, reason: part.view.reason() }
        };
        let terms =
            |sum: usize| self.parts.iter().filter(|part| part.shares[sum] == 1).map(term).collect();
        Explanation {
            sums: (0..MOST_SUMS).map(terms).filter(|terms: &Vec<_>| !terms.is_empty()).collect(),
        }
    }
}
