//! Filling the table of a [`ClassPattern`] by breadth-first search.
//!
//! An entry of a row and one of a column are neighbours if they have a board in common. The search
//! works on a bitmap for each line, which stays in the cache, and only ever writes the table in order.

use puzzlekit_grid::Cell;
use puzzlekit_search::{Meter, StopReason};

use super::arrangements::{Arrangements, Block};
use super::pattern::{ClassPattern, place_without};
use crate::Axis;
use crate::table::{BuildContext, Bytes, Pages};

/// The table, and three bits for each entry.
pub(super) fn peak_memory(pattern: &ClassPattern) -> usize {
    pattern.size() + 3 * pattern.line_count() * pattern.orders.count.div_ceil(64) * 8
}

pub(super) fn build(
    pattern: &ClassPattern,
    context: &BuildContext<'_>,
) -> Result<Bytes, StopReason> {
    let (count, size) = (pattern.orders.count, pattern.size());
    let mut table = Pages::zeroed(size)?;
    let mut meter = context.meter.remaining().start();
    let mut bitmaps = || -> Result<Vec<Vec<u64>>, StopReason> {
        (0..pattern.line_count()).map(|_| meter.filled(0, count.div_ceil(64))).collect()
    };
    let (mut frontiers, next, seen) = (bitmaps()?, bitmaps()?, bitmaps()?);
    let parts = table.as_mut_slice().chunks_mut(count).zip(next.into_iter().zip(seen));
    let mut lines: Vec<_> = parts
        .enumerate()
        .map(|(line, (entries, (next, seen)))| LineSearch::new(pattern, line, entries, next, seen))
        .collect();
    for axis in Axis::BOTH {
        let rank = pattern.goal_rank(axis);
        lines[pattern.line(axis, pattern.blank)].next[rank / 64] = 1 << (rank % 64);
    }
    let mut filled = 0;
    // No board of 16 cells is nearly as many moves from its goal as a byte holds.
    for moves in 1..=u8::MAX {
        let found: usize =
            context.threads.map(lines.iter_mut(), |line| line.record(moves)).into_iter().sum();
        filled += found;
        if found == 0 || filled == size {
            break;
        }
        context.report(filled as u64, size as u64);
        for (line, frontier) in lines.iter_mut().zip(&mut frontiers) {
            std::mem::swap(&mut line.next, frontier);
        }
        // Near the end it is less work to ask of each entry that is left whether it has a neighbour.
        let advance = if size - filled < found { LineSearch::pull } else { LineSearch::push };
        let advance = |line| advance(line, &pattern.orders, &frontiers, &context.meter);
        context.threads.map(lines.iter_mut(), advance).into_iter().collect::<Result<(), _>>()?;
    }
    Ok(table.into())
}

/// The entries of one row or column.
struct LineSearch<'a> {
    entries: &'a mut [u8],
    /// Those that the latest step reached, for the first time or not.
    next: Vec<u64>,
    seen: Vec<u64>,
    junctions: Vec<Junction>,
}

/// A cell at which a line meets one of the other axis.
struct Junction {
    other: usize,
    inwards: Reordering,
    outwards: Reordering,
}

impl<'a> LineSearch<'a> {
    fn new(
        pattern: &ClassPattern,
        line: usize,
        entries: &'a mut [u8],
        next: Vec<u64>,
        mut seen: Vec<u64>,
    ) -> Self {
        (entries.len()..64 * seen.len()).for_each(|spare| seen[spare / 64] |= 1 << (spare % 64));
        let axis =
            if line < pattern.shape.height() as usize { Axis::Horizontal } else { Axis::Vertical };
        let junction = |cell| Junction {
            other: pattern.line(axis.other(), cell),
            inwards: Reordering::new(pattern, cell, axis.other()),
            outwards: Reordering::new(pattern, cell, axis),
        };
        let cells = pattern.shape.cells().filter(|&cell| pattern.line(axis, cell) == line);
        Self { entries, next, seen, junctions: cells.map(junction).collect() }
    }

    /// Reaches the neighbours of all that is in `frontiers`.
    fn push(
        &mut self,
        orders: &Arrangements,
        frontiers: &[Vec<u64>],
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let next = self.next.as_mut_slice();
        next.fill(0);
        for Junction { other, inwards, .. } in &self.junctions {
            meter.check()?;
            let mut neighbors = Neighbors::new(orders, inwards);
            for (index, &word) in frontiers[*other].iter().enumerate() {
                for bit in ones(word) {
                    let rank = neighbors.of(64 * index + bit);
                    next[rank / 64] |= 1 << (rank % 64);
                }
            }
        }
        Ok(())
    }

    /// Reaches the same new entries as [`push`](Self::push), by looking from each unseen one.
    fn pull(
        &mut self,
        orders: &Arrangements,
        frontiers: &[Vec<u64>],
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.next.copy_from_slice(&self.seen);
        for Junction { other, outwards, .. } in &self.junctions {
            meter.check()?;
            let (mut neighbors, frontier) =
                (Neighbors::new(orders, outwards), &frontiers[*other][..]);
            for (index, word) in self.next.iter_mut().enumerate() {
                for bit in ones(!*word) {
                    let rank = neighbors.of(64 * index + bit);
                    *word |= (frontier[rank / 64] >> (rank % 64) & 1) << bit;
                }
            }
        }
        Ok(())
    }

    /// Keeps the entries that were reached for the first time, sets them to `moves`, and counts them.
    fn record(&mut self, moves: u8) -> usize {
        let mut count = 0;
        let words = self.next.iter_mut().zip(&mut self.seen);
        for ((next, seen), entries) in words.zip(self.entries.chunks_mut(64)) {
            *next &= !*seen;
            *seen |= *next;
            for bit in ones(*next) {
                entries[bit] = moves;
                count += 1;
            }
        }
        count
    }
}

#[inline(always)]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Turns the order of a board's tiles along one axis into that along the other, a byte at a time.
struct Reordering([[u32; 256]; 4]);

impl Reordering {
    fn new(pattern: &ClassPattern, blank: Cell, from: Axis) -> Self {
        let mut images = [[0; 256]; 4];
        for cell in pattern.shape.cells().filter(|&cell| cell != blank) {
            let [old, new] = [from, from.other()]
                .map(|axis| 2 * place_without(pattern.shape, axis, blank, cell));
            for (byte, image) in (0_u32..).zip(&mut images[old as usize / 8]) {
                *image |= (byte >> (old % 8) & 3) << new;
            }
        }
        Self(images)
    }

    #[inline(always)]
    fn of_half(&self, half: usize, bits: u16) -> u32 {
        let [low, high] = bits.to_le_bytes().map(usize::from);
        self.0[2 * half][low] | self.0[2 * half + 1][high]
    }
}

/// Gives the neighbours at one junction, for ranks that rise.
struct Neighbors<'a> {
    orders: &'a Arrangements,
    reordering: &'a Reordering,
    later: std::slice::Iter<'a, Block>,
    /// That of the last rank, with its high half reordered.
    block: Block,
}

impl<'a> Neighbors<'a> {
    fn new(orders: &'a Arrangements, reordering: &'a Reordering) -> Self {
        Self { orders, reordering, later: orders.blocks.iter(), block: Block::default() }
    }

    #[inline(always)]
    fn of(&mut self, rank: usize) -> usize {
        if rank - self.block.start >= self.block.lows.len()
            && let Some(block) = self.later.find(|block| rank < block.start + block.lows.len())
        {
            let high = self.reordering.of_half(1, (block.high >> u16::BITS) as u16);
            self.block = Block { high, ..*block };
        }
        let low = self.reordering.of_half(0, self.block.lows[rank - self.block.start]);
        self.orders.rank(self.block.high | low) as usize
    }
}
