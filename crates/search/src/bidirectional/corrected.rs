//! The ranks of BAE*, in which each end makes up for the error of the other's estimate.

use crate::{
    Candidate, Cost, Domain, Evaluation, Evaluator, Guarantee, Heuristic, Meter, Node, StopReason,
};

/// An estimate of the cost from the start to a state: what the search from the other end estimates.
/// A reference to a [`Heuristic`] is one.
pub trait EstimateFromStart<D: Domain> {
    /// The estimate for `state`.
    fn estimate(&mut self, domain: &D, state: &D::State) -> Cost;

    /// No less than the estimate for the state that `action` leads to from `state`, which is the last
    /// that was estimated.
    fn at_most_after(&mut self, domain: &D, state: &D::State, action: D::Action) -> Cost;

    /// What the estimates promise.
    fn promise(&self) -> Guarantee;
}

impl<D: Domain, H: Heuristic<D>> EstimateFromStart<D> for &H {
    #[inline]
    fn estimate(&mut self, domain: &D, state: &D::State) -> Cost {
        H::estimate(self, domain, state)
    }

    #[inline]
    fn at_most_after(&mut self, domain: &D, state: &D::State, action: D::Action) -> Cost {
        H::estimate(self, domain, &domain.successor(state, action))
    }

    fn promise(&self) -> Guarantee {
        H::guarantee(self)
    }
}

/// What one end of a [`Bidirectional`](crate::Bidirectional) search works with.
#[derive(Debug)]
pub struct End<'a, D, E, B> {
    /// The rules, as they are played from this end.
    pub domain: &'a D,
    /// What estimates the cost to the other end.
    pub ahead: E,
    /// What estimates the cost from this end.
    pub behind: B,
}

impl<D: Domain, E: Evaluator<D>, B: EstimateFromStart<D>> End<'_, D, E, B> {
    pub(super) fn is_consistent(&self) -> bool {
        self.ahead.promise().min(self.behind.promise()) == Guarantee::Consistent
    }
}

/// The estimate ahead, plus what the estimate behind falls short of the true cost so far.
pub(super) struct Corrected<'a, E, B> {
    pub(super) ahead: &'a mut E,
    /// `None` if the estimates are not consistent, as the correction needs them to be.
    pub(super) behind: Option<&'a mut B>,
    /// That of the last node.
    pub(super) error: Cost,
    /// Children of a higher rank are left out.
    pub(super) ceiling: Cost,
}

impl<D, E, B> Evaluator<D> for Corrected<'_, E, B>
where
    D: Domain,
    E: Evaluator<D, Value = Cost>,
    B: EstimateFromStart<D>,
{
    type Value = Cost;

    #[inline]
    fn evaluate(
        &mut self,
        domain: &D,
        node: Node<'_, D>,
        meter: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        let behind =
            self.behind.as_mut().map_or(node.cost, |behind| behind.estimate(domain, node.state));
        self.error = node.cost.saturating_sub(behind);
        let estimate = node.estimate.saturating_sub(self.error);
        let ahead = match self.ahead.evaluate(domain, Node { estimate, ..node }, meter)? {
            Evaluation::Live(ahead) => ahead,
            other => return Ok(other),
        };

        Ok(Evaluation::Live(ahead + self.error))
    }

    fn promise(&self) -> Guarantee {
        self.ahead.promise()
    }

    #[inline]
    fn list_actions(
        &mut self,
        domain: &D,
        node: Node<'_, D>,
        candidates: &mut Vec<Candidate<D::Action>>,
        meter: &Meter,
    ) {
        let estimate = node.estimate.saturating_sub(self.error);
        self.ahead.list_actions(domain, Node { estimate, ..node }, candidates, meter);
        let Some(behind) = &mut self.behind else { return };
        candidates.retain_mut(|candidate| {
            let cost = node.cost + domain.cost(node.state, candidate.action);
            let error =
                cost.saturating_sub(behind.at_most_after(domain, node.state, candidate.action));
            candidate.rank = candidate.rank.or(Some(candidate.estimate.get()));
            // Consistency keeps the error from falling.
            candidate.estimate += error.max(self.error);
            cost + candidate.estimate <= self.ceiling
        });
    }
}
