//! A lower bound from the boxes that are in each other's way.
//!
//! A box that can get clear without a wasted push becomes a *ghost*: it stays where it is, blocks
//! nothing, and is charged its distance in the matching. That makes no solution dearer, whichever
//! boxes are picked, and leaves a search of only the few that are stuck.

use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_search::{
    AStar, Cost, Domain, FnHeuristic, Guarantee, Meter, Outcome, Search, StopReason,
};

use super::course::Course;
use super::dive::without;
use super::sides::{Matched, Stance};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State {
    boxes: CellSet,
    /// In order.
    ghosts: Vec<Stance>,
    robot: Cell,
    is_paid: bool,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Move {
        from: Cell,
        to: Cell,
        robot: Cell,
    },
    Fade(Cell),
    /// Pay for the matching, once every box that is left is on a target.
    Pay,
}

struct Haunted<'a> {
    course: &'a Course,
    targets: CellSet,
    /// A box is clear once it has gone this far, or has come to a target.
    clearance: u32,
}

/// Raises the bound of `meter` with at most `nodes` nodes. Tells whether more would prove no more.
pub(super) fn raise_bound(
    course: &Course,
    clearance: u32,
    nodes: u64,
    meter: &mut Meter,
) -> Result<bool, StopReason> {
    let domain = Haunted { course, targets: course.set_of(&course.targets), clearance };
    let boxes = course.set_of(&course.boxes);
    let start =
        |&robot: &Cell| State { boxes: boxes.clone(), ghosts: Vec::new(), robot, is_paid: false };
    let starts: Vec<State> = course.robots.iter().map(start).collect();
    let estimate =
        |state: &State| if state.is_paid { Cost::ZERO } else { domain.matching(state).cost() };
    let heuristic = FnHeuristic::new(Guarantee::Admissible, estimate);
    let report = AStar::new(&domain, &heuristic).solve_from(&starts, meter.phase(nodes).budget());
    meter.absorb(report.stats);
    meter.raise_lower_bound(report.lower_bound());
    meter.check()?;
    Ok(
        !matches!(report.outcome, Outcome::Stopped(stopped) if stopped.reason == StopReason::NodeLimit),
    )
}

impl Haunted<'_> {
    fn matching(&self, state: &State) -> Matched<'_> {
        let sides = &self.course.sides;
        let solid = state.boxes.iter().map(|cell| sides.stance(cell, state.robot));
        sides.matching(solid.chain(state.ghosts.iter().copied()).collect())
    }
}

impl Domain for Haunted<'_> {
    type State = State;
    type Action = Action;

    fn actions(&self, state: &State) -> impl Iterator<Item = Action> {
        if state.boxes.iter().all(|cell| self.targets.contains(cell)) {
            return vec![Action::Pay].into_iter();
        }
        let matched = self.matching(state);
        let mut actions = Vec::new();
        for (row, from) in state.boxes.iter().enumerate() {
            let others = without(&state.boxes, from);
            let (yard, remaining) = (self.course.yard(&others), matched.after_moving(row));
            let start = yard.start(from, state.robot);
            let way_out = yard.journey(
                &[start],
                |leg, pushes| Cost::from(pushes) + remaining(leg.to, leg.robot) <= matched.cost(),
                |stage| {
                    stage.pushes >= self.clearance
                        || stage.pushes > 0 && self.targets.contains(stage.cell)
                },
            );
            if way_out.is_some() {
                return vec![Action::Fade(from)].into_iter();
            }
            actions.extend(yard.legs(start).map(|leg| Action::Move {
                from,
                to: leg.to,
                robot: leg.robot,
            }));
        }
        actions.into_iter()
    }

    fn apply(&self, state: &mut State, action: Action) {
        match action {
            Action::Move { from, to, robot } => {
                state.boxes.remove(from);
                state.boxes.insert(to);
                state.robot = robot;
            }
            Action::Fade(cell) => {
                state.boxes.remove(cell);
                state.ghosts.push(self.course.sides.stance(cell, state.robot));
                state.ghosts.sort_unstable();
            }
            Action::Pay => state.is_paid = true,
        }
        state.robot = self.course.region(&state.boxes, state.robot).lowest;
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_paid
    }

    fn cost(&self, state: &State, action: Action) -> Cost {
        match action {
            Action::Move { .. } => Cost::ONE,
            Action::Fade(_) => Cost::ZERO,
            Action::Pay => self.matching(state).cost(),
        }
    }

    fn heap_bytes(&self, state: &State) -> usize {
        self.course.set_bytes() + size_of_val(&*state.ghosts)
    }
}
