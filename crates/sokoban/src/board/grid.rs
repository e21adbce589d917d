//! The floor of a level, and sets of squares moved and spread over it.

use puzzlekit_grid::Direction::{self, Down, Left, Right, Up};

use super::{Bits, Square};

/// The four directions, in the order of their indices.
pub(crate) const DIRECTIONS: [Direction; 4] = [Up, Left, Right, Down];

/// The way back; cheaper than [`Direction::opposite`], which knows eight directions.
#[inline(always)]
pub(crate) fn back(direction: Direction) -> Direction {
    DIRECTIONS[!direction.index() & 3]
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<const W: usize> {
    pub(crate) floor: Bits<W>,
    stride: u32,
    words: u8,
    offsets: [i16; 4],
}

impl<const W: usize> Grid<W> {
    pub(crate) fn new(floor: Bits<W>, stride: u32) -> Self {
        let words = floor.into_iter().last().map_or(0, |last| last.index() / 64) as u8 + 1;
        Self { floor, stride, words, offsets: [-(stride as i16), -1, 1, stride as i16] }
    }

    /// The words that the floor needs. Unlike `W`, it is the same on every platform, so that it
    /// may decide what a search does.
    pub(crate) fn words(&self) -> usize {
        self.words.into()
    }

    pub(crate) fn stride(&self) -> usize {
        self.stride as usize
    }

    #[inline(always)]
    pub(crate) fn step(&self, square: Square, direction: Direction) -> Square {
        square.offset(self.offsets[direction.index() & 3])
    }

    /// Every square of `set` one step on, walls included.
    #[inline(always)]
    pub(crate) fn shift(&self, set: Bits<W>, direction: Direction) -> Bits<W> {
        match direction {
            Up => set.lowered(self.stride),
            Left => set.lowered(1),
            Right => set.raised(1),
            _ => set.raised(self.stride),
        }
    }

    /// `set` and the squares that share a side with it, walls included.
    #[inline(always)]
    pub(crate) fn around(&self, set: Bits<W>) -> Bits<W> {
        set | set.raised(1) | set.lowered(1) | set.raised(self.stride) | set.lowered(self.stride)
    }

    /// `set` and the squares that share a side or a corner with it, walls included.
    #[inline(always)]
    pub(crate) fn ring(&self, set: Bits<W>) -> Bits<W> {
        let row = set | set.raised(1) | set.lowered(1);
        row | row.raised(self.stride) | row.lowered(self.stride)
    }

    /// The squares of `free` that are joined to those of `seeds` among them. A `FloodFill` goes cell
    /// by cell; this takes 64 at a time.
    pub(crate) fn flood(&self, seeds: Bits<W>, free: Bits<W>) -> Bits<W> {
        let mut reached = seeds & free;
        if W >= 8 {
            return reached.spread_by_words(free, self.stride);
        }
        loop {
            let next = self.around(reached.run_up(free)) & free;
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }

    /// Where a robot on `robot` can walk among `boxes`.
    pub(crate) fn reach(&self, robot: Square, boxes: Bits<W>) -> Bits<W> {
        self.flood(Bits::of(robot), self.floor - boxes)
    }

    /// The joined parts of `set`.
    pub(crate) fn regions(&self, mut set: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::of(set.first()?), set);
            set -= region;
            Some(region)
        })
    }

    /// The parts of `set` that are joined by sides or corners.
    pub(crate) fn clusters(&self, mut set: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        std::iter::from_fn(move || {
            let (mut cluster, mut last) = (Bits::of(set.first()?), Bits::EMPTY);
            while cluster != last {
                (cluster, last) = (self.ring(cluster) & set, cluster);
            }
            set -= cluster;
            Some(cluster)
        })
    }

    /// Whether the sides of `square` that are in `region` are sure to stay joined without it.
    #[inline]
    pub(crate) fn is_bypassed(&self, square: Square, region: &Bits<W>) -> bool {
        let [up, left, right, down] = DIRECTIONS.map(|side| self.step(square, side));
        let has = |square| u8::from(region.contains(square));
        let corners = |row: Square| {
            has(row) * (has(left) * has(row.offset(-1)) + has(right) * has(row.offset(1)))
        };
        has(up) + has(left) + has(right) + has(down) <= corners(up) + corners(down) + 1
    }
}

#[cfg(test)]
mod tests {
    use puzzlekit_search::Rng;

    use super::*;

    fn check_floods<const W: usize>() {
        let rng = &mut Rng::new("floods", W as u64);
        for stride in 2..=63 {
            let squares = (0..Bits::<W>::SQUARES).filter(|index| index % stride != stride - 1);
            let floor: Bits<W> = squares.filter(|_| rng.below(4) > 0).map(Square::new).collect();
            let (grid, seeds) = (Grid::new(floor, stride as u32), floor.into_iter());
            let seeds: Bits<W> = seeds.filter(|_| rng.below(32 * W) == 0).collect();
            let mut reached = Vec::from_iter(seeds);
            let mut seen = seeds;
            while let Some(square) = reached.pop() {
                for next in DIRECTIONS.map(|direction| grid.step(square, direction)) {
                    if floor.contains(next) && !seen.contains(next) {
                        seen = seen.with(next);
                        reached.push(next);
                    }
                }
            }
            assert_eq!(grid.flood(seeds, floor), seen, "stride {stride}");
        }
    }

    #[test]
    fn floods_agree_with_single_steps() {
        check_floods::<2>();
        check_floods::<8>();
        check_floods::<40>();
    }
}
