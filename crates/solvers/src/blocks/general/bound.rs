//! The lower bound on pushes that suits a level's size and rules.

use std::num::NonZeroU32;

use puzzlekit_blocks::{BoxDistances, Level, RuleSet, Scene};
use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_heuristics::matching::{
    Matching, MatchingMemo, NearestTarget, SparseMatching, SparseMemo, TargetDistances,
};
use puzzlekit_search::{Cost, Guarantee, Heuristic, Meter, Placement, StopReason};

/// With more boxes, one expansion with [`Matching`] would overrun a time limit.
const MOST_MATCHED_BOXES: usize = 128;
/// A larger table of distances takes longer to fill than it is likely to save.
const LARGEST_TABLE: usize = 1 << 22;
/// With more boxes misplaced at the start, [`SparseMatching`] is too slow.
const MOST_MISPLACED_BOXES: usize = 16;
/// Boxes can be placed on this many cells in at most 184,756 ways.
const CRAMPED_CELLS: usize = 20;

type Sparse = SparseMatching<Box<dyn Fn(Cell, Cell) -> u32>>;

/// How an estimate treats a step that moves several boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    /// As one push, which gives a lower bound.
    Steps,
    /// As one for each box, which tells positions apart better. Dead ends are still proved.
    Boxes,
}

/// A lower bound on the pushes that remain: the greatest of its parts. It has none if there are
/// no targets, or if the rules promise nothing.
#[derive(Default)]
pub(crate) struct Bound {
    matching: Option<Matching>,
    nearest: Option<NearestTarget>,
    sparse: Option<Sparse>,
}

pub(crate) struct BoundMemo {
    matching: Option<MatchingMemo>,
    nearest: Option<Cost>,
    sparse: Option<SparseMemo>,
}

impl Bound {
    pub(crate) fn new(
        level: &Level,
        rules: &impl RuleSet,
        counting: Counting,
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        let targets = level.targets();
        let Some(distances) = BoxDistances::new(level, rules).ok().filter(|_| !targets.is_empty())
        else {
            return Ok(Self::default());
        };
        let at_once = if counting == Counting::Steps {
            distances.boxes_per_step().into()
        } else {
            NonZeroU32::MIN
        };
        let (kinds, cells) = (distances.pieces().len(), level.shape().cell_count());
        let entries = kinds.saturating_mul(cells).saturating_mul(targets.len());
        if targets.len() > MOST_MATCHED_BOXES || entries > LARGEST_TABLE {
            return Self::for_large_level(level, &distances, at_once, meter);
        } else if is_cramped(level) {
            return Self::nearest(level, &distances, at_once, meter);
        }
        meter.claim_memory(entries * size_of::<u32>())?;
        let mut table = TargetDistances::new(kinds, cells, targets.len());
        for piece in distances.pieces() {
            for (number, &target) in targets.iter().enumerate() {
                meter.check()?;
                table.set(piece, number, distances.to_nearest_within(piece, &[target], meter)?);
            }
        }
        let matching = Matching::new(table).with_pieces_per_action(at_once);
        Ok(Self { matching: Some(matching), ..Self::default() })
    }

    fn nearest(
        level: &Level,
        distances: &BoxDistances,
        at_once: NonZeroU32,
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        meter.claim_memory(distances.pieces().len().saturating_mul(table_bytes(level)))?;
        let tables = distances
            .pieces()
            .map(|piece| distances.to_nearest_within(piece, level.targets(), meter));
        let nearest =
            NearestTarget::new(tables.collect::<Result<_, _>>()?).with_pieces_per_action(at_once);
        Ok(Self { nearest: Some(nearest), ..Self::default() })
    }

    fn for_large_level(
        level: &Level,
        distances: &BoxDistances,
        at_once: NonZeroU32,
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        let mut bound = Self::nearest(level, distances, at_once, meter)?;
        let targets = level.targets();
        let misplaced: Vec<Cell> =
            level.boxes().iter().copied().filter(|&cell| !level.is_target(cell)).collect();
        if misplaced.len() <= MOST_MISPLACED_BOXES {
            meter.check()?;
            meter.claim_memory(2 * table_bytes(level))?;
            let empty: Vec<Cell> =
                targets.iter().copied().filter(|&cell| !level.layout().has_box(cell)).collect();
            let targets = CellSet::from_cells(level.shape(), targets.iter().copied());
            let sparse =
                Sparse::new(targets, Box::new(distances.estimator(&misplaced, &empty, meter)?));
            bound.sparse = Some(sparse.with_pieces_per_action(at_once));
        }
        Ok(bound)
    }
}

fn table_bytes(level: &Level) -> usize {
    level.shape().cell_count() * size_of::<Option<u32>>()
}

/// In a tiny room full of boxes, nearly all pushes only make way. Matching then saves too few
/// nodes to pay for itself.
fn is_cramped(level: &Level) -> bool {
    level.interior().len() <= CRAMPED_CELLS.min(3 * level.boxes().len())
}

impl<D: Placement<Cell = Cell>> Heuristic<D> for Bound {
    type Memo = BoundMemo;

    fn init(&self, domain: &D, state: &D::State) -> BoundMemo {
        BoundMemo {
            matching: self.matching.as_ref().map(|part| part.init(domain, state)),
            nearest: self.nearest.as_ref().map(|part| part.init(domain, state)),
            sparse: self.sparse.as_ref().map(|part| part.init(domain, state)),
        }
    }

    #[inline]
    fn value(&self, memo: &BoundMemo) -> Cost {
        fn of<D: Placement, H: Heuristic<D>>(part: &Option<H>, memo: &Option<H::Memo>) -> Cost {
            part.as_ref().zip(memo.as_ref()).map_or(Cost::ZERO, |(part, memo)| part.value(memo))
        }
        of::<D, _>(&self.matching, &memo.matching)
            .max(of::<D, _>(&self.nearest, &memo.nearest))
            .max(of::<D, _>(&self.sparse, &memo.sparse))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }

    #[inline]
    fn update(
        &self,
        domain: &D,
        memo: &mut BoundMemo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
    ) {
        if let (Some(part), Some(memo)) = (&self.matching, &mut memo.matching) {
            part.update(domain, memo, parent, action, child);
        }
        if let (Some(part), Some(memo)) = (&self.nearest, &mut memo.nearest) {
            part.update(domain, memo, parent, action, child);
        }
        if let (Some(part), Some(memo)) = (&self.sparse, &mut memo.sparse) {
            part.update(domain, memo, parent, action, child);
        }
    }
}

impl Clone for BoundMemo {
    fn clone(&self) -> Self {
        Self { matching: self.matching.clone(), nearest: self.nearest, sparse: self.sparse.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.matching.clone_from(&source.matching);
        self.nearest = source.nearest;
        self.sparse.clone_from(&source.sparse);
    }
}
