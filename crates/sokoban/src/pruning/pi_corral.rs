//! PI-corral pruning: pushes of which one has to come first.

use puzzlekit_grid::bitboard::{Bitboard, DIRECTIONS, back};
use puzzlekit_search::ActionPruner;

use crate::board::{Board, BoxSteps, MacroMove, Mode, Position};
use crate::domain::{SingleMoves, tables};
use crate::knowledge::Directed;
use crate::technique::Technique;

/// Keeps only the pushes into a PI-corral, where there is one. It keeps the fewest pushes, but not the
/// fewest moves.
///
/// Take an area that the robot cannot enter, and a set of boxes that includes its fence. Suppose
/// that the level is not solved while these boxes stay, that the first push of any of them must go
/// into the area whatever the other boxes do, and that the robot can make each such push now. Then
/// that push can be moved to the front of any solution without adding a push.
#[derive(Clone, Copy, Debug, Default)]
pub struct PiCorrals;

impl<'k, const W: usize> ActionPruner<SingleMoves<'k, W>> for PiCorrals {
    #[inline]
    fn filter(
        &self,
        domain: &SingleMoves<'k, W>,
        position: &Position<W>,
    ) -> impl Fn(MacroMove) -> Option<MacroMove> {
        // All the pushes of a corral's boxes are kept.
        let boxes = needed_steps(tables(domain), position, Boxes::All).boxes();
        move |action| boxes.contains(action.from).then_some(action)
    }
}

/// The steps that a search must try, unless it counts moves.
#[inline]
pub(crate) fn needed_steps<const W: usize>(
    tables: &Directed<W>,
    position: &Position<W>,
    boxes: Boxes,
) -> BoxSteps<W> {
    match tables.uses(Technique::PiCorrals) {
        true => tables.board.pi_corral_steps(position, boxes),
        false => tables.board.steps(position),
    }
}

/// Whether a position has all the level's boxes, so that an empty goal is work still to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boxes {
    All,
    Some,
}

impl<const W: usize> Board<W> {
    /// The pushes of a PI-corral that has few, or all steps if none is found.
    pub(crate) fn pi_corral_steps(&self, position: &Position<W>, boxes: Boxes) -> BoxSteps<W> {
        let all = self.steps(position);
        self.best_pi_fence(position, &all, boxes).map_or(all, |fence| all.of(fence))
    }

    /// The boxes of a PI-corral that has few of `all` the steps. It stays one if other boxes are taken away.
    #[inline]
    pub(crate) fn best_pi_fence(
        &self,
        position: &Position<W>,
        all: &BoxSteps<W>,
        boxes: Boxes,
    ) -> Option<Bitboard<W>> {
        let closed = self.grid.squares() - position.boxes - position.reach;
        if self.mode == Mode::Pull || closed.is_empty() {
            return None;
        }
        let outward =
            self.movable(position.boxes, position.reach, position.reach, self.live).boxes();
        // An area with a fence box that can be pushed outwards can never be part of a PI-corral.
        let ruled_out = self.grid.flood(self.grid.around(outward), closed);
        let (mut left, mut best, mut fewest) = (closed - ruled_out, None, usize::MAX);
        while let Some(square) = left.first() {
            let mut area = self.grid.flood(Bitboard::of(square), closed);
            let fence = self.pi_fence(position, &mut area, closed, outward, boxes);
            // The areas that it has taken in would mostly grow into the same corral again.
            left -= area;
            if let Some(count) =
                fence.map(|fence| all.of(fence).len()).filter(|&count| count < fewest)
            {
                (best, fewest) = (fence, count);
            }
        }
        best
    }

    /// Grows `area` by the boxes and closed areas that its fence leans on, until it is a PI-corral.
    fn pi_fence(
        &self,
        position: &Position<W>,
        area: &mut Bitboard<W>,
        closed: Bitboard<W>,
        outward: Bitboard<W>,
        boxes: Boxes,
    ) -> Option<Bitboard<W>> {
        let grid = &self.grid;
        let mut fence = Bitboard::EMPTY;
        loop {
            fence |= grid.around(*area) & position.boxes;
            if fence.meets(outward) {
                return None;
            }
            let free = grid.squares() - fence;
            let some_day = self.movable(fence, free - *area, free, self.live);
            let mut leant_on = Bitboard::EMPTY;
            for direction in DIRECTIONS {
                let pushed = some_day.0[direction.index()];
                let ready = pushed & grid.shift(position.reach, direction);
                // Taking in the square that the robot would push from rules a push out.
                leant_on |= grid.shift(pushed - ready, back(direction));
                leant_on |= grid.shift(ready, direction);
            }
            leant_on -= *area;
            if leant_on.is_empty() {
                let has_work =
                    !fence.is_within(self.goals) || (boxes == Boxes::All && area.meets(self.goals));
                return has_work.then_some(fence);
            }
            fence |= leant_on & position.boxes;
            *area |= grid.flood(leant_on, closed);
        }
    }
}
