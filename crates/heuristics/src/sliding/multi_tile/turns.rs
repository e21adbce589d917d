//! Which axis the next move takes.

use puzzlekit_grid::Cell;
use puzzlekit_search::{Guarantee, Movement, Placement};

use crate::{Axis, TileGoal};

/// Whether the moves of `D` take turns between the axes.
#[inline(always)]
pub(super) fn alternates<D: Placement>() -> bool {
    D::MOVEMENT == Movement::AlternatingLineSlide
}

/// What a heuristic that is consistent under alternating moves, and has the guarantee `otherwise`
/// under all multi-tile moves, may claim of `D`. A single slide is a multi-tile move too.
pub(super) fn guarantee<D: Placement>(otherwise: Guarantee) -> Guarantee {
    match D::MOVEMENT {
        Movement::AlternatingLineSlide => Guarantee::Consistent,
        Movement::LineSlide | Movement::SingleSlide => otherwise,
        _ => Guarantee::None,
    }
}

/// The axes that the next move from `state` may take; at least one.
pub(super) fn open_axes<D: Placement<Cell = Cell>>(
    goal: &TileGoal,
    domain: &D,
    state: &D::State,
) -> &'static [Axis] {
    if !alternates::<D>() {
        return &Axis::BOTH;
    }
    let mut is_open = [false; 2];
    for shift in domain.actions(state).filter_map(|action| domain.shifts(state, action).next()) {
        let is_vertical = goal.shape.point(shift.from).y != goal.shape.point(shift.to).y;
        is_open[usize::from(is_vertical)] = true;
    }
    match is_open {
        [true, true] => &Axis::BOTH,
        [true, false] => &[Axis::Horizontal],
        [false, true] => &[Axis::Vertical],
        // On a single line, the turn has passed to the axis that has no moves.
        [false, false] if goal.shape.height() == 1 => &[Axis::Vertical],
        [false, false] => &[Axis::Horizontal],
    }
}

/// The axis whose turn it is after the blank went from the first cell to the second.
#[inline(always)]
pub(super) fn axis_after(goal: &TileGoal, [from, to]: [Cell; 2]) -> Axis {
    let is_along_row = from.get().abs_diff(to.get()) < goal.shape.width();
    if is_along_row { Axis::Vertical } else { Axis::Horizontal }
}
