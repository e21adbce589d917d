//! A solution as its pushes.

use std::ops::Range;

use puzzlekit_blocks::{Metric, Plan, Step};
use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::Cost;

use crate::board::{BoxStep, ExactPosition, MacroMove, Mode};
use crate::knowledge::Knowledge;

/// The pushes of a solution, with the shortest walks between them. The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct PushSequence<'k, const W: usize> {
    pub(crate) knowledge: &'k Knowledge<W>,
    pub(crate) pushes: Vec<BoxStep>,
    /// By push, the steps of the walk to it.
    pub(crate) walks: Vec<u16>,
    /// The position before each of those walks, and the last.
    pub(crate) positions: Vec<ExactPosition<W>>,
}

impl<'k, const W: usize> PushSequence<'k, W> {
    /// Those of `plan`; `None` if it does not solve the level.
    pub fn new(knowledge: &'k Knowledge<W>, plan: &Plan) -> Option<Self> {
        let (mut robot, mut pushes) = (knowledge.exact_start().robot(), Vec::new());
        for &step in knowledge.level().verify(plan).ok()?.steps() {
            robot = knowledge.floor().step(robot, step.direction());
            if let Step::Push(direction) = step {
                pushes.push(BoxStep { from: robot, direction });
            }
        }
        Self::of_steps(knowledge, pushes)
    }

    /// Those that `moves` from the start stand for; `None` if they do not solve the level.
    pub fn of_moves(knowledge: &'k Knowledge<W>, moves: &[MacroMove]) -> Option<Self> {
        Self::of_steps(knowledge, knowledge.tables(Mode::Push).board.pushes_of(moves)?)
    }

    pub(super) fn of_steps(knowledge: &'k Knowledge<W>, pushes: Vec<BoxStep>) -> Option<Self> {
        let board = &knowledge.tables(Mode::Push).board;
        let (mut now, mut walks, mut positions) = (board.start(), Vec::new(), vec![board.start()]);
        for &push in &pushes {
            let ([stand, ahead], free) =
                (board.needed_squares(push), board.grid.squares() - now.boxes);
            if !now.boxes.contains(push.from) || !free.contains(ahead) {
                return None;
            }
            walks
                .push(board.grid.layers(now.robot, free).position(|layer| layer.contains(stand))?
                    as u16);
            now = board.macro_move(push).moved(now.boxes);
            positions.push(now);
        }
        (now.boxes == board.goals).then_some(Self { knowledge, pushes, walks, positions })
    }

    /// What the solution costs.
    pub fn cost(&self, metric: Metric) -> Cost {
        self.cost_of(0..self.pushes.len(), metric)
    }

    /// The cost of some of its pushes, with the walks to them.
    pub(super) fn cost_of(&self, range: Range<usize>, metric: Metric) -> Cost {
        let walked: u64 = self.walks[range.clone()].iter().copied().map(u64::from).sum();
        metric.cost(range.len() as u64, range.len() as u64 + walked)
    }

    /// The boxes that some of its pushes move, where they stand before the first. `None` if it has no such pushes.
    pub fn moved_in(&self, range: Range<usize>) -> Option<Bitboard<W>> {
        let touched: Bitboard<W> =
            self.pushes.get(range.clone())?.iter().map(|push| push.from).collect();
        Some(touched & self.positions[range.start].boxes)
    }

    /// The solution, replayed.
    pub fn plan(&self) -> Option<Plan> {
        let steps = self.knowledge.tables(Mode::Push).board.with_walks(&self.pushes)?;
        self.knowledge.level().verify(&steps.into()).ok()
    }
}
