//! The search for waste, with its groups and its jumps back, against a plain one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{Budget, Rng};

use super::case::{Case, Tally};
use crate::board::{Mode, Position};
use crate::bound::WasteSearch;
use crate::knowledge::{ReducedCosts, WasteTable};

/// More is not compared.
const CEILING: u32 = 7;

/// The least waste with which every box gets to a sink and vanishes there, up to the ceiling.
fn least_waste<const W: usize>(costs: &ReducedCosts<W>, start: &Position<W>) -> u32 {
    let off_sinks = |all: &Position<W>| costs.board.keeping(all, all.boxes - costs.sinks);
    uniform_cost(costs, start, CEILING, off_sinks)
}

/// The least waste, up to `ceiling`, until no box is left of those that `remaining` keeps after each step.
pub(super) fn uniform_cost<const W: usize>(
    costs: &ReducedCosts<W>,
    start: &Position<W>,
    ceiling: u32,
    remaining: impl Fn(&Position<W>) -> Position<W>,
) -> u32 {
    let (board, mut seen) = (&costs.board, HashSet::new());
    let mut open = BinaryHeap::from([Reverse((0, 0, start.boxes, start.reach))]);
    while let Some(Reverse((waste, _, boxes, reach))) = open.pop().filter(|next| next.0.0 < ceiling)
    {
        let position = remaining(&Position { boxes, reach });
        if position.boxes.is_empty() {
            return waste;
        } else if seen.insert(position) {
            for step in board.steps(&position).iter() {
                let Position { boxes, reach } =
                    board.flooded(&board.macro_move(step).moved(position.boxes));
                open.push(Reverse((waste + costs.of(step), boxes.len(), boxes, reach)));
            }
        }
    }
    ceiling
}

/// On any boxes, more than the level has too. Each conflict must also hold by itself.
pub(super) fn check_conflicts<const W: usize>(case: &Case<W>, tally: &mut Tally) {
    let (knowledge, rng) = (&case.knowledge(), &mut Rng::new("conflicts", case.seed));
    let tables = knowledge.tables(Mode::Push);
    let Some(potentials) = tables.potentials() else { return };
    let (backward, pulls) = (
        potentials.costs.reversed(knowledge.tables(Mode::Pull).board),
        case.seed.is_multiple_of(3),
    );
    let costs = if pulls { &backward } else { &potentials.costs };
    let (board, table, meter) =
        (&costs.board, WasteTable::new(1 << 20), &mut Budget::unlimited().start());
    let mut squares = Vec::from_iter(board.live - costs.sinks);
    for count in 2..=squares.len().min(6) {
        rng.shuffle(&mut squares);
        let boxes: Bitboard<W> = squares[..count].iter().copied().collect();
        for reach in board.grid.regions(board.grid.squares() - boxes) {
            let (position, mut search) = (
                Position { boxes, reach },
                WasteSearch::new(costs, &table, None, case.seed % 2, meter),
            );
            let least = least_waste(costs, &position);
            for allowed in 0..CEILING {
                let conflict = search.run(&position, allowed).unwrap().conflict;
                assert_eq!(conflict.waste > allowed, least > allowed);
                if conflict.waste > allowed && conflict.boxes != boxes {
                    assert!(
                        conflict.waste.min(CEILING)
                            <= least_waste(costs, &board.keeping(&position, conflict.boxes))
                    );
                    tally.count("smaller conflict", true);
                }
            }
        }
    }
}
