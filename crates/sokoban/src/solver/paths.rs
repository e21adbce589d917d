//! From the trees of the searches for the best solution to pushes.

use puzzlekit_search::{Packing, SearchTree, StateId};

use crate::domain::{ExactPosition, MacroMove, Mode, Position, WalkAndPush};

/// A state, and the action of its domain.
pub(super) trait Played<const W: usize>: Clone {
    type Action: Copy;

    fn in_squares(&self, action: Self::Action) -> (ExactPosition<W>, MacroMove);
}

impl<const W: usize> Played<W> for Position<W> {
    type Action = MacroMove;

    fn in_squares(&self, action: MacroMove) -> (ExactPosition<W>, MacroMove) {
        (self.exact(), action)
    }
}

impl<const W: usize> Played<W> for ExactPosition<W> {
    type Action = WalkAndPush;

    fn in_squares(&self, action: WalkAndPush) -> (ExactPosition<W>, MacroMove) {
        (*self, action.push)
    }
}

/// The pushes between a start of `tree` and its state `id`, in their own order, each with the position before it.
pub(super) fn pushes_to<const W: usize, S: Played<W>>(
    tree: &SearchTree<S, S::Action, impl Packing<S>>,
    mode: Mode,
    id: StateId,
) -> Vec<(ExactPosition<W>, MacroMove)> {
    let mut path =
        Vec::from_iter(tree.way_back(id).map(|(state, action)| state.in_squares(action)));
    match mode {
        Mode::Push => path.reverse(),
        Mode::Pull => {
            for (position, action) in &mut path {
                let push = MacroMove {
                    from: action.to,
                    to: action.from,
                    robot: position.robot,
                    ..*action
                };
                (*position, *action) = (action.moved(position.boxes), push);
            }
        }
    }
    path
}
