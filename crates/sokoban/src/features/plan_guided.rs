//! A packing plan as the guide of an optimal search.

use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{
    Candidate, Cost, Domain, Evaluation, Evaluator, Guarantee, Meter, Node, StopReason,
};

use crate::board::MacroGenerator;
use crate::domain::{BoxDomain, MacroMove, Position, tables};
use crate::packing::{Outlook, PackingPlan};
use crate::pruning::{Boxes, needed_steps};

/// A bound for [`LazyAStar`](puzzlekit_search::LazyAStar), under which equally promising states come in the
/// order of their progress with a plan. It also offers each macro move that advances the plan; those only add
/// to the actions, so no solution is lost.
///
/// ```
/// use puzzlekit_search::{Budget, LazyAStar, Search};
/// use puzzlekit_sokoban::{Knowledge, bound::MatchingBound, domain::SingleMoves, features::PlanGuided, packing::PackingPlan};
///
/// let knowledge = Knowledge::<1>::new(&"#######\n#@$  .#\n#######".parse()?)?;
/// let pushes = SingleMoves::pushes(&knowledge);
/// let guided = PlanGuided::new(&pushes, PackingPlan::unordered(&pushes), MatchingBound::new());
/// let solution = LazyAStar::new(&pushes, guided).solve(&knowledge.start(), &Budget::unlimited()).into_solution()?;
/// assert!(solution.is_optimal() && solution.actions.len() == 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PlanGuided<E, const W: usize> {
    bound: E,
    plan: PackingPlan<W>,
    lower_bound: Cost,
    generator: MacroGenerator<W>,
    outlook: Outlook<W>,
}

impl<E, const W: usize> PlanGuided<E, W> {
    /// `bound`, guided by `plan`, for `domain`.
    pub fn new(domain: &impl BoxDomain<W>, plan: PackingPlan<W>, bound: E) -> Self {
        Self {
            bound,
            plan,
            lower_bound: Cost::ZERO,
            generator: MacroGenerator::new(&tables(domain).board),
            outlook: Outlook::new(),
        }
    }

    /// Takes your word that no solution has fewer `pushes`, so that a search which starts again with another plan need not
    /// climb there again.
    #[must_use]
    pub fn with_lower_bound(self, pushes: Cost) -> Self {
        Self { lower_bound: pushes, ..self }
    }
}

impl<const W: usize, D: Domain<State = Position<W>> + BoxDomain<W>, E: Evaluator<D, Value = Cost>>
    Evaluator<D> for PlanGuided<E, W>
{
    type Value = Cost;

    fn evaluate(
        &mut self,
        domain: &D,
        node: Node<'_, D>,
        meter: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        let proved = self.lower_bound.saturating_sub(node.cost);
        if proved > node.estimate {
            Ok(Evaluation::Live(proved))
        } else {
            self.bound.evaluate(domain, node, meter)
        }
    }

    fn promise(&self) -> Guarantee {
        self.bound.promise().min(Guarantee::Admissible)
    }

    fn list_actions(
        &mut self,
        domain: &D,
        node: Node<'_, D>,
        candidates: &mut Vec<Candidate<MacroMove>>,
        meter: &Meter,
    ) {
        let (tables, position, plan) = (tables(domain), node.state, &self.plan);
        self.bound.list_actions(domain, node, candidates, meter);

        let now = plan.progress(position.boxes);
        self.generator.survey(position);
        let boxes = needed_steps(tables, position, Boxes::All).boxes();
        for from in self.generator.queue(boxes, |square| plan.boxes(now).contains(square).into()) {
            plan.look(position.boxes, from, &mut self.outlook);
            let gainful = self.outlook.gainful.into_iter();
            let wanted: Bitboard<W> =
                gainful.filter(|&to| self.outlook.with(plan, to).0 < now.left).collect();
            if !wanted.is_empty() {
                let moves = self
                    .generator
                    .moves(position, from, tables.board.live)
                    .0
                    .iter()
                    .map(|next| next.action);
                let rate = |action| self.bound.rate(domain, node, Candidate::new(action));
                candidates
                    .extend(moves.filter(|action| wanted.contains(action.to)).filter_map(rate));
            }
        }

        for candidate in candidates {
            let boxes = candidate.action.moved(position.boxes).boxes;
            let progress = plan.progress(boxes);
            let packed_early = ((boxes & tables.board.goals) - plan.boxes(progress)).len() as u64;
            let estimate = candidate
                .estimate
                .max(node.estimate.saturating_sub(candidate.action.pushes().into()));
            let fields = [(progress.left.into(), 12), (packed_early, 6), (estimate.get(), 14)];
            candidate.rank = Some(
                fields
                    .iter()
                    .fold(0, |rank, &(field, bits)| rank << bits | field.min((1 << bits) - 1)),
            );
        }
    }
}
