//! The tile move with some of its conditions dropped.

use puzzlekit_grid::{Cell, Shape};
use puzzlekit_search::{Domain, Piece, Reversible, Shift};

use crate::Board;

/// Which conditions are dropped from "a tile moves to a cell that is adjacent and clear".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relaxation {
    /// The cell need not be clear. Exact distance is then Manhattan distance.
    NeedNotBeClear,
    /// The cell need not be adjacent. Exact distance is then Gaschnig's heuristic.
    NeedNotBeAdjacent,
    /// Any cell will do. Exact distance is then the number of misplaced tiles.
    AnyCell,
}

/// The sliding-tile puzzle under a [`Relaxation`]. A state is the cell of each tile in turn,
/// since tiles may now share one.
///
/// ```
/// use puzzlekit_search::{Budget, Cost, Distances};
/// use puzzlekit_tiles::{Board, Relaxation, RelaxedTiles};
///
/// let relaxed = RelaxedTiles::new(&"12/30".parse()?, Relaxation::NeedNotBeClear);
/// let distances = Distances::to_goals(&relaxed, &Budget::unlimited())?;
/// assert_eq!(distances.get(&RelaxedTiles::state(&"03/21".parse()?)), Cost::new(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RelaxedTiles {
    shape: Shape,
    goal: Vec<Cell>,
    relaxation: Relaxation,
}

impl RelaxedTiles {
    /// The relaxed puzzle whose goal is `goal`.
    pub fn new(goal: &Board, relaxation: Relaxation) -> Self {
        Self { shape: goal.size().shape(), goal: Self::state(goal), relaxation }
    }

    /// The state of `board`.
    pub fn state(board: &Board) -> Vec<Cell> {
        let mut cells: Vec<Cell> = board.size().shape().cells().collect();
        cells.sort_by_key(|&cell| board.tile(cell));
        cells.split_off(1)
    }

    fn allows(&self, state: &[Cell], from: Cell, to: Cell) -> bool {
        match self.relaxation {
            Relaxation::NeedNotBeClear => self.shape.neighbors(from).any(|(_, cell)| cell == to),
            Relaxation::NeedNotBeAdjacent => !state.contains(&to),
            Relaxation::AnyCell => from != to,
        }
    }
}

impl Domain for RelaxedTiles {
    type State = Vec<Cell>;
    type Action = Shift<Cell>;

    fn actions(&self, state: &Vec<Cell>) -> impl Iterator<Item = Shift<Cell>> {
        (1..).map(Piece::new).zip(state).flat_map(move |(piece, &from)| {
            let cells = self.shape.cells().filter(move |&to| self.allows(state, from, to));
            cells.map(move |to| Shift { piece, from, to })
        })
    }

    fn apply(&self, state: &mut Vec<Cell>, shift: Shift<Cell>) {
        state[shift.piece.index() - 1] = shift.to;
    }

    fn is_goal(&self, state: &Vec<Cell>) -> bool {
        *state == self.goal
    }

    fn heap_bytes(&self, state: &Vec<Cell>) -> usize {
        size_of_val(state.as_slice())
    }
}

impl Reversible for RelaxedTiles {
    fn goal_states(&self) -> impl Iterator<Item = Vec<Cell>> {
        std::iter::once(self.goal.clone())
    }

    fn actions_into(&self, state: &Vec<Cell>) -> impl Iterator<Item = Shift<Cell>> {
        self.actions(state).map(|shift| Shift { from: shift.to, to: shift.from, ..shift })
    }

    fn revert(&self, state: &mut Vec<Cell>, shift: Shift<Cell>) {
        state[shift.piece.index() - 1] = shift.from;
    }
}
