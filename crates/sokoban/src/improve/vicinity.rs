//! The positions near those of a known solution.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_search::{ActionPruner, Meter, StopReason};

use super::sequence::PushSequence;
use crate::domain::{ExactPosition, Mode, WalkAndPush, Walks};

/// A vicinity with more box sets than this would take minutes and gigabytes, and is not searched.
const LARGEST: usize = 6_000_000;

/// Keeps a search of [`Walks`] to the box sets that differ little from one of a solution's. This loses solutions, so what a
/// search proves with it holds within the vicinity alone.
///
/// ```
/// use puzzlekit_blocks::Metric;
/// use puzzlekit_search::{Budget, Pruned, Search, UniformCost};
/// use puzzlekit_sokoban::improve::{PushSequence, Vicinity};
/// use puzzlekit_sokoban::{Knowledge, domain::Walks};
///
/// let knowledge = Knowledge::<1>::new(&"#######\n#     #\n#@$.  #\n#     #\n#######".parse()?)?;
/// let detour = PushSequence::new(&knowledge, &"RRurrdL".parse()?).unwrap();
/// let vicinity = Vicinity::new(&detour, &[4], &mut Budget::unlimited().start())?.unwrap();
/// let nearby = Pruned::new(Walks::new(&knowledge, Metric::Moves), vicinity);
/// let found = UniformCost::new(&nearby).solve(&knowledge.exact_start(), &Budget::unlimited()).into_solution()?;
/// assert_eq!(found.cost.get(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Vicinity {
    /// Those of the box sets. A collision only lets in one more.
    hashes: HashSet<u64, FixedState>,
    /// By square, the live squares, nearest first.
    nearest: Vec<Vec<Square>>,
}

impl<'k, const W: usize> ActionPruner<Walks<'k, W>> for Vicinity {
    #[inline]
    fn filter(
        &self,
        _: &Walks<'k, W>,
        exact: &ExactPosition<W>,
    ) -> impl Fn(WalkAndPush) -> Option<WalkAndPush> {
        |action| {
            self.hashes.contains(&hash(&action.push.moved(exact.boxes()).boxes())).then_some(action)
        }
    }
}

fn hash<const W: usize>(boxes: &Bitboard<W>) -> u64 {
    FixedState::default().hash_one(boxes)
}

impl Vicinity {
    /// The vicinity of `sequence` in which one box may stand on any of the `reach[0]` squares nearest to its own, a second
    /// on any of `reach[1]`, and so on. `None` if that is over six million box sets for each of those boxes.
    ///
    /// # Errors
    /// The limit of `meter` that was reached.
    pub fn new<const W: usize>(
        sequence: &PushSequence<'_, W>,
        reach: &[usize],
        meter: &mut Meter,
    ) -> Result<Option<Self>, StopReason> {
        let (knowledge, path, widest) =
            (sequence.knowledge, &sequence.positions, reach.iter().copied().max().unwrap_or(0));
        let (floor, live, boxes) =
            (knowledge.floor(), knowledge.live_squares(Mode::Push), knowledge.targets().len());
        let choices = |(moved, &squares): (usize, &usize)| {
            1 + boxes.saturating_sub(moved) * squares.min(live.len())
        };
        let size = reach.iter().enumerate().map(choices).fold(path.len(), usize::saturating_mul);
        if size > LARGEST.max(path.len()) * reach.len().max(1) {
            return Ok(None);
        }
        // A hash table can have over twice as many slots as entries.
        meter
            .claim_memory(size * 21 + live.len() * widest.min(live.len()) * size_of::<Square>())?;
        let mut vicinity =
            Self { hashes: HashSet::default(), nearest: vec![Vec::new(); Bitboard::<W>::SQUARES] };
        vicinity.hashes.try_reserve(size).map_err(|_| StopReason::MemoryLimit)?;
        for square in live {
            meter.check()?;
            let layers = floor.layers(square, floor.squares()).skip(1);
            vicinity.nearest[square.index()] =
                layers.flat_map(|layer| layer & live).take(widest).collect();
        }
        for position in path {
            vicinity.add(position.boxes, position.boxes, reach, meter)?;
        }
        Ok(Some(vicinity))
    }

    /// Adds `boxes`, and the sets in which some of the `unmoved` ones stand elsewhere.
    fn add<const W: usize>(
        &mut self,
        boxes: Bitboard<W>,
        unmoved: Bitboard<W>,
        reach: &[usize],
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.hashes.insert(hash(&boxes));
        let Some((&squares, further)) = reach.split_first() else { return Ok(()) };
        meter.check()?;
        for from in unmoved {
            for index in 0..squares.min(self.nearest[from.index()].len()) {
                let to = self.nearest[from.index()][index];
                if !boxes.contains(to) {
                    self.add(boxes.without(from).with(to), unmoved.without(from), further, meter)?;
                }
            }
        }
        Ok(())
    }
}
