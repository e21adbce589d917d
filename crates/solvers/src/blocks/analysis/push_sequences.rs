//! Counting the solutions with the fewest pushes, as sequences of pushes.

use puzzlekit_blocks::{Level, Metric, Move, Position, PushSpace, Puzzle, Step, StepSpace};
use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_search::{AStar, Domain, Meter, Piece, Placement, Shift, SolutionCount, StopReason};

use crate::blocks::general::{Bound, Counting};

/// A domain whose actions are the pushes, under any rules.
struct Pushes<'a> {
    /// Where walks can be taken back, so that a state is a region.
    regions: Option<PushSpace<'a>>,
    steps: StepSpace<'a>,
}

impl Pushes<'_> {
    /// Where walks cannot: the pushes after any walk, and whether one ends in a solved position.
    fn after_walks(&self, position: &Position) -> (Vec<Move>, bool) {
        let mut seen =
            CellSet::from_cells(self.steps.puzzle().layout().shape(), [position.robot()]);
        let (mut open, mut pushes, mut is_solved) = (vec![position.clone()], Vec::new(), false);
        while let Some(walked) = open.pop() {
            is_solved |= self.steps.is_goal(&walked);
            for action in self.steps.actions(&walked) {
                if action.step().is_some_and(Step::moves_boxes) {
                    pushes.push(action);
                } else {
                    open.extend(
                        Some(self.steps.successor(&walked, action))
                            .filter(|next| seen.insert(next.robot())),
                    );
                }
            }
        }
        (pushes, is_solved)
    }
}

impl Domain for Pushes<'_> {
    type State = Position;
    type Action = Move;

    fn actions(&self, position: &Position) -> impl Iterator<Item = Move> {
        let free = self.regions.as_ref().map(|space| Vec::from_iter(space.actions(position)));
        free.unwrap_or_else(|| self.after_walks(position).0).into_iter()
    }

    fn apply(&self, position: &mut Position, action: Move) {
        match &self.regions {
            Some(space) => space.apply(position, action),
            None => self.steps.apply(position, action),
        }
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.steps.is_goal(position) || self.regions.is_none() && self.after_walks(position).1
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        self.steps.heap_bytes(position)
    }
}

impl Placement for Pushes<'_> {
    type Cell = Cell;

    fn pieces(&self, position: &Position) -> impl Iterator<Item = (Piece, Cell)> {
        self.steps.pieces(position)
    }

    fn shifts(&self, position: &Position, action: Move) -> impl Iterator<Item = Shift<Cell>> {
        self.steps.shifts(position, action)
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<Piece> {
        self.steps.piece_at(position, cell)
    }
}

pub(super) fn count(level: &Level, meter: &mut Meter) -> Result<u128, StopReason> {
    meter.claim_memory(Puzzle::table_bytes(level.layout()))?;
    let puzzle = Puzzle::new(level).without_dead_cells();
    let pushes = Pushes {
        regions: PushSpace::new_within(&puzzle, meter)?.ok(),
        steps: StepSpace::new(&puzzle, Metric::Pushes),
    };
    let start = pushes.regions.as_ref().map_or_else(|| puzzle.start(), PushSpace::start);
    let bound = Bound::new(level, puzzle.rules(), Counting::Steps, meter)?;
    let all = AStar::new(&pushes, &bound).optimal_solutions(&[start], &meter.remaining());
    match all.map_err(|stopped| stopped.reason)?.count() {
        SolutionCount::Exactly(count) => Ok(count),
        SolutionCount::Overflow | SolutionCount::Infinite => Err(StopReason::CostOverflow),
    }
}
