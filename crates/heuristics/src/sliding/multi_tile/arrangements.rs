//! Ranking the orders in which tiles of up to four classes can stand.
//!
//! An order is a word with two bits for each tile. Its rank is its place among the words with the
//! same number of each class, and is the sum of one look-up for each half of it.

use std::sync::LazyLock;

/// The classes that two bits tell apart.
pub(super) const MOST_CLASSES: usize = 4;
/// The cells whose classes fit a word.
pub(super) const MOST_CELLS: usize = 16;

const LOW_BITS: u32 = 16;
/// The high half is a tile short, since the blank is left out.
const HIGH_HALVES: usize = 1 << (2 * (MOST_CELLS - 1) - LOW_BITS as usize);

/// How many tiles of each class but the first a word has, a byte for each. The first class needs no
/// count, so the bits beyond a short word can pass for it.
fn mix(word: u32) -> u32 {
    let (low, high) = (word & 0x5555_5555, word >> 1 & 0x5555_5555);
    (low & !high).count_ones() | (high & !low).count_ones() << 8 | (low & high).count_ones() << 16
}

#[derive(Debug)]
struct LowHalves {
    /// All of them, by their mix and then in rising order.
    sorted: Vec<u16>,
    /// Each one's place among those of its mix.
    ranks: [u16; 1 << LOW_BITS],
}

static LOW_HALVES: LazyLock<Box<LowHalves>> = LazyLock::new(|| {
    let mut sorted = Vec::from_iter(0..=u16::MAX);
    sorted.sort_by_cached_key(|&half| mix(half.into()));
    let mut ranks = [0; 1 << LOW_BITS];
    for alike in sorted.chunk_by(|&a, &b| mix(a.into()) == mix(b.into())) {
        (0..).zip(alike).for_each(|(rank, &half)| ranks[usize::from(half)] = rank);
    }
    Box::new(LowHalves { sorted, ranks })
});

/// The words that share a high half.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub(super) high: u32,
    /// The rank of the first.
    pub(super) start: usize,
    pub(super) lows: &'static [u16],
}

/// All orders of some tiles.
#[derive(Clone, Debug)]
pub(super) struct Arrangements {
    /// In rising order.
    pub(super) blocks: Vec<Block>,
    /// By high half: the start of its block.
    starts: Box<[u32; HIGH_HALVES]>,
    low_ranks: &'static [u16; 1 << LOW_BITS],
    pub(super) count: usize,
}

impl Arrangements {
    /// The orders of the `len` tiles of `word`.
    pub(super) fn of(word: u32, len: usize) -> Self {
        let LowHalves { sorted, ranks } = &**LOW_HALVES;
        let (last, whole) = ((1 << (2 * len)) - 1, mix(word));
        let (mut blocks, mut starts, mut count) = (Vec::new(), Box::new([0; HIGH_HALVES]), 0);
        for high in (0..=last).step_by(1 << LOW_BITS) {
            // If the high half has too many of a class, this borrows, and is the mix of no word.
            let rest = whole.wrapping_sub(mix(high));
            let lows = &sorted[sorted.partition_point(|&low| mix(low.into()) < rest)..];
            let is_wanted = |&low: &u16| mix(low.into()) == rest && u32::from(low) <= last;
            let lows = &lows[..lows.partition_point(is_wanted)];
            starts[(high >> LOW_BITS) as usize] = count as u32;
            blocks.extend((!lows.is_empty()).then_some(Block { high, start: count, lows }));
            count += lows.len();
        }
        Self { blocks, starts, low_ranks: ranks, count }
    }

    #[inline(always)]
    pub(super) fn rank(&self, word: u32) -> u32 {
        self.starts[(word >> LOW_BITS) as usize % HIGH_HALVES]
            + u32::from(self.low_ranks[usize::from(word as u16)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_orders_from_the_least() {
        for classes in
            [&[][..], &[0], &[1, 0, 2], &[3, 1, 1, 0, 2, 2, 0, 3], &[0, 1, 2, 3, 3, 1, 0, 0, 2]]
        {
            let word = classes.iter().fold(0, |word, class| word << 2 | class);
            let sorted = |word: u32| {
                let mut tiles = Vec::from_iter((0..classes.len()).map(|i| word >> (2 * i) & 3));
                tiles.sort_unstable();
                tiles
            };
            let wanted = sorted(word);
            let all =
                Vec::from_iter((0..1 << (2 * classes.len())).filter(|&w| sorted(w) == wanted));
            let orders = Arrangements::of(word, classes.len());
            assert_eq!(orders.count, all.len());
            assert!(all.iter().map(|&word| orders.rank(word)).eq(0..all.len() as u32));
            let words =
                |block: Block| block.lows.iter().map(move |&low| block.high | u32::from(low));
            assert!(orders.blocks.into_iter().flat_map(words).eq(all));
        }
        assert_eq!(Arrangements::of(0x3faa_5500, 15).count, 15_765_750);
    }
}
