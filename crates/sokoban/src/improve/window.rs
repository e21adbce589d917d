//! A part of a solution as a puzzle of its own.

use std::ops::Range;
use std::sync::Arc;

use puzzlekit_blocks::Metric;
use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_search::{Cost, Domain};
use smallvec::SmallVec;

use super::sequence::PushSequence;
use crate::board::{BoxStep, BoxSteps, Mode};
use crate::deadlock::{DeadlockTest, DeadlockTests};
use crate::knowledge::{Directed, Distances};

/// A state of a [`Window`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WindowState<const W: usize> {
    /// The boxes that are free to move.
    pub(super) free: Bitboard<W>,
    /// The lowest square of its reach, where walking costs nothing.
    pub(super) robot: Square,
    /// The stages that are over.
    pub(super) done: u16,
}

/// An action of a [`Window`]: a walk, and then a push of a free box or the next pushes of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowAction {
    walk: u16,
    /// `None` for the next stage.
    pub(super) push: Option<BoxStep>,
}

/// A straight line of pushes of a box that is not free. The last stage has none, and only leaves the window.
#[derive(Clone, Debug)]
pub(super) struct Stage<const W: usize> {
    /// Among the pushes of the solution.
    pub(super) pushes: Range<usize>,
    /// The boxes that are not free, before it.
    pub(super) boxes: Bitboard<W>,
    /// The squares that its box enters.
    way: Bitboard<W>,
    /// Where the robot stands before and after it; `None` at the end of the solution.
    pub(super) robot: Option<[Square; 2]>,
}

/// The domain of some pushes of a solution, from the position before the first to the one after the last. Some boxes are
/// free to go anywhere at any time, and to trade places. The others make their pushes as before, in the same order. With every box
/// free, it is an exact search of the window. The [module](super) has an example.
#[derive(Debug)]
pub struct Window<'a, 'k, const W: usize> {
    sequence: &'a PushSequence<'k, W>,
    range: Range<usize>,
    pub(super) tables: &'k Directed<W>,
    pub(super) metric: Metric,
    free_at_start: Bitboard<W>,
    free_at_end: Bitboard<W>,
    pub(super) stages: Vec<Stage<W>>,
    /// The pushes that the free boxes made, and those that they may make.
    own_ways: BoxSteps<W>,
    allowed: BoxSteps<W>,
    /// To where the free boxes end.
    pub(super) distances: Arc<Distances<W>>,
}

impl<'a, 'k, const W: usize> Window<'a, 'k, W> {
    /// The pushes in `range`, with the boxes that stand on `free` before the first. `None` if there are no such pushes, or over 65,000,
    /// or no such boxes.
    pub fn new(
        sequence: &'a PushSequence<'k, W>,
        range: Range<usize>,
        free: Bitboard<W>,
        metric: Metric,
    ) -> Option<Self> {
        let tables = sequence.knowledge.tables(Mode::Push);
        let (board, pushes) = (&tables.board, sequence.pushes.get(range.clone())?);
        let free_at_start = free & sequence.positions[range.start].boxes;
        if free_at_start.is_empty() || pushes.len() > 65_000 {
            return None;
        }
        let (mut free, mut own_ways, mut stages) =
            (free_at_start, BoxSteps::NONE, Vec::<Stage<W>>::new());
        let mut walls = sequence.positions[range.start].boxes - free;
        for (index, &push) in range.clone().zip(pushes) {
            let (to, [stand, _]) = (board.target(push), board.needed_squares(push));
            walls = walls.without(push.from);
            if free.contains(push.from) {
                own_ways.insert(push);
                free = free.without(push.from).with(to);
            } else if let Some(line) = stages.last_mut().filter(|line| {
                line.pushes.end == index
                    && line.way.contains(push.from)
                    && sequence.walks[index] == 0
            }) {
                (line.pushes.end, line.way) = (index + 1, line.way.with(to));
                line.robot = line.robot.map(|[before, _]| [before, push.from]);
            } else {
                let boxes = sequence.positions[index].boxes - free;
                stages.push(Stage {
                    pushes: index..index + 1,
                    boxes,
                    way: Bitboard::of(to),
                    robot: Some([stand, push.from]),
                });
            }
        }
        let robot = sequence.pushes.get(range.end).map(|&next| [board.needed_squares(next)[0]; 2]);
        let boxes = sequence.positions[range.end].boxes - free;
        stages.push(Stage { pushes: range.end..range.end, boxes, way: Bitboard::EMPTY, robot });
        let (distances, floor) =
            (tables.distances_to(free, board.grid.squares() - walls), board.grid.squares());
        let allowed = board.movable(floor, floor, floor, distances.live & board.live);
        Some(Self {
            sequence,
            range,
            tables,
            metric,
            free_at_start,
            free_at_end: free,
            stages,
            own_ways,
            allowed,
            distances,
        })
    }

    /// Keeps the free boxes to the pushes that they made, so that only their order changes.
    #[must_use]
    pub fn reordering(self) -> Self {
        Self { allowed: self.own_ways, ..self }
    }

    /// Where its search begins.
    pub fn start(&self) -> WindowState<W> {
        self.normalised(WindowState {
            free: self.free_at_start,
            robot: self.sequence.positions[self.range.start].robot,
            done: 0,
        })
    }

    /// What the solution costs in it, with the walk to the next push.
    pub fn own_cost(&self) -> Cost {
        let onward = self.sequence.walks.get(self.range.end).copied().unwrap_or_default();
        self.sequence.cost_of(self.range.clone(), self.metric) + self.metric.cost(0, onward.into())
    }

    /// The solution with `actions` in place of the window's pushes; `None` if they do not lead through it.
    pub fn spliced(&self, actions: &[WindowAction]) -> Option<PushSequence<'k, W>> {
        let (old, mut stages) = (&self.sequence.pushes, self.stages.iter());
        let mut pushes = old[..self.range.start].to_vec();
        for action in actions {
            match action.push {
                Some(push) => pushes.push(push),
                None => pushes.extend(&old[stages.next()?.pushes.clone()]),
            }
        }
        pushes.extend(&old[self.range.end..]);
        PushSequence::of_steps(self.sequence.knowledge, pushes)
    }

    #[inline]
    fn normalised(&self, state: WindowState<W>) -> WindowState<W> {
        let Some(stage) =
            self.stages.get(usize::from(state.done)).filter(|_| self.metric == Metric::Pushes)
        else {
            return state;
        };
        let reach = self.tables.board.grid.reach(state.robot, stage.boxes | state.free);
        WindowState { robot: reach.first().unwrap_or(state.robot), ..state }
    }

    /// The state after `action`, with the robot on its own square.
    #[inline]
    pub(super) fn after(&self, state: &WindowState<W>, action: WindowAction) -> WindowState<W> {
        match action.push {
            Some(push) => WindowState {
                free: state.free.without(push.from).with(self.tables.board.target(push)),
                robot: push.from,
                ..*state
            },
            None => {
                let robot = self.stages[usize::from(state.done)]
                    .robot
                    .map_or(state.robot, |[_, after]| after);
                WindowState { robot, done: state.done + 1, ..*state }
            }
        }
    }
}

impl<const W: usize> Domain for Window<'_, '_, W> {
    type State = WindowState<W>;
    type Action = WindowAction;

    fn actions(&self, state: &WindowState<W>) -> impl Iterator<Item = WindowAction> {
        let (board, mut actions) = (&self.tables.board, SmallVec::<[WindowAction; 16]>::new());
        let Some(stage) = self.stages.get(usize::from(state.done)) else {
            return actions.into_iter();
        };
        let boxes = stage.boxes | state.free;
        let floor = board.grid.squares() - boxes;
        let is_ready = if stage.pushes.is_empty() {
            state.free == self.free_at_end
        } else {
            !stage.way.meets(state.free)
        };
        let stand = stage.robot.map_or(state.robot, |[before, _]| before);
        let steps = board.movable(state.free, floor, floor, floor).and(&self.allowed);
        let mut wanted: Bitboard<W> = steps
            .iter()
            .map(|step| board.needed_squares(step)[0])
            .chain(is_ready.then_some(stand))
            .collect();
        let mut arrive = |walk, squares: Bitboard<W>| {
            if !squares.meets(wanted) {
                return true;
            }
            actions.extend(
                (is_ready && squares.contains(stand)).then_some(WindowAction { walk, push: None }),
            );
            let is_possible = |&step: &BoxStep| {
                squares.contains(board.needed_squares(step)[0])
                    && !DeadlockTests::default().rules_out(
                        self.tables,
                        boxes,
                        board.macro_move(step),
                    )
            };
            actions.extend(
                steps
                    .iter()
                    .filter(is_possible)
                    .map(|step| WindowAction { walk, push: Some(step) }),
            );
            wanted -= squares;
            !wanted.is_empty()
        };
        match self.metric {
            Metric::Pushes => arrive(0, board.grid.reach(state.robot, boxes)),
            _ => (0..)
                .zip(board.grid.layers(state.robot, floor))
                .all(|(walk, layer)| arrive(walk, layer)),
        };
        actions.into_iter()
    }

    #[inline]
    fn apply(&self, state: &mut WindowState<W>, action: WindowAction) {
        *state = self.normalised(self.after(state, action));
    }

    #[inline]
    fn is_goal(&self, state: &WindowState<W>) -> bool {
        usize::from(state.done) == self.stages.len()
    }

    #[inline]
    fn cost(&self, state: &WindowState<W>, action: WindowAction) -> Cost {
        let pushes = action
            .push
            .map_or_else(|| self.stages[usize::from(state.done)].pushes.len() as u64, |_| 1);
        self.metric.cost(pushes, pushes + u64::from(action.walk))
    }
}
