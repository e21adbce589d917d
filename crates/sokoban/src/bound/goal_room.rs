//! The waste at the end of a level, where boxes must be parked before the last targets can be filled.
//!
//! It is found backwards, by pulling the boxes off the targets until they are out of some squares, the goal room. The
//! steps onto those squares are charged to this search and all others to the forward one, so their wastes add up.

use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_search::{Meter, StopReason};

use super::waste::{Interruption, MOST_WASTE, WasteSearch};
use crate::board::{Board, Position};
use crate::knowledge::{Directed, GoalRoom, ReducedCosts, WasteTable};

/// The nodes for the waste with every square in the room, and then those for making the room small. XSokoban's rooms
/// need a fifth of them at most.
const WASTE_NODES: u64 = 5_000;
const SHRINKING_NODES: u64 = 20_000;
/// For the results of one search, which so few nodes never fill.
const TABLE_BYTES: usize = 16 << 20;

/// The goal room of `tables`, which is worked out on the first call. No turn interrupts that.
pub(crate) fn goal_room<'a, const W: usize>(
    tables: &'a Directed<W>,
    costs: &ReducedCosts<W>,
    meter: &mut Meter,
) -> Result<&'a GoalRoom<W>, StopReason> {
    if let Some(room) = tables.goal_room.get() {
        return Ok(room);
    }
    // Nothing here may rest on where the boxes start, since the bound is for any position.
    let board = Board { live: tables.board.live, ..tables.board.reversed() };
    let emptying = Emptying { costs: costs.reversed(board), starts: board.start_positions() };
    let mut squares = board.live - tables.board.starts;
    let waste = meter.turn(WASTE_NODES, |meter| emptying.waste(squares, MOST_WASTE, meter))?;
    if waste == 0 {
        squares = Bitboard::EMPTY;
    } else {
        let (mut candidates, remoteness) =
            (Vec::from_iter(squares), tables.board.layers(tables.board.goals));
        candidates.sort_by_key(|square| std::cmp::Reverse(remoteness[square.index()]));
        meter.turn(SHRINKING_NODES, |meter| {
            emptying.shrink(&mut squares, &candidates, waste, meter)
        })?;
    }
    Ok(tables.goal_room.get_or_init(|| GoalRoom {
        squares,
        waste,
        outside: costs.outside(squares),
    }))
}

struct Emptying<const W: usize> {
    costs: ReducedCosts<W>,
    starts: Vec<Position<W>>,
}

impl<const W: usize> Emptying<W> {
    /// As much of the waste of emptying `room` as the turn can prove, up to `most`.
    fn waste(&self, room: Bitboard<W>, most: u32, meter: &mut Meter) -> Result<u32, StopReason> {
        let (costs, table) = (
            self.costs.ending_on(self.costs.board.grid.squares() - room),
            WasteTable::new(TABLE_BYTES),
        );
        let (mut search, mut proved) = (WasteSearch::new(&costs, &table, None, 0, meter), 0);
        while proved < most {
            let mut least = most;
            for start in &self.starts {
                match search.run(start, proved) {
                    Ok(known) if known.conflict.waste > proved => {
                        least = least.min(known.conflict.waste)
                    }
                    Ok(_) | Err(Interruption::TurnOver) => return Ok(proved),
                    Err(Interruption::Limit(reason)) => return Err(reason),
                }
            }
            proved = least;
        }
        Ok(proved)
    }

    /// Takes out of `room` those `candidates` that its `waste` does not need: all, or else some of each half.
    fn shrink(
        &self,
        room: &mut Bitboard<W>,
        candidates: &[Square],
        waste: u32,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let smaller = *room - candidates.iter().copied().collect();
        if meter.is_turn_over() {
            return Ok(());
        } else if self.waste(smaller, waste, meter)? == waste {
            *room = smaller;
        } else if candidates.len() > 1 {
            let (far, near) = candidates.split_at(candidates.len() / 2);
            self.shrink(room, far, waste, meter)?;
            self.shrink(room, near, waste, meter)?;
        }
        Ok(())
    }
}
