//! The search for the least waste of some boxes.
//!
//! The waste that some boxes need when they are alone is a bound on their waste among others. So a box
//! may be dropped at any time, and the waste of disjoint groups adds up. Every box that can get to a sink
//! without waste is dropped, and a depth-first search works on those that are stuck. Its results are
//! kept, as a pattern database for this level that grows where it is needed.
//!
//! Each result is a [`Conflict`], which names the boxes that it rests on. Only the steps of those have to be tried, and
//! if a step fails for a reason that has nothing to do with its box, the search jumps back past it.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_search::{Meter, StopReason};

use super::explanation::{add_blockers, groups};
use crate::board::{BoxStep, BoxSteps, Position};
use crate::deadlock::{Corrals, DeadlockTest};
use crate::knowledge::{Conflict, Directed, ENDLESS, KnownWaste, ReducedCosts, WasteTable};
use crate::limits::check_if_wide;
use crate::pruning::Boxes;
use crate::technique::Technique;

/// No more waste than this is looked for. Boxes that are dead but can still move waste pushes without
/// end, and this is what stops the search of them. XSokoban's tightest level wastes about half as many.
pub(crate) const MOST_WASTE: u32 = 512;
/// A step is first tried among the boxes of the conflict so far, if those are under this percentage of all. That keeps
/// conflicts small, and costs a second search where it fails. Tuned on XSokoban.
const SMALL_CONFLICT: usize = 72;
/// The most groups whose stuck boxes are remembered, in words. More would not stay in the processor's cache.
const REMEMBERED_WORDS: usize = 16_384;

/// Why a search has no answer yet. What it had finished is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Interruption {
    TurnOver,
    Limit(StopReason),
}

pub(crate) struct WasteSearch<'a, const W: usize> {
    costs: &'a ReducedCosts<W>,
    table: &'a WasteTable<W>,
    /// Those of the same board, for its deadlock tests and PI-corrals; `None` to do without.
    tables: Option<&'a Directed<W>>,
    meter: &'a mut Meter,
    /// Varies the order of steps, unless it is zero.
    seed: u64,
    /// For a group of boxes: the robot's reach among them, and those that are stuck.
    groups: HashMap<Bitboard<W>, (Bitboard<W>, Position<W>), FixedState>,
    /// Until it has, it does not pause: it might begin the same way in every turn.
    has_learnt: bool,
}

/// What a search of steps has come to.
enum Verdict<const W: usize> {
    Above(Conflict<W>),
    /// No conflict is above what is allowed, once this step is made.
    Within(BoxStep),
}

impl<'a, const W: usize> WasteSearch<'a, W> {
    pub(crate) fn new(
        costs: &'a ReducedCosts<W>,
        table: &'a WasteTable<W>,
        tables: Option<&'a Directed<W>>,
        seed: u64,
        meter: &'a mut Meter,
    ) -> Self {
        Self { costs, table, tables, meter, seed, groups: HashMap::default(), has_learnt: false }
    }

    /// What is known of the boxes of `position` after a search, which finds a conflict above `allowed` if it can.
    pub(crate) fn run(
        &mut self,
        position: &Position<W>,
        allowed: u32,
    ) -> Result<KnownWaste<W>, Interruption> {
        self.search(&self.costs.stuck_boxes(position), None, allowed, 0)
    }

    /// Deeper down the search claims no waste, which keeps it within a stack of 1 MB. On wasm, a
    /// floor of over four words has the frames of the widest board, of 8 KB a level.
    fn deepest(&self) -> usize {
        match self.costs.board.grid.words() {
            ..=4 => 200,
            5..=8 => 72,
            _ => 50,
        }
    }

    fn search(
        &mut self,
        stuck: &Position<W>,
        moved: Option<Square>,
        allowed: u32,
        depth: usize,
    ) -> Result<KnownWaste<W>, Interruption> {
        let mut known = KnownWaste { conflict: Conflict::NONE, enough: ENDLESS, step: None };
        if stuck.boxes.is_empty() || depth > self.deepest() {
            return Ok(known);
        }
        match self.table.get(stuck, self.costs.charge) {
            Some(stored) if stored.settles(allowed) => return Ok(stored),
            Some(stored) => known = stored,
            None => {
                let test = |tables| Corrals::NearLastMove.find(tables, stuck, moved);
                known.conflict = self
                    .tables
                    .filter(|_| moved.is_some())
                    .and_then(test)
                    .map_or(Conflict::NONE, Conflict::dead);
            }
        }
        check_if_wide::<W>(self.meter).map_err(Interruption::Limit)?;
        if known.conflict.waste <= allowed {
            let sum = self.sum_of_groups(stuck, allowed, depth)?;
            known.conflict = if sum.waste > known.conflict.waste { sum } else { known.conflict };
        }
        if known.conflict.waste <= allowed {
            let suspect =
                known.conflict.boxes.first().or(moved.filter(|&at| stuck.boxes.contains(at)));
            match self.try_steps(stuck, suspect, allowed, depth)? {
                Verdict::Above(conflict) => known.conflict = conflict,
                Verdict::Within(step) => (known.enough, known.step) = (allowed, Some(step)),
            }
        }
        self.has_learnt = true;
        self.table.insert(stuck, self.costs.charge, known);
        Ok(known)
    }

    /// The conflicts of groups of the `stuck` boxes, each by itself, as far as it takes to be above `allowed`.
    fn sum_of_groups(
        &mut self,
        stuck: &Position<W>,
        allowed: u32,
        depth: usize,
    ) -> Result<Conflict<W>, Interruption> {
        let mut sum = Conflict::NONE;
        for group in groups(&self.costs.board.grid, stuck.boxes) {
            let (group, mut own) = (self.stuck_alone(stuck, group), Conflict::NONE);
            while sum.waste + own.waste <= allowed {
                match self.search(&group, None, own.waste, depth + 1)? {
                    known if known.conflict.waste <= own.waste => break,
                    known if known.enough <= known.conflict.waste => {
                        own = known.conflict;
                        break;
                    }
                    known => own = known.conflict,
                }
            }
            sum = sum.and(own);
            if sum.waste > allowed {
                break;
            }
        }
        Ok(sum)
    }

    /// The boxes of `group` that are stuck when the others of `position` are gone.
    fn stuck_alone(&mut self, position: &Position<W>, group: Bitboard<W>) -> Position<W> {
        if let Some((_, stuck)) =
            self.groups.get(&group).filter(|(reach, _)| reach.meets(position.reach))
        {
            return *stuck;
        } else if self.groups.len() * W >= REMEMBERED_WORDS {
            self.groups.clear();
        }
        let alone = self.costs.board.keeping(position, group);
        self.groups.entry(group).insert((alone.reach, self.costs.stuck_boxes(&alone))).get().1
    }

    /// Tries the steps of a PI-corral, or else those of the `suspect` box and of all that turn out to matter to it.
    fn try_steps(
        &mut self,
        stuck: &Position<W>,
        suspect: Option<Square>,
        allowed: u32,
        depth: usize,
    ) -> Result<Verdict<W>, Interruption> {
        if self.has_learnt && self.meter.is_turn_over() {
            return Err(Interruption::TurnOver);
        }
        self.meter.expand().map_err(Interruption::Limit)?;
        let (costs, board) = (self.costs, &self.costs.board);
        let mut untried = board.steps(stuck);
        let heeds_corrals = self.tables.is_some_and(|tables| tables.uses(Technique::PiCorrals));
        let fence =
            heeds_corrals.then(|| board.best_pi_fence(stuck, &untried, Boxes::Some)).flatten();
        let first = suspect
            .or_else(|| self.cheapest(&untried).map(|step| step.from))
            .map_or(stuck.boxes.lowest(), Bitboard::of);
        let (mut proof, mut explained) = (Conflict::dead(fence.unwrap_or(first)), Bitboard::EMPTY);
        loop {
            let cheapest = self.cheapest(&untried.of(fence.unwrap_or(proof.boxes)));
            let Some(step) = cheapest.filter(|&step| costs.of(step) <= allowed) else {
                let Some(square) = (proof.boxes - explained).first().filter(|_| fence.is_none())
                else {
                    let waste = cheapest.map_or(ENDLESS, |step| costs.of(step)).min(proof.waste);
                    return Ok(Verdict::Above(Conflict { waste, ..proof }));
                };
                (proof, explained) =
                    (add_blockers(costs, stuck, square, allowed, proof), explained.with(square));
                continue;
            };
            untried.remove(step);
            let (left, to, size) =
                (allowed - costs.of(step), board.target(step), proof.boxes.len());
            let mut rest = Conflict::NONE;
            if size > 2 && size * 100 < stuck.boxes.len() * SMALL_CONFLICT {
                rest = self.after(&board.keeping(stuck, proof.boxes), step, left, depth)?;
            }
            if rest.waste <= left {
                rest = self.after(stuck, step, left, depth)?;
            }
            if rest.waste <= left {
                return Ok(Verdict::Within(step));
            } else if rest.waste > allowed && !rest.boxes.contains(to) {
                return Ok(Verdict::Above(rest));
            }
            proof.waste = proof.waste.min(costs.of(step) + rest.waste);
            proof.boxes |= rest.boxes.without(to);
        }
    }

    #[inline]
    fn cheapest(&self, steps: &BoxSteps<W>) -> Option<BoxStep> {
        let noise = |step| {
            if self.seed == 0 { 0 } else { self.costs.board.macro_move(step).noise(self.seed) }
        };
        steps.iter().min_by_key(|&step| (self.costs.of(step), noise(step)))
    }

    /// A conflict in the position that `step` leads to.
    fn after(
        &mut self,
        position: &Position<W>,
        step: BoxStep,
        allowed: u32,
        depth: usize,
    ) -> Result<Conflict<W>, Interruption> {
        let board = &self.costs.board;
        let action = board.macro_move(step);
        if let Some(tables) = self.tables {
            let boxes = action.moved(position.boxes).boxes;
            if tables.uses(Technique::Freezes) && board.freezes(position.boxes, action) {
                let near = board.frozen(boxes & board.grid.ring(Bitboard::of(action.to)));
                return Ok(Conflict::dead(if near.is_within(board.goals) {
                    board.frozen(boxes)
                } else {
                    near
                }));
            } else if let Some(pattern) = tables.patterns.find_at(action.to, boxes, action.robot) {
                return Ok(Conflict::dead(pattern));
            }
        }
        self.meter.generate(1);
        let stuck = self.costs.stuck_boxes(&board.after(position, action));
        Ok(self.search(&stuck, Some(action.to), allowed, depth + 1)?.conflict)
    }
}
