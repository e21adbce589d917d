//! Bounded two-player constraint logic, played as Col on a triangular grid.

mod assemble;
mod crossover;
mod netlist;
mod planarize;
mod sweep;
mod tiles;

use netlist::{Gate, Netlist};
use puzzlekit_col::Board;
use puzzlekit_search::Budget;

use crate::{Circuit, ReductionError};

/// A Col board on which Blue, moving first, wins exactly if Blue wins the game of a [`Circuit`].
///
/// In that game Blue and Red take turns to claim the variables, Blue first. Blue wins if its own
/// variables can then turn the goal on.
///
/// ```
/// use puzzlekit_col::{Player, Solver};
/// use puzzlekit_reductions::{Circuit, ColReduction};
/// use puzzlekit_search::Budget;
///
/// let circuit: Circuit = "variables a b c\n either = or b c\n both = and a either\n goal both".parse()?;
/// let board = ColReduction::new(&circuit, &Budget::unlimited())?.into_board();
/// let winner = Solver::new(board.position()).winner(Player::Blue, &Budget::unlimited());
/// assert_eq!(winner.result?, Player::Blue);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ColReduction {
    board: Board,
    crossovers: usize,
}

impl ColReduction {
    /// Draws `circuit`. The same circuit always gives the same board.
    ///
    /// # Errors
    /// The circuit needs more than 150 crossovers or 2<sup>24</sup> cells, or the budget ran out.
    pub fn new(circuit: &Circuit, budget: &Budget) -> Result<Self, ReductionError> {
        let meter = &mut budget.start();
        let drawn = planarize::with_few_crossings(&Netlist::from_circuit(circuit), meter)?;
        let crossovers = drawn.netlist.count(Gate::Crossing);
        let plane = planarize::uncrossed(&crossover::in_tile_gates(&drawn));
        let plane = plane.expect("each gate of a plane drawing was replaced by a plane circuit");
        let board = assemble::board(&sweep::lay_out(&plane, meter)?, meter)?;
        Ok(Self { board, crossovers })
    }

    /// The board: triangular, with no holes and equally many stones of each colour.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The [`board`](Self::board), to play on.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The number of places where two wires cross; none if the circuit is planar.
    pub fn crossover_count(&self) -> usize {
        self.crossovers
    }
}
