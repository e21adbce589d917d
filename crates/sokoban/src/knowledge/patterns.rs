//! Small sets of boxes that are known to be dead in a level.
//!
//! They are read for every move and seldom added to, so their lists only grow, and need no lock to read.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use puzzlekit_grid::bitboard::{Bitboard, Square};

use crate::board::Position;

const CHUNK: usize = 8;
/// The chunks of one list, which only long runs fill. Longer lists cost as much to read as they save.
const MOST_CHUNKS: usize = 128;
const UNUSED: u64 = u64::MAX;

type List<const W: usize> = OnceLock<Box<Chunk<W>>>;

#[derive(Debug)]
struct Chunk<const W: usize> {
    /// Each pattern's boxes folded into a word, which rules most of them out.
    signatures: [AtomicU64; CHUNK],
    patterns: [OnceLock<Position<W>>; CHUNK],
    next: List<W>,
}

/// Each set has the reach that the robot has among its boxes.
#[derive(Debug)]
pub(crate) struct Patterns<const W: usize> {
    /// By square: the sets that hold it, and those in which it comes first.
    lists: OnceLock<Vec<[List<W>; 2]>>,
    /// Held while adding.
    bytes_left: Mutex<usize>,
}

impl<const W: usize> Patterns<W> {
    pub(super) fn new(bytes: usize) -> Self {
        Self { lists: OnceLock::new(), bytes_left: Mutex::new(bytes) }
    }

    pub(crate) fn add(&self, dead: Position<W>) {
        let bytes_left = &mut *self.bytes_left.lock().unwrap_or_else(PoisonError::into_inner);
        let lists = self
            .lists
            .get_or_init(|| (0..Bitboard::<W>::SQUARES).map(|_| Default::default()).collect());
        for (number, square) in dead.boxes.into_iter().enumerate() {
            let [holding, first] = &lists[square.index()];
            append(holding, dead, bytes_left);
            if number == 0 {
                append(first, dead, bytes_left);
            }
        }
    }

    /// A dead set among `boxes` that includes the box on `square`.
    #[inline]
    pub(crate) fn find_at(
        &self,
        square: Square,
        boxes: Bitboard<W>,
        robot: Square,
    ) -> Option<Bitboard<W>> {
        first_match(&self.lists.get()?.get(square.index())?[0], boxes, robot)
    }

    pub(crate) fn find(&self, boxes: Bitboard<W>, robot: Square) -> Option<Bitboard<W>> {
        let lists = self.lists.get()?;
        boxes.into_iter().find_map(|square| first_match(&lists[square.index()][1], boxes, robot))
    }
}

fn append<const W: usize>(mut list: &List<W>, dead: Position<W>, bytes_left: &mut usize) {
    for _ in 0..MOST_CHUNKS {
        if list.get().is_none() {
            let Some(left) = bytes_left.checked_sub(size_of::<Chunk<W>>()) else { return };
            *bytes_left = left;
        }
        let empty = || Chunk {
            signatures: [UNUSED; CHUNK].map(AtomicU64::new),
            patterns: Default::default(),
            next: List::new(),
        };
        let chunk = list.get_or_init(|| Box::new(empty()));
        if chunk.next.get().is_none()
            && let Some(place) = chunk.patterns.iter().position(|slot| slot.set(dead).is_ok())
        {
            return chunk.signatures[place].store(signature(dead.boxes), Ordering::Relaxed);
        }
        list = &chunk.next;
    }
}

#[inline]
fn signature<const W: usize>(boxes: Bitboard<W>) -> u64 {
    boxes.words().iter().fold(0, |folded, word| folded | word)
}

#[inline]
fn first_match<const W: usize>(
    mut list: &List<W>,
    boxes: Bitboard<W>,
    robot: Square,
) -> Option<Bitboard<W>> {
    let absent = !signature(boxes);
    loop {
        let chunk = list.get()?;
        for (signature, pattern) in chunk.signatures.iter().zip(&chunk.patterns) {
            if signature.load(Ordering::Relaxed) & absent == 0
                && let Some(dead) = pattern.get()
                && dead.boxes.is_within(boxes)
                && dead.reach.contains(robot)
            {
                return Some(dead.boxes);
            }
        }
        list = &chunk.next;
    }
}
