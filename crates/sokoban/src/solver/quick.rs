//! Whether a level can be solved, by a search with next to no set-up.

use puzzlekit_search::{
    Budget, Cost, Domain, FnHeuristic, Greedy, Guarantee, Outcome, Search, StopReason,
};

use crate::board::{Board, MacroMove, Position};

/// Single pushes, without those onto dead squares or into a freeze.
struct PlainPushes<const W: usize>(Board<W>);

impl<const W: usize> Domain for PlainPushes<W> {
    type State = Position<W>;
    type Action = MacroMove;

    fn actions(&self, position: &Position<W>) -> impl Iterator<Item = MacroMove> {
        let pushes = self.0.steps(position).iter().map(|step| self.0.macro_move(step));
        pushes.filter(|&push| !self.0.freezes(position.boxes, push))
    }

    fn apply(&self, position: &mut Position<W>, push: MacroMove) {
        *position = self.0.after(position, push);
    }

    fn is_goal(&self, position: &Position<W>) -> bool {
        self.0.is_finished(position)
    }
}

pub(super) fn is_solvable<const W: usize>(
    board: Board<W>,
    budget: &Budget,
) -> Result<bool, StopReason> {
    if !board.starts.is_within(board.live) || !board.frozen(board.starts).is_within(board.goals) {
        return Ok(false);
    }
    let distances = board.layers(board.goals);
    let nearest = FnHeuristic::new(Guarantee::Admissible, |position: &Position<W>| {
        Cost::new(
            position.boxes.into_iter().map(|square| u64::from(distances[square.index()])).sum(),
        )
    });
    match Greedy::new(&PlainPushes(board), &nearest)
        .solve(&board.flooded(&board.start()), budget)
        .outcome
    {
        Outcome::Stopped(stopped) => Err(stopped.reason),
        outcome => Ok(outcome != Outcome::Unsolvable),
    }
}
