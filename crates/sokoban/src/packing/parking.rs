//! The end of a solution with the least waste, and how much of it some boxes have left to do.
//!
//! Backwards, the boxes are pulled off the targets. Whichever can get to a start without waste is taken off the board, in
//! any order, so the plan has only the steps of those that are stuck: forwards, the steps from where a box was parked.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{Meter, Rng, StopReason};

use crate::board::{Board, BoxStep, Position};
use crate::bound::{Interruption, MOST_WASTE, WasteSearch};
use crate::knowledge::{Directed, ReducedCosts, WasteTable};

/// What a box that is in place too early adds to the work left: it must leave, and another come.
const PREMATURE_BOX: u16 = 3;
/// The most sets of boxes whose remainders are kept, in words.
const REMEMBERED_WORDS: usize = 1 << 18;
const TABLE_BYTES: usize = 16 << 20;

/// What some boxes have left of a plan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Remainder<const W: usize> {
    /// The boxes still to bring, and the steps.
    pub(crate) work: u16,
    pub(crate) waste: u32,
    /// The boxes that need not move again.
    pub(crate) settled: Bitboard<W>,
}

#[derive(Debug)]
pub(crate) struct ParkingPlan<const W: usize> {
    /// Those of the backward board.
    costs: ReducedCosts<W>,
    end: Position<W>,
    steps: Vec<BoxStep>,
    /// The squares of those steps.
    parking: Bitboard<W>,
    remainders: HashMap<Bitboard<W>, Remainder<W>, FixedState>,
}

impl<const W: usize> ParkingPlan<W> {
    /// A plan for the steps with these `costs`, by a search on the `opposite` tables in the turn of `meter`. If that is too short,
    /// the plan has no steps.
    pub(crate) fn search(
        costs: &ReducedCosts<W>,
        opposite: &Directed<W>,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, StopReason> {
        let (costs, mut ends) = (costs.reversed(opposite.board), opposite.board.start_positions());
        let costs = costs.ending_on(sinks(&opposite.board, seed));
        let first = seed as usize % ends.len();
        ends.rotate_left(first);
        let table = WasteTable::new(TABLE_BYTES);
        let (end, steps) = match least_wasteful(
            &mut WasteSearch::new(&costs, &table, Some(opposite), seed, meter),
            &costs,
            &ends,
        ) {
            Ok(found) => found,
            Err(Interruption::TurnOver) => (ends[0], Vec::new()),
            Err(Interruption::Limit(reason)) => return Err(reason),
        };
        let mut plan =
            Self { costs, end, steps, parking: Bitboard::EMPTY, remainders: HashMap::default() };
        plan.drop_needless_steps(meter)?;
        let board = &plan.costs.board;
        plan.parking =
            plan.steps.iter().flat_map(|&step| [step.from, board.target(step)]).collect();
        Ok(plan)
    }

    /// A depth-first search makes steps that it could have done without.
    fn drop_needless_steps(&mut self, meter: &Meter) -> Result<(), StopReason> {
        for index in (0..self.steps.len()).rev() {
            meter.check()?;
            let (mut position, mut kept) = (self.costs.stuck_boxes(&self.end), Vec::new());
            for (_, &step) in self.steps.iter().enumerate().filter(|&(other, _)| other != index) {
                if self.allows(&position, step) {
                    position = self.costs.stuck_boxes(&self.after(&position, step));
                    kept.push(step);
                }
            }
            if position.boxes.is_empty() {
                self.steps = kept;
            }
        }
        Ok(())
    }

    fn allows(&self, position: &Position<W>, step: BoxStep) -> bool {
        position.boxes.contains(step.from) && self.costs.board.allows(position, step)
    }

    fn after(&self, position: &Position<W>, step: BoxStep) -> Position<W> {
        self.costs.board.after(position, self.costs.board.macro_move(step))
    }

    /// The squares on which a box makes a difference to the remainder.
    #[inline]
    pub(crate) fn squares(&self) -> Bitboard<W> {
        self.end.boxes | self.parking
    }

    #[inline]
    pub(crate) fn remainder(&mut self, boxes: Bitboard<W>) -> Remainder<W> {
        let boxes = boxes & self.squares();
        if let Some(&known) = self.remainders.get(&boxes) {
            return known;
        } else if self.remainders.len() * W >= REMEMBERED_WORDS {
            self.remainders.clear();
        }
        let remainder = self.play_back_to(boxes);
        *self.remainders.entry(boxes).or_insert(remainder)
    }

    /// Plays the plan backwards, round those of `boxes` that it finds in place, until no other box is left.
    fn play_back_to(&self, boxes: Bitboard<W>) -> Remainder<W> {
        let (costs, mut steps) = (&self.costs, &self.steps[..]);
        let (mut position, mut fixed, mut work, mut waste) = (self.end, boxes, 0, 0);
        loop {
            let stuck = costs.stuck_among(&position, fixed);
            work += (position.boxes.len() - stuck.boxes.len()) as u16;
            position = stuck;
            if position.boxes.is_within(fixed) {
                break;
            }
            if let Some((&step, later)) =
                steps.split_first().filter(|(step, _)| self.allows(&position, **step))
            {
                (position, steps) = (self.after(&position, step), later);
                (work, waste) = (work + 1, waste + costs.of(step));
                continue;
            }
            let near = costs.board.grid.ring(position.boxes - fixed);
            let can_leave = |&square: &_| {
                costs.stuck_among(&position, position.boxes.without(square)).boxes != position.boxes
            };
            let in_place = position.boxes & fixed;
            match ((in_place & near).into_iter().chain(in_place - near).find(can_leave), steps) {
                (Some(square), _) => {
                    (fixed, work) = (fixed.without(square), work + PREMATURE_BOX - 1)
                }
                (None, [_, later @ ..]) => steps = later,
                (None, []) => {
                    work += (position.boxes - fixed).len() as u16;
                    break;
                }
            }
        }
        Remainder { work, waste, settled: (position.boxes & fixed) - self.parking }
    }
}

/// The starts that a plan takes its boxes from. Each can supply only one, which a plan does not know, so most seeds leave out those
/// nearest to the targets: they are soon used up, and often the very squares to park on.
fn sinks<const W: usize>(backward: &Board<W>, seed: u64) -> Bitboard<W> {
    let (mut starts, remoteness) =
        (Vec::from_iter(backward.goals), backward.reversed().layers(backward.starts));
    starts.sort_by_key(|square| remoteness[square.index()]);
    let eighths = if seed == 0 { 0 } else { [0, 1, 2, 4, 6][Rng::new("sinks", seed).below(5)] };
    starts[starts.len() * eighths / 8..].iter().copied().collect()
}

/// The first of `ends` that wastes least, with its steps.
fn least_wasteful<const W: usize>(
    search: &mut WasteSearch<'_, W>,
    costs: &ReducedCosts<W>,
    ends: &[Position<W>],
) -> Result<(Position<W>, Vec<BoxStep>), Interruption> {
    for waste in 0..MOST_WASTE {
        for end in ends {
            let (mut known, mut position, mut left, mut steps) =
                (search.run(end, waste)?, *end, waste, Vec::new());
            if known.conflict.waste > waste {
                continue;
            }
            while let Some(step) = known
                .step
                .filter(|&step| costs.of(step) <= left && steps.len() < MOST_WASTE as usize)
            {
                position =
                    costs.board.after(&costs.stuck_boxes(&position), costs.board.macro_move(step));
                left -= costs.of(step);
                known = search.run(&position, left)?;
                steps.push(step);
            }
            return Ok((*end, steps));
        }
    }
    Ok((ends[0], Vec::new()))
}
