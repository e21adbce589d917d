//! The part of a step that does not bring the level nearer to its end.
//!
//! The prices of the start's matching give each box a potential that no step lowers by more than
//! one. What a step falls short of that is its *reduced cost*, and one with none is *tight*. A
//! solution costs at least the sum of the potentials and the prices plus the reduced costs of its steps,
//! whichever box ends on which goal. Those reduced costs together are its *waste*.

use std::sync::Arc;

use puzzlekit_grid::bitboard::{Bitboard, DIRECTIONS, Square, back};
use puzzlekit_heuristics::matching::Matcher;
use smallvec::SmallVec;

use super::distances::Distances;
use crate::board::{Board, BoxStep, BoxSteps, Position};

/// The waste of boxes that can never be brought to goals; far more than any that can be searched.
pub(crate) const ENDLESS: u32 = 1 << 28;

#[derive(Debug)]
pub(crate) struct Potentials<const W: usize> {
    distances: Arc<Distances<W>>,
    total_price: i64,
    /// By side.
    values: Vec<Option<i64>>,
    pub(crate) costs: ReducedCosts<W>,
}

impl<const W: usize> Potentials<W> {
    /// Takes its prices from the matching of a start; `None` if none has one.
    pub(super) fn new(board: Board<W>, distances: Arc<Distances<W>>) -> Option<Self> {
        let matching = |start: Position<W>| {
            let sides =
                start.boxes.into_iter().map(|square| distances.sided(square, start.robot()));
            Matcher::new(sides, board.goals.len(), |side| distances.row(side))
        };
        let matcher = board
            .start_positions()
            .into_iter()
            .map(matching)
            .find(|found| found.cost().is_finite())?;
        let values: Vec<_> =
            distances.rows().map(|row| matcher.assignment().potential(row)).collect();
        let costs = ReducedCosts::new(board, board.goals, |step| {
            let side = board.working_side(step.direction);
            let at =
                |square| values[distances.sided(square, board.grid.step(square, side)).index()];
            let change =
                at(board.target(step)).zip(at(step.from)).map(|(after, before)| after - before);
            change.map_or(ENDLESS, |change| (1 + change) as u32)
        });
        let total_price = matcher.assignment().prices().sum();
        Some(Self { distances, total_price, values, costs })
    }

    /// What `position` would cost with no waste; `None` if a box cannot get to any goal.
    pub(crate) fn base(&self, position: &Position<W>) -> Option<i64> {
        let robot = position.robot();
        let potential = |square| self.of(square, robot);
        Some(self.total_price + position.boxes.into_iter().map(potential).sum::<Option<i64>>()?)
    }

    #[inline]
    pub(crate) fn of(&self, square: Square, robot: Square) -> Option<i64> {
        self.values[self.distances.sided(square, robot).index()]
    }
}

/// Which steps some [`ReducedCosts`] charge for. It tells apart what a table of wastes knows of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Charge {
    Everywhere,
    OutsideGoalRoom,
}

/// What each step wastes, up to the squares on which a box is taken off the board.
#[derive(Clone, Debug)]
pub(crate) struct ReducedCosts<const W: usize> {
    pub(crate) board: Board<W>,
    pub(crate) charge: Charge,

    pub(crate) sinks: Bitboard<W>,
    /// By square and direction.
    costs: Vec<[u32; 4]>,
    pub(crate) tight: BoxSteps<W>,
}

impl<const W: usize> ReducedCosts<W> {
    fn new(board: Board<W>, sinks: Bitboard<W>, cost_of: impl Fn(BoxStep) -> u32) -> Self {
        let mut costs = vec![[ENDLESS; 4]; Bitboard::<W>::SQUARES];
        let (mut tight, floor) = (BoxSteps::NONE, board.grid.squares());
        for step in board.movable(board.live, floor, floor, board.live).iter() {
            let cost = cost_of(step);
            costs[step.from.index()][step.direction.index()] = cost;
            if cost == 0 {
                tight.insert(step);
            }
        }
        Self { board, charge: Charge::Everywhere, sinks, costs, tight }
    }

    /// The same costs for the steps that take ours back, on the `opposite` board.
    pub(crate) fn reversed(&self, opposite: Board<W>) -> Self {
        Self::new(opposite, opposite.goals, |step| {
            self.of(BoxStep { from: opposite.target(step), direction: back(step.direction) })
        })
    }

    /// With these `sinks` in place of ours.
    pub(crate) fn ending_on(&self, sinks: Bitboard<W>) -> Self {
        Self { sinks, ..self.clone() }
    }

    /// With the squares of the goal `room` as sinks too, and no charge for a step onto one.
    pub(crate) fn outside(&self, room: Bitboard<W>) -> Self {
        let costs = Self::new(self.board, self.sinks | room, |step| match self.of(step) {
            cost if cost < ENDLESS && room.contains(self.board.target(step)) => 0,
            cost => cost,
        });
        Self { charge: Charge::OutsideGoalRoom, ..costs }
    }

    #[inline]
    pub(crate) fn of(&self, step: BoxStep) -> u32 {
        self.costs[step.from.index()][step.direction.index() & 3]
    }

    /// Drops each box that can get to a sink by tight steps, until none is left that can.
    pub(crate) fn stuck_boxes(&self, position: &Position<W>) -> Position<W> {
        self.stuck_among(position, Bitboard::EMPTY)
    }

    /// The same, while the boxes on `fixed` stay.
    pub(crate) fn stuck_among(&self, position: &Position<W>, fixed: Bitboard<W>) -> Position<W> {
        let mut position = *position;
        let mut kept = position.boxes - (self.sinks - fixed);
        loop {
            if kept != position.boxes {
                position = self.board.keeping(&position, kept);
            }
            let steps = self.board.steps(&position).and(&self.tight);
            for square in steps.boxes() - fixed {
                let free = (self.board.grid.squares() - kept).with(square);
                let mut untried = self.tight;
                let gets_out =
                    |step| steps.contains(step) && self.leads_to_sink(step, &free, &mut untried);
                if DIRECTIONS
                    .map(|direction| BoxStep { from: square, direction })
                    .into_iter()
                    .any(gets_out)
                {
                    kept = kept.without(square);
                }
            }
            if kept == position.boxes {
                return position;
            }
        }
    }

    /// Whether the box gets to a sink over `free` squares, by `step`, which is possible, and `untried` ones.
    fn leads_to_sink(&self, step: BoxStep, free: &Bitboard<W>, untried: &mut BoxSteps<W>) -> bool {
        let (board, grid) = (&self.board, &self.board.grid);
        let mut arrivals = SmallVec::<[BoxStep; 32]>::from_elem(step, 1);
        while let Some(arrival) = arrivals.pop() {
            let square = board.target(arrival);
            if self.sinks.contains(square) {
                return true;
            }
            let robot = grid.step(square, board.working_side(arrival.direction));
            let mut reach = None;
            for direction in DIRECTIONS {
                let (step, side) =
                    (BoxStep { from: square, direction }, board.working_side(direction));
                let stand = grid.step(square, side);
                if untried.contains(step)
                    && board.needed_squares(step).iter().all(|&needed| free.contains(needed))
                    // Most turns need only the square at the corner, and no flood fill.
                    && (stand == robot
                        || free.without(square).contains(grid.step(robot, side))
                        || reach.get_or_insert_with(|| grid.flood(Bitboard::of(robot), free.without(square))).contains(stand))
                {
                    untried.remove(step);
                    arrivals.push(step);
                }
            }
        }
        false
    }
}
