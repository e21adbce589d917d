//! How far a box is from the targets, if other boxes only ever helped.

use puzzlekit_grid::Direction;
use puzzlekit_grid::bitboard::{BitFloor, Bitboard, DIRECTIONS};

use crate::fixed_point::fixed_point;
use crate::moves::Moves;
use crate::rectangle::MOST_WORDS;

/// The distance of a cell from which no box reaches a target.
pub(crate) const DEAD: u32 = 1 << 20;

/// By cell. No move of a box lowers its distance by more than one.
pub(crate) struct Distances([u32; 64 * MOST_WORDS]);

impl Distances {
    /// To the nearest of the targets, where those of `targets[n]` count as `n` moves farther than they are.
    pub(crate) fn new<const W: usize>(
        grid: BitFloor<W>,
        floor: Bitboard<W>,
        targets: &[Bitboard<W>],
        moves: Moves,
    ) -> Self {
        // A pushed box has floor behind where it starts, and a pulled one beyond where it ends.
        let origins = |ends: Bitboard<W>, way: Direction| {
            let back = |cells: Bitboard<W>| grid.shift(cells, way.opposite()) & floor;
            let travel = |ends: Bitboard<W>| match moves.slides {
                true => fixed_point(back(ends), |cells| cells | back(cells)),
                false => back(ends),
            };
            let pushed = if moves.push > 0 {
                travel(ends) & grid.shift(floor, way)
            } else {
                Bitboard::EMPTY
            };
            pushed | if moves.pull > 0 { travel(ends & back(floor)) } else { Bitboard::EMPTY }
        };
        let (mut distances, mut reached, mut ring) =
            ([DEAD; 64 * MOST_WORDS], Bitboard::EMPTY, Bitboard::EMPTY);
        for distance in 0.. {
            let joining = targets.get(distance as usize);
            ring = DIRECTIONS
                .into_iter()
                .fold(joining.copied().unwrap_or(Bitboard::EMPTY), |all, way| {
                    all | origins(ring, way)
                })
                - reached;
            reached |= ring;
            ring.into_iter().for_each(|cell| distances[cell.index()] = distance);
            if ring.is_empty() && joining.is_none() {
                break;
            }
        }
        Self(distances)
    }

    /// At least [`DEAD`] if one of `boxes` is on a dead cell.
    #[inline]
    pub(crate) fn sum<const W: usize>(&self, boxes: Bitboard<W>) -> u32 {
        boxes.into_iter().map(|cell| self.0[cell.index()]).sum()
    }
}
