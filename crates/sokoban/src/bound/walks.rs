//! A bound on pushes, for the costs that count moves.

use puzzlekit_blocks::Metric;
use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{
    ActionPruner, Candidate, Cost, EstimateFromStart, Evaluation, Evaluator, Guarantee, Meter,
    Node, Pruned, StopReason,
};

use super::matching::MatchingFromStart;
use super::return_trips::ReturnTripBound;
use crate::domain::{ExactPosition, Mode, Position, SingleMoves, WalkAndPush, Walks};

/// An evaluator of pushes as one of [`Walks`], where each push is a move too. It does the same for [`MatchingFromStart`].
///
/// ```
/// use puzzlekit_blocks::Metric;
/// use puzzlekit_search::{Budget, LazyAStar, Pruned, Search};
/// use puzzlekit_sokoban::bound::{MatchingBound, WalkBound};
/// use puzzlekit_sokoban::{Knowledge, domain::Walks, pruning::Tunnels};
///
/// let knowledge = Knowledge::<1>::new(&"#######\n#@ $ .#\n#######".parse()?)?;
/// let walks = Pruned::new(Walks::new(&knowledge, Metric::Moves), Tunnels);
/// let search = LazyAStar::new(&walks, WalkBound::new(MatchingBound::new()));
/// assert_eq!(search.solve(&knowledge.exact_start(), &Budget::unlimited()).lower_bound().get(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WalkBound<'a, E, const W: usize> {
    pushes: E,
    trips: Option<&'a ReturnTripBound>,
    /// That of the last node.
    position: Option<Position<W>>,
}

impl<'a, E, const W: usize> WalkBound<'a, E, W> {
    /// Wraps `pushes`, an evaluator of [`SingleMoves`].
    pub fn new(pushes: E) -> Self {
        Self { pushes, trips: None, position: None }
    }

    /// Also counts the moves that `trips` does.
    #[must_use]
    pub fn with_return_trips(self, trips: &'a ReturnTripBound) -> Self {
        Self { trips: Some(trips), ..self }
    }

    /// The cost of `pushes` from `exact` to the end that play in `mode` leads to.
    #[inline]
    fn cost(&self, metric: Metric, mode: Mode, exact: &ExactPosition<W>, pushes: Cost) -> Cost {
        let moves = self.trips.map_or(0, |trips| trips.moves(mode, exact));
        if pushes.is_finite() { metric.cost(pushes.get(), pushes.get().max(moves)) } else { pushes }
    }
}

fn in_pushes<'a, 'k, P: ActionPruner<Walks<'k, W>>, const W: usize>(
    walks: &Walks<'k, W>,
    node: Node<'_, Pruned<Walks<'k, W>, P>>,
    position: &'a Position<W>,
) -> Node<'a, SingleMoves<'k, W>> {
    let mut pushes = Node::new(position);
    pushes.last_action = node.last_action.map(|action| action.push);
    pushes.estimate = walks.metric.first_count(node.estimate);
    pushes
}

impl<'k, const W: usize, P, E> Evaluator<Pruned<Walks<'k, W>, P>> for WalkBound<'_, E, W>
where
    P: ActionPruner<Walks<'k, W>>,
    E: Evaluator<SingleMoves<'k, W>, Value = Cost>,
{
    type Value = Cost;

    fn evaluate(
        &mut self,
        domain: &Pruned<Walks<'k, W>, P>,
        node: Node<'_, Pruned<Walks<'k, W>, P>>,
        meter: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        let walks = domain.inner();
        let position = self.position.insert(walks.board.flooded(node.state));
        Ok(match self.pushes.evaluate(&walks.pushes, in_pushes(walks, node, position), meter)? {
            Evaluation::Live(pushes) => {
                Evaluation::Live(self.cost(walks.metric, walks.board.mode, node.state, pushes))
            }
            other => other,
        })
    }

    fn promise(&self) -> Guarantee {
        self.pushes.promise()
    }

    #[inline]
    fn rate(
        &mut self,
        domain: &Pruned<Walks<'k, W>, P>,
        node: Node<'_, Pruned<Walks<'k, W>, P>>,
        candidate: Candidate<WalkAndPush>,
    ) -> Option<Candidate<WalkAndPush>> {
        let (walks, Some(position)) = (domain.inner(), &self.position) else {
            return Some(candidate);
        };
        let push = Candidate::new(candidate.action.push);
        let pushes =
            self.pushes.rate(&walks.pushes, in_pushes(walks, node, position), push)?.estimate;
        let child = candidate.action.push.moved(node.state.boxes);
        Some(candidate.with_estimate(self.cost(walks.metric, walks.board.mode, &child, pushes)))
    }
}

/// An estimate from the start looks only at the side of a box that the robot is on.
fn sided<const W: usize>(exact: &ExactPosition<W>) -> Position<W> {
    Position { boxes: exact.boxes, reach: Bitboard::of(exact.robot) }
}

impl<'k, const W: usize, P> EstimateFromStart<Pruned<Walks<'k, W>, P>>
    for WalkBound<'_, MatchingFromStart<W>, W>
where
    P: ActionPruner<Walks<'k, W>>,
{
    #[inline]
    fn estimate(&mut self, domain: &Pruned<Walks<'k, W>, P>, exact: &ExactPosition<W>) -> Cost {
        let walks = domain.inner();
        let pushes = self.pushes.estimate(&walks.pushes, &sided(exact));
        self.cost(walks.metric, walks.board.mode.opposite(), exact, pushes)
    }

    #[inline]
    fn at_most_after(
        &mut self,
        domain: &Pruned<Walks<'k, W>, P>,
        exact: &ExactPosition<W>,
        action: WalkAndPush,
    ) -> Cost {
        let walks = domain.inner();
        let pushes = self.pushes.at_most_after(&walks.pushes, &sided(exact), action.push);
        self.cost(
            walks.metric,
            walks.board.mode.opposite(),
            &action.push.moved(exact.boxes),
            pushes,
        )
    }

    fn promise(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
