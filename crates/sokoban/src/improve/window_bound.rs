//! The lower bound in a window.

use puzzlekit_blocks::Metric;
use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{
    Candidate, Cost, Evaluation, Evaluator, Guarantee, Meter, Node, StopReason,
};

use super::window::{Window, WindowAction, WindowState};
use crate::board::Position;
use crate::bound::BoxMatching;

/// What is left from a stage on, were there no free boxes.
#[derive(Clone, Debug, Default)]
struct Rest {
    pushes: u64,
    /// Once the robot is in place for the stage.
    moves: u64,
    /// By square, the walk to that place. Empty where walking costs nothing.
    walks: Vec<u16>,
}

impl Rest {
    #[inline]
    fn moves_from<const W: usize>(&self, state: &WindowState<W>) -> u64 {
        self.moves + u64::from(self.walks.get(state.robot.index()).copied().unwrap_or_default())
    }
}

/// The admissible evaluator of one [`Window`]: the matching of the free boxes, and the pushes and walks that the others have left.
/// It ranks actions by the pushes that are left, and prefers them all. The [module](super) has an example.
#[derive(Clone, Debug, Default)]
pub struct WindowBound<const W: usize> {
    matching: BoxMatching<W>,
    /// That of the last node.
    free_pushes: Cost,
    /// By stage, and for the goal.
    rests: Vec<Rest>,
}

fn rests<const W: usize>(window: &Window<'_, '_, W>) -> Vec<Rest> {
    let (grid, mut rests) =
        (&window.tables.board.grid, vec![Rest::default(); window.stages.len() + 1]);
    for (index, stage) in window.stages.iter().enumerate().rev() {
        let (next, pushes) = (&rests[index + 1], stage.pushes.len() as u64);
        let mut rest =
            Rest { pushes: next.pushes + pushes, moves: next.moves + pushes, walks: Vec::new() };
        if let Some([before, after]) = stage.robot.filter(|_| window.metric != Metric::Pushes) {
            rest.moves += u64::from(next.walks.get(after.index()).copied().unwrap_or_default());
            rest.walks = vec![0; 64 * grid.words()];
            for (walk, layer) in (0..).zip(grid.layers(before, grid.squares() - stage.boxes)) {
                layer.into_iter().for_each(|square| rest.walks[square.index()] = walk);
            }
        }
        rests[index] = rest;
    }
    rests
}

impl<const W: usize> WindowBound<W> {
    /// The pushes that are left and the estimate, where the free boxes need `free_pushes`.
    #[inline]
    fn estimate(
        &self,
        metric: Metric,
        state: &WindowState<W>,
        free_pushes: Cost,
    ) -> Option<(u64, Cost)> {
        let rest = self.rests.get(usize::from(state.done)).filter(|_| free_pushes.is_finite())?;
        let pushes = rest.pushes + free_pushes.get();
        Some((pushes, metric.cost(pushes, pushes.max(rest.moves_from(state)))))
    }
}

impl<'a, 'k, const W: usize> Evaluator<Window<'a, 'k, W>> for WindowBound<W> {
    type Value = Cost;

    #[inline]
    fn evaluate(
        &mut self,
        window: &Window<'a, 'k, W>,
        node: Node<'_, Window<'a, 'k, W>>,
        _: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        if self.rests.is_empty() {
            self.rests = rests(window);
        }
        let position = Position { boxes: node.state.free, reach: Bitboard::of(node.state.robot) };
        self.free_pushes = self.matching.follow(&window.distances, &position);
        Ok(self
            .estimate(window.metric, node.state, self.free_pushes)
            .map_or(Evaluation::Dead, |(_, cost)| Evaluation::Live(cost)))
    }

    fn promise(&self) -> Guarantee {
        Guarantee::Admissible
    }

    #[inline]
    fn rate(
        &mut self,
        window: &Window<'a, 'k, W>,
        node: Node<'_, Window<'a, 'k, W>>,
        candidate: Candidate<WindowAction>,
    ) -> Option<Candidate<WindowAction>> {
        let after = |push| self.matching.at_least_after(window.tables.board.macro_move(push));
        let free_pushes = candidate.action.push.map_or(self.free_pushes, after);
        let (pushes, estimate) =
            self.estimate(window.metric, &window.after(node.state, candidate.action), free_pushes)?;
        let mut candidate = candidate.with_estimate(estimate).with_rank(pushes);
        candidate.is_preferred = true;
        Some(candidate)
    }
}
