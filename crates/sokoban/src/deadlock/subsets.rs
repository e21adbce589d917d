//! Small searches that prove a few of a position's boxes dead.
//!
//! Taking boxes off the board never makes the rest harder to bring to goals. So a search keeps only
//! the boxes in its [`Focus`], and drops more as it goes. If even those can neither be cleared away
//! nor all be put on goals, the position is dead.

use std::cell::Cell;

use puzzlekit_grid::bitboard::{BitFloor, Bitboard};
use puzzlekit_search::{
    BestFirst, Budget, Cost, Domain, EagerOpenList, Guarantee, Heuristic, Meter, Turn, Zero,
};

use crate::board::{MacroMove, Position};
use crate::knowledge::{Directed, Effort, Focus, SubsetVerdict};
use crate::pruning::Boxes;
use crate::technique::Technique;

// More work proves more, and slows every node. These were tuned on XSokoban and Sasquatch I.

/// The most nodes for one proof, at the usual [`Effort`].
const PROOF_NODES: u64 = 100;
/// The most steps that are tried in all the proofs of one query.
const QUERY_STEPS: usize = 20_000;
/// On boards of more words than this, a step counts several times.
const NARROW: usize = 4;

/// The boxes that touch `area`, and those that touch them.
#[inline]
pub(super) fn fence<const W: usize>(
    grid: &BitFloor<W>,
    boxes: Bitboard<W>,
    area: Bitboard<W>,
) -> Bitboard<W> {
    grid.ring(grid.around(area) & boxes) & boxes
}

/// The domain whose goal is to have no boxes left in focus. All positions that are known to be open
/// are that goal, and all that are known to be dead are one without a robot.
struct Clearing<'a, const W: usize> {
    tables: &'a Directed<W>,
    focus: Focus,
    steps_left: Cell<usize>,
}

impl<const W: usize> Clearing<'_, W> {
    /// `position` with only the boxes in focus; `None` if those are all on goals.
    #[inline]
    fn narrowed(&self, mut position: Position<W>) -> Option<Position<W>> {
        let (board, grid) = (&self.tables.board, &self.tables.board.grid);
        loop {
            let free = grid.squares() - position.boxes;
            let kept = match self.focus {
                Focus::Corral => fence(grid, position.boxes, free - position.reach),
                Focus::Tangle => {
                    let ends = board.goals | (board.live - grid.ring(grid.ring(position.boxes)));
                    let clear = board.feeders(ends & free, free);
                    position.boxes
                        - board.movable(position.boxes, position.reach, free, clear).boxes()
                }
            };
            if kept.is_within(board.goals) {
                return None;
            } else if kept == position.boxes {
                return Some(position);
            }
            position = board.keeping(&position, kept);
            if self.focus == Focus::Corral {
                return Some(position);
            }
        }
    }

    #[inline]
    fn known(&self, position: &Position<W>) -> Option<SubsetVerdict> {
        self.tables.verdicts.get(&(position.exact(), self.focus))
    }

    fn record(&self, position: &Position<W>, verdict: SubsetVerdict) {
        self.tables.verdicts.insert((position.exact(), self.focus), verdict);
    }
}

impl<const W: usize> Domain for Clearing<'_, W> {
    type State = Position<W>;
    type Action = MacroMove;

    #[inline]
    fn actions(&self, position: &Position<W>) -> impl Iterator<Item = MacroMove> {
        let (board, patterns) = (&self.tables.board, &self.tables.patterns);
        let mut steps = board.pi_corral_steps(position, Boxes::Some);
        self.steps_left.set(self.steps_left.get().saturating_sub(steps.len()));
        if self.steps_left.get() == 0 {
            steps = steps.of(Bitboard::EMPTY);
        }
        steps.iter().map(|step| board.macro_move(step)).filter(|action| {
            let boxes = action.moved(position.boxes).boxes;
            !board.freezes(position.boxes, *action)
                && patterns.find_at(action.to, boxes, action.robot).is_none()
        })
    }

    #[inline]
    fn apply(&self, position: &mut Position<W>, action: MacroMove) {
        let child = self.narrowed(self.tables.board.after(position, action));
        *position = match child.map(|child| (child, self.known(&child))) {
            None | Some((_, Some(SubsetVerdict::Open))) => {
                Position { boxes: Bitboard::EMPTY, reach: self.tables.board.grid.squares() }
            }
            Some((_, Some(SubsetVerdict::Dead))) => {
                Position { boxes: self.tables.board.grid.squares(), reach: Bitboard::EMPTY }
            }
            Some((child, _)) => child,
        };
    }

    #[inline]
    fn is_goal(&self, position: &Position<W>) -> bool {
        position.boxes.is_empty()
    }
}

/// Few boxes come first, and then little closed floor.
struct Size;

impl<'a, const W: usize> Heuristic<Clearing<'a, W>> for Size {
    type Memo = Cost;

    #[inline]
    fn init(&self, domain: &Clearing<'a, W>, position: &Position<W>) -> Cost {
        let closed = domain.tables.board.grid.squares() - position.boxes - position.reach;
        if position.reach.is_empty() {
            Cost::INFINITE
        } else {
            Cost::new((position.boxes.len() * 8 + closed.len()) as u64)
        }
    }

    #[inline]
    fn value(&self, memo: &Cost) -> Cost {
        *memo
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Safe
    }
}

type Search<'a, const W: usize> = BestFirst<Clearing<'a, W>, EagerOpenList<Clearing<'a, W>, Size>>;

/// The proofs of one query.
pub(super) struct SubsetProver<'a, const W: usize> {
    domain: Clearing<'a, W>,
    effort: Effort,
    steps: usize,
    /// Most queries are answered from the cache. The others' nodes are not those of the main search.
    search: Option<Box<(Search<'a, W>, Meter)>>,
}

impl<'a, const W: usize> SubsetProver<'a, W> {
    #[inline]
    pub(super) fn new(tables: &'a Directed<W>, focus: Focus, effort: Effort) -> Self {
        let steps =
            QUERY_STEPS * effort.factor().div_ceil(16) / tables.board.grid.words().div_ceil(NARROW);
        let domain = Clearing { tables, focus, steps_left: Cell::new(steps) };
        Self { domain, effort, steps, search: None }
    }

    pub(super) fn tables(&self) -> &'a Directed<W> {
        self.domain.tables
    }

    /// The steps that its proofs have tried.
    pub(super) fn steps_taken(&self) -> u64 {
        (self.steps - self.domain.steps_left.get()) as u64
    }

    /// `position` with only the boxes in focus; `None` if those are all on goals.
    pub(super) fn narrowed(&self, position: Position<W>) -> Option<Position<W>> {
        self.domain.narrowed(position)
    }

    /// If the boxes of `position` can be proved dead, those that the proof needs. They are remembered.
    pub(super) fn prove(&mut self, mut position: Position<W>) -> Option<Bitboard<W>> {
        let tables = self.domain.tables;
        if self.judge(&position) != SubsetVerdict::Dead {
            return None;
        } else if !tables.uses(Technique::LearntSets) {
            return Some(position.boxes);
        } else if let Some(known) = tables.patterns.find(position.boxes, position.robot()) {
            return Some(known);
        }
        for square in position.boxes {
            let fewer = tables.board.keeping(&position, position.boxes.without(square));
            if self.judge(&fewer) == SubsetVerdict::Dead {
                position = fewer;
            }
        }
        tables.patterns.add(position);
        Some(position.boxes)
    }

    fn judge(&mut self, position: &Position<W>) -> SubsetVerdict {
        if position.boxes.is_within(self.domain.tables.board.goals) {
            return SubsetVerdict::Open;
        }
        match self.domain.known(position) {
            Some(SubsetVerdict::Unknown(tried)) if tried < self.effort => self.search(position),
            known => known.unwrap_or_else(|| self.search(position)),
        }
    }

    /// Searches greedily for a way to clear the boxes away, and records what that shows.
    #[inline(never)]
    fn search(&mut self, start: &Position<W>) -> SubsetVerdict {
        let (domain, unknown) = (&self.domain, SubsetVerdict::Unknown(self.effort));
        if domain.steps_left.get() == 0 {
            return unknown;
        }
        let fresh = || {
            Box::new((BestFirst::new(EagerOpenList::greedy(Size), []), Budget::unlimited().start()))
        };
        let (search, meter) = &mut **self.search.get_or_insert_with(fresh);
        search.restart(*start);
        match search.advance(domain, &mut &Zero, PROOF_NODES * self.effort.factor() as u64, meter) {
            Ok(Turn::Found(goal)) => {
                search
                    .tree()
                    .way_back(goal)
                    .for_each(|(open, _)| domain.record(&open, SubsetVerdict::Open));
                SubsetVerdict::Open
            }
            Ok(Turn::Exhausted) if domain.steps_left.get() > 0 => {
                let searched = search.tree().states().filter(|position| !position.reach.is_empty());
                searched.for_each(|dead| domain.record(&dead, SubsetVerdict::Dead));
                SubsetVerdict::Dead
            }
            _ => {
                domain.record(start, unknown);
                unknown
            }
        }
    }
}
