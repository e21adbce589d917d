//! Positions that the robot could have walked to from another, at no greater cost.

use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_search::{
    ActionPruner, Cost, Evaluation, Evaluator, Guarantee, Meter, Node, Pruned, StateStore,
    StopReason,
};

use crate::board::Mode;
use crate::domain::Walks;
use crate::technique::Technique;

/// Drops a state of [`Walks`] if the search has come to the same boxes with the robot elsewhere, so cheaply that it could still walk over:
/// every push of the one is then as cheap from the other. It is an evaluator, for one best-first search that goes by cost, and leaves pulls
/// as they are.
///
/// ```
/// use puzzlekit_blocks::Metric;
/// use puzzlekit_search::{Budget, LazyAStar, Pruned, Search};
/// use puzzlekit_sokoban::pruning::{Tunnels, WalkDominance};
/// use puzzlekit_sokoban::{Knowledge, domain::Walks};
///
/// let knowledge = Knowledge::<1>::new(&"########\n#@$   .#\n# $   .#\n########".parse()?)?;
/// let walks = Pruned::new(Walks::new(&knowledge, Metric::Moves), Tunnels);
/// let report = LazyAStar::new(&walks, WalkDominance::default()).solve(&knowledge.exact_start(), &Budget::unlimited());
/// assert_eq!(report.lower_bound().get(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WalkDominance<const W: usize> {
    box_sets: StateStore<Bitboard<W>>,
    /// By the id of the boxes, the cheapest state with them that has come up.
    cheapest: Vec<(Cost, Square)>,
}

impl<'k, const W: usize, P: ActionPruner<Walks<'k, W>>> Evaluator<Pruned<Walks<'k, W>, P>>
    for WalkDominance<W>
{
    type Value = Cost;

    #[inline]
    fn evaluate(
        &mut self,
        domain: &Pruned<Walks<'k, W>, P>,
        node: Node<'_, Pruned<Walks<'k, W>, P>>,
        meter: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        let (walks, own) = (domain.inner(), (node.cost, node.state.robot));
        // Each search begins at no cost, and what another has reached is no reason to drop anything.
        if node.last_action.is_none() {
            self.cheapest.fill((Cost::INFINITE, Square::default()));
        }
        if walks.board.mode == Mode::Pull
            || !crate::domain::tables(&walks.pushes).uses(Technique::WalkDominance)
        {
            return Ok(Evaluation::Live(Cost::ZERO));
        }
        let id = self.box_sets.insert(&node.state.boxes, 0, meter)?.id();
        match self.cheapest.get_mut(id.index()) {
            None => meter.push(&mut self.cheapest, own)?,
            Some(known) if own.0 < known.0 => *known = own,
            Some(&mut (cost, robot)) if robot != own.1 => {
                let grid = &walks.board.grid;
                let layers = (0..).zip(grid.layers(robot, grid.squares() - node.state.boxes));
                if layers
                    .take_while(|&(walk, _)| cost + walks.metric.cost(0, walk) <= own.0)
                    .any(|(_, layer)| layer.contains(own.1))
                {
                    return Ok(Evaluation::Dead);
                }
            }
            Some(_) => {}
        }
        Ok(Evaluation::Live(Cost::ZERO))
    }

    fn promise(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
