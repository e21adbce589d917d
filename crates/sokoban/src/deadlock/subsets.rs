//! Small searches that prove a few of a position's boxes dead.
//!
//! Taking boxes off the board never makes the rest harder to bring to goals. So a search keeps only
//! the boxes in its [`Focus`], and drops more as it goes. If even those can neither be cleared away
//! nor all be put on goals, the position is dead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::learnt::LearntSets;
use crate::board::{Bits, Board, Position, Shoves, Square, View};
use crate::cache::{Allowance, Cache, Set};
use crate::pi_corral::Boxes;
use crate::{Setup, Technique, Techniques};

/// The most nodes for one proof.
const PROOF_NODES: usize = 100;
/// The most shoves that are tried in all the proofs of one query.
const QUERY_SHOVES: usize = 20_000;
/// On boards of more words than this, a shove counts several times.
const NARROW: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Dead,
    /// The boxes can be cleared away.
    Open,
    Unknown,
}

/// Which boxes a search keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Focus {
    /// Those round squares that the robot cannot reach.
    Corral,
    /// Those that have no clear way to a goal, or out of the crowd.
    Tangle,
}

#[derive(Debug)]
pub(super) struct Subsets<const W: usize> {
    board: Board<W>,
    techniques: Techniques,
    pub(super) learnt: LearntSets<W>,
    verdicts: Cache<(Position<W>, Focus), Verdict>,
    focus: Focus,
    shoves_left: usize,
    /// The views of the proof under way, each with the index of its parent.
    views: Vec<(View<W>, usize)>,
    seen: Set<Position<W>>,
    open: BinaryHeap<(Reverse<usize>, usize)>,
}

impl<const W: usize> Subsets<W> {
    pub(super) fn new(board: &Board<W>, setup: Setup) -> Self {
        let Setup { techniques, allowance, .. } = setup;
        Self {
            board: *board,
            techniques,
            learnt: LearntSets::new(Allowance(allowance.0 / 2)),
            verdicts: Cache::new(Allowance(allowance.0 / 2)),
            focus: Focus::Corral,
            shoves_left: 0,
            views: Vec::new(),
            seen: Set::default(),
            open: BinaryHeap::new(),
        }
    }

    /// Dead boxes round one of the closed areas that have a square in `near`.
    pub(super) fn find_corral(&mut self, view: &View<W>, near: Bits<W>) -> Option<Bits<W>> {
        let grid = self.board.grid;
        let closed = grid.floor - view.boxes - view.reach;
        let mut left = closed & near;
        self.begin(Focus::Corral);
        let mut tried = Bits::EMPTY;
        while let Some(square) = left.first() {
            let area = grid.flood(Bits::of(square), closed);
            left -= area;
            // First the area alone, then with the areas that share boxes with it.
            let joined = grid.flood(area, grid.floor - view.reach) & closed;
            for area in [area, joined] {
                let fence = self.fence(view.boxes, area);
                if fence != std::mem::replace(&mut tried, fence) {
                    let corral = self.board.keeping(view, fence);
                    if self.judge(&corral) == Verdict::Dead {
                        return Some(self.learn(corral));
                    }
                }
            }
        }
        None
    }

    /// Dead boxes in the crowd round one of the boxes `centres`.
    pub(super) fn find_tangle(&mut self, view: &View<W>, centres: Bits<W>) -> Option<Bits<W>> {
        let grid = self.board.grid;
        let near = |boxes| grid.ring(grid.ring(boxes)) & view.boxes;
        self.begin(Focus::Tangle);
        centres.into_iter().find_map(|centre| {
            let crowd = near(near(Bits::of(centre)));
            let tangle = self.narrowed(self.board.keeping(view, crowd))?;
            (self.judge(&tangle) == Verdict::Dead).then(|| self.learn(tangle))
        })
    }

    fn begin(&mut self, focus: Focus) {
        (self.focus, self.shoves_left) =
            (focus, QUERY_SHOVES / self.board.grid.words().div_ceil(NARROW));
    }

    /// `view` with only the boxes in focus; `None` if those are all on goals.
    #[inline]
    fn narrowed(&self, mut view: View<W>) -> Option<View<W>> {
        let (board, grid) = (&self.board, &self.board.grid);
        loop {
            let free = grid.floor - view.boxes;
            let kept = match self.focus {
                Focus::Corral => self.fence(view.boxes, free - view.reach),
                Focus::Tangle => {
                    let ends = board.goals | (board.live - grid.ring(grid.ring(view.boxes)));
                    let clear = board.feeders(ends & free, free);
                    view.boxes - board.movable(view.boxes, view.reach, free, clear).boxes()
                }
            };
            if kept.is_within(board.goals) {
                return None;
            } else if kept == view.boxes {
                return Some(view);
            }
            view = board.keeping(&view, kept);
            if self.focus == Focus::Corral {
                return Some(view);
            }
        }
    }

    /// The boxes that touch `area`, and those that touch them.
    #[inline]
    fn fence(&self, boxes: Bits<W>, area: Bits<W>) -> Bits<W> {
        let grid = &self.board.grid;
        grid.ring(grid.around(area) & boxes) & boxes
    }

    /// Drops every box that the proof can do without, and remembers the rest.
    fn learn(&mut self, mut dead: View<W>) -> Bits<W> {
        if !self.techniques.has(Technique::LearntSets) {
            return dead.boxes;
        }
        if let Some(known) = self.learnt.find(dead.boxes, dead.robot()) {
            return known;
        }
        for square in dead.boxes {
            let fewer = self.board.keeping(&dead, dead.boxes.without(square));
            if self.judge(&fewer) == Verdict::Dead {
                dead = fewer;
            }
        }
        self.learnt.add(dead);
        dead.boxes
    }

    fn judge(&mut self, view: &View<W>) -> Verdict {
        if view.boxes.is_within(self.board.goals) {
            return Verdict::Open;
        }
        if let Some(&verdict) = self.verdicts.get(&(view.position(), self.focus)) {
            return verdict;
        }
        if self.shoves_left == 0 {
            return Verdict::Unknown;
        }
        let verdict = self.search(view);
        self.verdicts.insert((view.position(), self.focus), verdict);
        verdict
    }

    /// Searches greedily for a way to clear the boxes away.
    fn search(&mut self, start: &View<W>) -> Verdict {
        self.views.clear();
        self.seen.clear();
        self.open.clear();
        self.seen.insert(start.position());
        self.views.push((*start, 0));
        self.open.push((Reverse(0), 0));
        for _ in 0..PROOF_NODES {
            let Some((_, index)) = self.open.pop() else {
                self.seen
                    .iter()
                    .for_each(|&dead| self.verdicts.insert((dead, self.focus), Verdict::Dead));
                return Verdict::Dead;
            };
            let shoves = self.board.urgent_shoves(&self.views[index].0, Boxes::Some);
            self.shoves_left = self.shoves_left.saturating_sub(shoves.len());
            if self.shoves_left == 0 {
                break;
            } else if self.expand(index, shoves) {
                let mut index = index;
                while index > 0 {
                    self.verdicts
                        .insert((self.views[index].0.position(), self.focus), Verdict::Open);
                    index = self.views[index].1;
                }
                return Verdict::Open;
            }
        }
        Verdict::Unknown
    }

    /// Queues the children of a view, and tells whether one of them is open.
    fn expand(&mut self, index: usize, shoves: Shoves<W>) -> bool {
        let (board, view) = (&self.board, self.views[index].0);
        for shove in shoves.iter() {
            let Position { boxes, robot } = board.shoved(view.boxes, shove);
            if self.is_known_dead(board.target(shove), boxes, robot) {
                continue;
            }
            let Some(child) = self.narrowed(board.after(&view, shove)) else { return true };
            match self.verdicts.get(&(child.position(), self.focus)) {
                Some(Verdict::Open) => return true,
                Some(Verdict::Dead) => {}
                _ if !self.seen.insert(child.position()) => {}
                _ => {
                    let closed = board.grid.floor - child.boxes - child.reach;
                    let size = child.boxes.len() * 8 + closed.len();
                    self.open.push((Reverse(size), self.views.len()));
                    self.views.push((child, index));
                }
            }
        }
        false
    }

    #[inline]
    fn is_known_dead(&self, moved: Square, boxes: Bits<W>, robot: Square) -> bool {
        self.board.has_freeze(boxes) || self.learnt.find_at(moved, boxes, robot).is_some()
    }
}
