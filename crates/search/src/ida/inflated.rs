//! The heuristic that makes IDA* weighted.

use crate::{Cost, Domain, Guarantee, Heuristic, MemoPolicy, Weight};

/// The bits of a weight after the binary point. A shift is much quicker than a division.
const FRACTION_BITS: u32 = 24;

/// An estimate times a weight, rounded down. A node that cannot beat the `ceiling` is a dead end.
pub(super) struct Inflated<'a, H> {
    heuristic: &'a H,
    guarantee: Guarantee,
    factor: u64,
    ceiling: Cost,
}

/// The memo of the plain heuristic, and the cost so far.
pub(super) struct InflatedMemo<M> {
    pub(super) plain: M,
    cost: Cost,
}

impl<M: Clone> Clone for InflatedMemo<M> {
    #[inline]
    fn clone(&self) -> Self {
        Self { plain: self.plain.clone(), cost: self.cost }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.plain.clone_from(&source.plain);
        self.cost = source.cost;
    }
}

impl<'a, H> Inflated<'a, H> {
    pub(super) fn new(
        heuristic: &'a H,
        guarantee: Guarantee,
        weight: Weight,
        ceiling: Cost,
    ) -> Self {
        Self { heuristic, guarantee, factor: weight.fixed_point(FRACTION_BITS), ceiling }
    }

    #[inline]
    fn inflate(&self, cost: Cost, estimate: Cost) -> Cost {
        let is_beaten =
            self.ceiling.is_finite() && cost + self.guarantee.proved(estimate) >= self.ceiling;
        if is_beaten || !estimate.is_finite() {
            return Cost::INFINITE;
        }
        let inflated = (u128::from(estimate.get()) * u128::from(self.factor)) >> FRACTION_BITS;
        Cost::new(inflated.min((u64::MAX - 1).into()) as u64)
    }
}

impl<D: Domain, H: Heuristic<D>> Heuristic<D> for Inflated<'_, H> {
    type Memo = InflatedMemo<H::Memo>;

    fn init(&self, domain: &D, start: &D::State) -> Self::Memo {
        InflatedMemo { plain: self.heuristic.init(domain, start), cost: Cost::ZERO }
    }

    #[inline]
    fn value(&self, memo: &Self::Memo) -> Cost {
        self.inflate(memo.cost, self.heuristic.value(&memo.plain))
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee.min(Guarantee::Safe)
    }

    #[inline]
    fn begin_update(
        &self,
        domain: &D,
        memo: &mut Self::Memo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
    ) {
        memo.cost += domain.cost(parent, action);
        self.heuristic.begin_update(domain, &mut memo.plain, parent, action, child);
    }

    #[inline]
    fn continue_update(
        &self,
        domain: &D,
        memo: &mut Self::Memo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
    ) {
        self.heuristic.continue_update(domain, &mut memo.plain, parent, action, child);
    }

    #[inline]
    fn finish_update(
        &self,
        domain: &D,
        memo: &mut Self::Memo,
        parent: &D::State,
        action: D::Action,
        child: &D::State,
        limit: Cost,
    ) -> Cost {
        let estimate =
            self.heuristic.finish_update(domain, &mut memo.plain, parent, action, child, limit);
        self.inflate(memo.cost, estimate)
    }

    // It never asks for batches: goals are many, and would be found late.
    fn memo_policy(&self) -> MemoPolicy {
        self.heuristic.memo_policy()
    }
}
