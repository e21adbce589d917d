//! A beam that the n-tuple network guides, on a board that is small enough for it.

use std::hash::Hash;

use puzzlekit_grid::{Cell, Direction};
use puzzlekit_heuristics::{Manhattan, NTupleNetwork, NTupleWeights, TileGoal};
use puzzlekit_search::{AnytimeBeam, BestState, Heuristic, Meter, Observable, Placement, Threads};
use puzzlekit_tiles::{AlternatingMultiTile, Board, LineSlide, MultiTile, Size, SlidingTiles};

use crate::tiles::constructive::MOVES_PER_STEP;
use crate::tiles::{Metric, TileError};

/// The longest side of a board that one beam takes on. On a larger one, the blank sorts the tiles around
/// it, and cannot see that it should go elsewhere.
const LONGEST_SIDE: usize = 12;
/// A beam of fixed width is stuck if it goes so many layers deeper than a construction would.
const SPARE_LAYERS: u64 = 100;
/// A paced beam leaves one part in so many of its budget to finish with, should it be stuck.
const FINISHING_SHARE: u32 = 24;

pub(super) fn suits_one_beam(size: Size) -> bool {
    size.width().max(size.height()) <= LONGEST_SIDE
}

#[derive(Clone, Copy)]
pub(super) enum Width {
    Fixed(usize),
    /// From this width to the greatest that the budget allows.
    Paced(usize),
}

/// Whether the moves are wanted all the way to the goal, or only as far as they pay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Solve,
    Approach,
}

#[derive(Clone, Copy)]
pub(super) struct Guide {
    pub(super) metric: Metric,
    pub(super) width: Width,
    pub(super) threads: Threads,
}

impl Guide {
    /// Moves from `board` towards `goal`. They end short of it if the beam is stuck or stopped.
    pub(super) fn advance(
        self,
        [board, goal]: [&Board; 2],
        aim: Aim,
        meter: &mut Meter,
    ) -> Result<Vec<Direction>, TileError> {
        let tiles = SlidingTiles::new(goal);
        let (start, homes) = (tiles.state(board)?, TileGoal::from_puzzle(&tiles)?);
        let manhattan = Manhattan::new(&homes);
        let depth = MOVES_PER_STEP * manhattan.estimate(&tiles, &start).get() + SPARE_LAYERS;
        Ok(if self.metric == Metric::MultiTile {
            let puzzle = AlternatingMultiTile::new(MultiTile::new(tiles));
            let network = NTupleNetwork::new(&homes, &NTupleWeights::multi_tile());
            let way = Way { start: puzzle.state(board)?, puzzle, network, manhattan, depth };
            way.find(self, aim, meter).into_iter().flat_map(LineSlide::steps).collect()
        } else {
            // Among tiles of unequal cost a beam loses its way, so it counts their moves.
            let network = NTupleNetwork::new(&homes, &NTupleWeights::single_tile());
            let way = Way { start, puzzle: tiles, network, manhattan, depth };
            way.find(self, aim, meter).into_iter().map(|slide| slide.direction()).collect()
        })
    }
}

struct Way<D: Placement> {
    puzzle: D,
    start: D::State,
    network: NTupleNetwork,
    manhattan: Manhattan,
    /// The layers after which a beam is taken to be stuck.
    depth: u64,
}

impl<D> Way<D>
where
    D: Placement<Cell = Cell, State: Eq + Hash + Sync, Action: Send + Sync> + Sync,
{
    fn find(&self, guide: Guide, aim: Aim, meter: &mut Meter) -> Vec<D::Action> {
        let beam = AnytimeBeam::new(&self.puzzle, &self.network)
            .with_hash_compaction()
            .with_threads(guide.threads);
        let (beam, budget) = match guide.width {
            Width::Fixed(width) => (
                beam.with_widths(width..=width),
                meter.phase(self.depth * width as u64).budget().clone(),
            ),
            Width::Paced(width) => {
                let rest = meter.remaining().without_share(FINISHING_SHARE);
                (beam.with_widths(2 * width..=usize::MAX).paced(), rest)
            }
        };
        let mut best = BestState::new();
        let report = beam.solve_observed(std::slice::from_ref(&self.start), &budget, &mut best);
        meter.absorb(report.stats);
        let mut actions = match report.into_solution() {
            Ok(solution) if aim == Aim::Solve => return solution.actions,
            Ok(solution) => solution.actions,
            Err(_) => best.path().map(|path| path.actions.clone()).unwrap_or_default(),
        };
        actions.truncate(self.worthwhile(&actions));
        actions
    }

    /// How many of `actions` pay.
    fn worthwhile(&self, actions: &[D::Action]) -> usize {
        let mut state = self.start.clone();
        let projected = |count: usize| {
            let left = self.manhattan.estimate(&self.puzzle, &state).get();
            actions.get(count).inspect(|&&action| self.puzzle.apply(&mut state, action));
            (count as u64 + MOVES_PER_STEP * left, count)
        };
        (0..=actions.len()).map(projected).min().map_or(0, |(_, count)| count)
    }
}
