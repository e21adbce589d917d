//! The best matching of boxes to goals, small enough to keep for every node and quick enough to repair for every move.
//!
//! The method is that of [`Assignment`](puzzlekit_heuristics::matching::Assignment), on vectors of 16-bit numbers.
//! Those saturate where distances run into the thousands, so it guides a search and proves nothing.

use puzzlekit_grid::bitboard::Square;

use crate::board::{MacroMove, Position};
use crate::knowledge::{Distances, LANES, Lanes};

/// A path this long has an unreachable goal on it.
const TOO_FAR: i16 = 16_000;
/// Prices only rise, so they are lowered together once a path is this long.
const HIGH_PRICE: i16 = 1_000;
/// The holder of a goal that has no box: the side of the cells that are not floor.
const NOBODY: u16 = 0;
/// Marks the goal that a path begins with.
const FIRST: i16 = -1;

/// The end of a shortest augmenting path.
#[derive(Clone, Copy, Debug)]
struct PathEnd {
    goal: usize,
    length: i16,
}

#[derive(Debug)]
pub(crate) struct NarrowMatching {
    /// By goal. Each box has a goal at which its distance plus the price is least.
    prices: Vec<Lanes>,
    /// By goal, the side that its box is on.
    holders: Vec<u16>,
    cost: i32,
    /// By goal, in the search for a path: its length, the goal before, and all ones once it is final.
    labels: Vec<[Lanes; 3]>,
    settled: Vec<PathEnd>,
}

impl NarrowMatching {
    pub(crate) fn new(goals: usize) -> Self {
        let vectors = goals.div_ceil(LANES);
        Self {
            prices: vec![[0; LANES]; vectors],
            holders: vec![NOBODY; goals],
            cost: 0,
            labels: vec![[[0; LANES]; 3]; vectors],
            settled: Vec::new(),
        }
    }

    pub(crate) fn cost(&self) -> i32 {
        self.cost
    }

    /// The numbers that [`save`](Self::save) gives.
    pub(super) fn saved_len(&self) -> usize {
        2 * self.holders.len()
    }

    pub(super) fn save(&self, into: &mut Vec<u16>) {
        let prices = &self.prices.as_flattened()[..self.holders.len()];
        into.extend_from_slice(&self.holders);
        into.extend(prices.iter().map(|&price| price as u16));
    }

    pub(super) fn restore(&mut self, saved: &[u16], cost: i32) {
        let (holders, prices) = saved.split_at(self.holders.len());
        self.holders.copy_from_slice(holders);
        let own = self.prices.as_flattened_mut().iter_mut();
        own.zip(prices).for_each(|(own, &price)| *own = price as i16);
        self.cost = cost;
    }

    /// Matches the boxes of `position` afresh; `None` if they have no matching.
    pub(crate) fn solve<const W: usize>(
        &mut self,
        distances: &Distances<W>,
        position: &Position<W>,
    ) -> Option<()> {
        let (rows, robot) = (distances.narrow_rows(), position.robot());
        self.prices.fill([0; LANES]);
        self.holders.fill(NOBODY);
        for square in position.boxes {
            let side = side_of(distances, square, robot);
            let end = self.shortest_path(rows, side, None)?;
            self.reassign(side, end);
        }
        let own = |goal| i32::from(self.distance(rows, self.holders[goal], goal));
        self.cost = (0..self.holders.len()).map(own).sum();
        Some(())
    }

    /// The goal of the box on `square`.
    #[inline]
    pub(crate) fn goal_of<const W: usize>(
        &self,
        distances: &Distances<W>,
        square: Square,
        robot: Square,
    ) -> Option<usize> {
        let side = side_of(distances, square, robot);
        self.holders.iter().position(|&holder| holder == side)
    }

    /// A lower bound on the cost once `action` has moved the box of `goal`, from the prices alone, and whether it is
    /// sure to be that cost. `None` if the box can then get to no goal.
    #[inline]
    pub(crate) fn at_least_after<const W: usize>(
        &self,
        distances: &Distances<W>,
        goal: usize,
        action: MacroMove,
    ) -> Option<(i32, bool)> {
        let (rows, side) = (distances.narrow_rows(), side_of(distances, action.to, action.robot));
        let kept = i32::from(self.distance(rows, side, goal))
            - i32::from(self.distance(rows, self.holders[goal], goal));
        let pushes = action.pushes() as i32;
        // Each push changes the cost by an odd number, and lowers it by one at most.
        if kept == -pushes {
            return Some((self.cost + kept, true));
        }
        let mut least = [i16::MAX; LANES];
        for (row, prices) in self.row(rows, side).iter().zip(&self.prices) {
            least =
                std::array::from_fn(|lane| least[lane].min(row[lane].saturating_add(prices[lane])));
        }
        let least =
            Some(least.into_iter().fold(i16::MAX, i16::min)).filter(|&least| least < TOO_FAR)?;
        let change = i32::from(least) - i32::from(self.potential(rows, goal));
        let change = change + ((change ^ pushes) & 1);
        Some((self.cost + change, change == kept))
    }

    /// The cost itself; `None` if there is then no matching.
    #[inline]
    pub(crate) fn cost_after<const W: usize>(
        &mut self,
        distances: &Distances<W>,
        goal: usize,
        action: MacroMove,
    ) -> Option<i32> {
        let (rows, side) = (distances.narrow_rows(), side_of(distances, action.to, action.robot));
        let end = self.shortest_path(rows, side, Some(goal))?;
        Some(self.cost + i32::from(end.length) - i32::from(self.potential(rows, goal)))
    }

    /// Lets `action` move the box of `goal`; `None` if there is then no matching.
    #[inline]
    pub(crate) fn play<const W: usize>(
        &mut self,
        distances: &Distances<W>,
        goal: usize,
        action: MacroMove,
    ) -> Option<()> {
        let (rows, side) = (distances.narrow_rows(), side_of(distances, action.to, action.robot));
        let end = self.shortest_path(rows, side, Some(goal))?;
        self.cost += i32::from(end.length) - i32::from(self.potential(rows, goal));
        self.reassign(side, end);
        if end.length > HIGH_PRICE {
            let prices = &mut self.prices.as_flattened_mut()[..self.holders.len()];
            let least = prices.iter().copied().min()?;
            prices.iter_mut().for_each(|price| *price -= least);
        }
        Some(())
    }

    #[inline]
    fn row<'a>(&self, rows: &'a [Lanes], side: u16) -> &'a [Lanes] {
        &rows[usize::from(side) * self.prices.len()..][..self.prices.len()]
    }

    #[inline]
    fn distance(&self, rows: &[Lanes], side: u16, goal: usize) -> i16 {
        self.row(rows, side).as_flattened()[goal]
    }

    /// What `goal` costs its box, price included.
    #[inline]
    fn potential(&self, rows: &[Lanes], goal: usize) -> i16 {
        let price = self.prices.as_flattened()[goal];
        self.distance(rows, self.holders[goal], goal).saturating_add(price)
    }

    /// Dijkstra's algorithm, from a box on `side` to the goal `freed`, or to any that has no box.
    fn shortest_path(
        &mut self,
        rows: &[Lanes],
        mut side: u16,
        freed: Option<usize>,
    ) -> Option<PathEnd> {
        self.labels.fill([[i16::MAX; LANES], [FIRST; LANES], [0; LANES]]);
        self.settled.clear();
        let (mut base, mut before) = (0, FIRST);
        loop {
            let row = self.row(rows, side);
            let length = relax(&mut self.labels, row, &self.prices, base, before);
            if length >= TOO_FAR {
                return None;
            }
            let is_nearest = |&goal: &usize| self.labels[goal / LANES][0][goal % LANES] == length;
            let goal = freed.filter(is_nearest).or_else(|| nearest(&self.labels, length))?;
            let end = PathEnd { goal, length };
            side = *self.holders.get(goal)?;
            if Some(goal) == freed || side == NOBODY {
                return Some(end);
            }
            self.labels[goal / LANES][2][goal % LANES] = i16::MAX;
            self.settled.push(end);
            (base, before) = (length.saturating_sub(self.potential(rows, goal)), goal as i16);
        }
    }

    /// Moves each box along the last path, which began with a box on `side`.
    fn reassign(&mut self, side: u16, PathEnd { mut goal, length }: PathEnd) {
        for earlier in &self.settled {
            let price = &mut self.prices.as_flattened_mut()[earlier.goal];
            *price = price.saturating_add(length.saturating_sub(earlier.length).max(0));
        }
        for _ in 0..self.settled.len() {
            let Ok(before) = usize::try_from(self.labels[goal / LANES][1][goal % LANES]) else {
                break;
            };
            self.holders[goal] = self.holders[before];
            goal = before;
        }
        self.holders[goal] = side;
    }
}

#[inline]
fn side_of<const W: usize>(distances: &Distances<W>, square: Square, robot: Square) -> u16 {
    distances.sided(square, robot).index() as u16
}

/// Offers each goal the way through `before`, and gives the least length that is not final.
#[inline(always)]
fn relax(
    labels: &mut [[Lanes; 3]],
    row: &[Lanes],
    prices: &[Lanes],
    base: i16,
    before: i16,
) -> i16 {
    let mut least = [i16::MAX; LANES];
    for ((label, &row), &prices) in labels.iter_mut().zip(row).zip(prices) {
        let [mut lengths, mut befores, finals] = *label;
        for lane in 0..LANES {
            let offer = row[lane].saturating_add(prices[lane]).saturating_add(base);
            let is_better = -i16::from(offer < lengths[lane]);
            befores[lane] = befores[lane] & !is_better | before & is_better;
            lengths[lane] = lengths[lane].min(offer);
            least[lane] = least[lane].min(lengths[lane].max(finals[lane]));
        }
        (label[0], label[1]) = (lengths, befores);
    }
    least.into_iter().fold(i16::MAX, i16::min)
}

/// The first goal that is not final and has a path of this `length`.
#[inline(always)]
fn nearest(labels: &[[Lanes; 3]], length: i16) -> Option<usize> {
    labels.iter().enumerate().find_map(|(vector, [lengths, _, finals])| {
        let hits: [u8; LANES] =
            std::array::from_fn(|lane| u8::from(lengths[lane].max(finals[lane]) == length));
        let hits = u64::from_le_bytes(hits);
        (hits != 0).then(|| vector * LANES + hits.trailing_zeros() as usize / 8)
    })
}
