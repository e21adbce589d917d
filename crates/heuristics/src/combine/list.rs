//! Any number of heuristics of one type as one.

use puzzlekit_search::{Cost, Domain, Guarantee, Heuristic, MemoPolicy};

use crate::{Max, Sum};

/// As [`Max`], for a list whose length is chosen at run time.
///
/// ```
/// use puzzlekit_heuristics::MaxOf;
/// use puzzlekit_search::sample::Pancakes;
/// use puzzlekit_search::{Cost, FnHeuristic, Guarantee, Heuristic};
///
/// let misplaced = |place: usize| {
///     let flips = move |stack: &[u8; 3]| Cost::from(u32::from(usize::from(stack[place]) != place));
///     FnHeuristic::new(Guarantee::Consistent, flips)
/// };
/// assert_eq!(MaxOf::new((0..3).map(misplaced)).estimate(&Pancakes, &[0, 2, 1]), Cost::ONE);
/// ```
#[derive(Clone, Debug)]
pub struct MaxOf<H> {
    parts: Vec<H>,
    best_guarantee: Guarantee,
}

impl<H> MaxOf<H> {
    /// The maximum of `parts`; zero if there are none.
    pub fn new(parts: impl IntoIterator<Item = H>) -> Self {
        Self { parts: parts.into_iter().collect(), best_guarantee: Guarantee::Consistent }
    }
}

/// As [`Sum`], for a list whose length is chosen at run time.
///
/// ```
/// use puzzlekit_heuristics::SumOf;
/// use puzzlekit_search::sample::{Gaps, Pancakes};
/// use puzzlekit_search::{Cost, Heuristic};
///
/// assert_eq!(SumOf::new([Gaps; 3]).estimate(&Pancakes, &[2, 0, 1]), Cost::new(6));
/// ```
#[derive(Clone, Debug)]
pub struct SumOf<H> {
    parts: Vec<H>,
    best_guarantee: Guarantee,
}

impl<H> SumOf<H> {
    /// The sum of any heuristics, which promises nothing.
    pub fn new(parts: impl IntoIterator<Item = H>) -> Self {
        Self { parts: parts.into_iter().collect(), best_guarantee: Guarantee::None }
    }

    /// The sum of heuristics that share out the cost of each action; see [`Sum::additive`].
    pub fn additive(parts: impl IntoIterator<Item = H>) -> Self {
        Self { best_guarantee: Guarantee::Consistent, ..Self::new(parts) }
    }
}

macro_rules! listed_heuristic {
    ($($list:ident like $pair:ident),*) => {$(
        impl<D: Domain, H: Heuristic<D>> Heuristic<D> for $list<H> {
            type Memo = Vec<H::Memo>;

            fn init(&self, domain: &D, state: &D::State) -> Self::Memo {
                self.parts.iter().map(|part| part.init(domain, state)).collect()
            }

            #[inline]
            fn value(&self, memos: &Self::Memo) -> Cost {
                let values = self.parts.iter().zip(memos).map(|(part, memo)| part.value(memo));
                values.fold(Cost::ZERO, $pair::<H, H>::join)
            }

            fn guarantee(&self) -> Guarantee {
                self.parts.iter().map(H::guarantee).fold(self.best_guarantee, Guarantee::min)
            }

            #[inline]
            fn update(
                &self, domain: &D, memos: &mut Self::Memo,
                parent: &D::State, action: D::Action, child: &D::State,
            ) {
                for (part, memo) in self.parts.iter().zip(memos) {
                    part.update(domain, memo, parent, action, child);
                }
            }

            #[inline]
            fn begin_update(
                &self, domain: &D, memos: &mut Self::Memo,
                parent: &D::State, action: D::Action, child: &D::State,
            ) {
                for (part, memo) in self.parts.iter().zip(memos) {
                    part.begin_update(domain, memo, parent, action, child);
                }
            }

            #[inline]
            fn continue_update(
                &self, domain: &D, memos: &mut Self::Memo,
                parent: &D::State, action: D::Action, child: &D::State,
            ) {
                for (part, memo) in self.parts.iter().zip(memos) {
                    part.continue_update(domain, memo, parent, action, child);
                }
            }

            #[inline]
            fn finish_update(
                &self, domain: &D, memos: &mut Self::Memo,
                parent: &D::State, action: D::Action, child: &D::State, limit: Cost,
            ) -> Cost {
                let mut total = Cost::ZERO;
                for (part, memo) in self.parts.iter().zip(memos) {
                    let left = $pair::<H, H>::limit_of_second(limit, total);
                    let value = part.finish_update(domain, memo, parent, action, child, left);
                    total = $pair::<H, H>::join(total, value);
                    if total > limit {
                        break;
                    }
                }
                total
            }

            fn prefetches(&self) -> bool {
                self.parts.iter().any(H::prefetches)
            }

            fn memo_policy(&self) -> MemoPolicy {
                let bytes = |part: &H| match part.memo_policy() {
                    MemoPolicy::Store { heap_bytes } => Some(size_of::<H::Memo>() + heap_bytes),
                    _ => None,
                };
                let total: Option<usize> = self.parts.iter().map(bytes).sum();
                total.map_or(MemoPolicy::Recompute, |heap_bytes| MemoPolicy::Store { heap_bytes })
            }
        }
    )*};
}

listed_heuristic!(MaxOf like Max, SumOf like Sum);
