//! Feature-space search for any solution within a limit on the pushes.
//!
//! A move takes one box any distance. Those that the matching bound shows to break the limit are
//! left out, and with a tight limit few remain.

use puzzlekit_blocks::Plan;
use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_search::portfolio::{Appraisal, Candidate, FeatureSpace, Fess, Turn};
use puzzlekit_search::{Cost, Meter, Rng, StopReason};

use super::course::Course;
use super::journey::{Leg, Stage};
use super::packing::Packing;

/// The largest value of each of the five numbers that make up a rank.
const FIELD: u64 = (1 << 12) - 1;

pub(super) enum Dived {
    Found(Plan),
    /// No solution is within the limit, and none costs less than this.
    Exhausted(Cost),
    GaveUp,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State {
    boxes: CellSet,
    /// The lowest cell of its region.
    robot: Cell,
    pushes: u32,
}

#[derive(Clone, Copy, Debug)]
struct Haul {
    from: Cell,
    to: Stage,
}

impl Haul {
    fn applied_to(self, boxes: &CellSet) -> CellSet {
        let mut boxes = without(boxes, self.from);
        boxes.insert(self.to.cell);
        boxes
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Features {
    unpacked: u32,
    /// The regions that the robot cannot enter.
    pockets: usize,
}

/// A haul, with what it leads to.
struct Prospect {
    haul: Haul,
    features: Features,
    rank: u64,
}

struct Dive<'a> {
    course: &'a Course,
    packing: Packing,
    limit: Cost,
    /// The least bound of any move that was left out.
    next_limit: Cost,
    /// Whether ties go to short hauls, or to those that leave the robot most room.
    prefers_short: bool,
    rng: &'a mut Rng,
}

pub(super) fn run(
    course: &Course,
    limit: Cost,
    nodes: u64,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Dived, StopReason> {
    let Some(matched) = course.first_matching().filter(|matched| matched.cost().is_finite()) else {
        return Ok(Dived::Exhausted(Cost::INFINITE));
    };
    let packing = Packing::new(course, &matched, rng, meter)?;
    let mut dive = Dive {
        course,
        packing,
        limit,
        next_limit: Cost::INFINITE,
        prefers_short: rng.below(2) == 0,
        rng,
    };
    let boxes = course.set_of(&course.boxes);
    let start = |&robot: &Cell| State {
        robot: course.region(&boxes, robot).lowest,
        boxes: boxes.clone(),
        pushes: 0,
    };
    let mut search = Fess::new(course.robots.iter().map(start));

    let held = meter.held_memory();
    meter.claim_memory(course.set_bytes().saturating_mul(nodes as usize))?;
    let turn = search.advance(&mut dive, nodes, meter);
    meter.hold_memory(held)?;
    Ok(match turn? {
        Turn::Found(goal) => {
            let plan = search.path_to(&goal).and_then(|path| course.plan(legs(course, &path)?));
            plan.map_or(Dived::GaveUp, Dived::Found)
        }
        Turn::Exhausted => Dived::Exhausted(dive.next_limit),
        Turn::Paused => Dived::GaveUp,
    })
}

fn legs(course: &Course, path: &[(State, Haul)]) -> Option<Vec<Leg>> {
    let mut legs = Vec::new();
    for (state, haul) in path {
        let others = without(&state.boxes, haul.from);
        let yard = course.yard(&others);
        legs.extend(yard.journey(
            &[yard.start(haul.from, state.robot)],
            |_, _| true,
            |stage| *stage == haul.to,
        )?);
    }
    Some(legs)
}

pub(super) fn without(boxes: &CellSet, cell: Cell) -> CellSet {
    let mut others = boxes.clone();
    others.remove(cell);
    others
}

impl Dive<'_> {
    /// The features, and the size of the robot's region.
    fn measure(&self, boxes: &CellSet, robot: Cell) -> (Features, usize) {
        let (region, pockets) = self.course.survey(boxes, robot);
        (Features { unpacked: self.packing.unpacked(boxes), pockets }, region.size)
    }

    /// Every haul that keeps within the limit, with the bound on a solution that starts with it.
    fn hauls(&mut self, state: &State) -> Vec<(Haul, Cost)> {
        let matched = self.course.matching(state.boxes.iter(), state.robot);
        let next_limit = std::cell::Cell::new(self.next_limit);
        let mut hauls = Vec::new();
        for (row, from) in state.boxes.iter().enumerate() {
            let others = without(&state.boxes, from);
            let (yard, remaining) = (self.course.yard(&others), matched.after_moving(row));
            let bound =
                |cell, robot, pushes| Cost::from(state.pushes + pushes) + remaining(cell, robot);
            let stages = yard.stages(&[yard.start(from, state.robot)], |leg, pushes| {
                let bound = bound(leg.to, leg.robot, pushes);
                if bound > self.limit {
                    next_limit.set(next_limit.get().min(bound));
                }
                bound <= self.limit
            });
            let ends = stages.into_iter().skip(1);
            hauls.extend(ends.map(|to| (Haul { from, to }, bound(to.cell, to.robot, to.pushes))));
        }
        self.next_limit = next_limit.get();
        hauls
    }

    fn prospect(&mut self, state: &State, haul: Haul, bound: Cost) -> Prospect {
        let (features, room) = self.measure(&haul.applied_to(&state.boxes), haul.to.robot);
        let tie = if self.prefers_short {
            haul.to.pushes.into()
        } else {
            FIELD.saturating_sub(room as u64)
        };
        let spare = self.limit.saturating_sub(bound).get();
        let chance = self.rng.below(FIELD as usize) as u64;
        let fields = [
            features.unpacked.into(),
            features.pockets as u64,
            FIELD.saturating_sub(spare),
            tie,
            chance,
        ];
        let rank = fields.iter().fold(0, |rank, &field| rank * (FIELD + 1) + field.min(FIELD));
        Prospect { haul, features, rank }
    }
}

impl FeatureSpace for Dive<'_> {
    type State = State;
    type Action = Haul;
    type Features = Features;

    fn appraise(&mut self, state: &State) -> Appraisal<Features> {
        let features = self.measure(&state.boxes, state.robot).0;
        let is_home = |end| self.course.region(&state.boxes, end).lowest == state.robot;
        let is_goal = features.unpacked == 0 && self.course.end.is_none_or(is_home);
        if is_goal { Appraisal::Goal } else { Appraisal::Live(features) }
    }

    /// The best haul that packs a box is advised, and the best that opens a pocket.
    fn list_actions(&mut self, state: &State, moves: &mut Vec<Candidate<Haul>>) {
        let now = self.measure(&state.boxes, state.robot).0;
        let hauls = self.hauls(state).into_iter();
        let prospects: Vec<_> =
            hauls.map(|(haul, bound)| self.prospect(state, haul, bound)).collect();
        let packing = prospects.iter().filter(|then| then.features.unpacked < now.unpacked);
        let opening = prospects.iter().filter(|then| {
            then.features.unpacked <= now.unpacked && then.features.pockets < now.pockets
        });
        let advice = [
            packing.min_by_key(|then| then.rank),
            opening.min_by_key(|then| (then.features.pockets, then.rank)),
        ];
        moves.extend(prospects.iter().map(|then| {
            let candidate = Candidate::new(then.haul, then.rank);
            let is_advised = advice.iter().flatten().any(|best| best.rank == then.rank);
            if is_advised { candidate.advised() } else { candidate }
        }));
    }

    fn play(&mut self, state: &State, haul: Haul) -> State {
        let boxes = haul.applied_to(&state.boxes);
        let robot = self.course.region(&boxes, haul.to.robot).lowest;
        State { boxes, robot, pushes: state.pushes + haul.to.pushes }
    }
}
