//! Any of the tile heuristics as one type, for the combinations that have no loop of their own.

use puzzlekit_grid::Cell;
use puzzlekit_heuristics::{
    Crossings, CrossingsMemo, Explain, Explanation, Gaschnig, LinearConflict, Manhattan, Max,
    Misplaced, TileClasses, TileClassesMemo, TileGoal, TilePatterns, TilePatternsMemo,
    WalkingDistance, WalkingMemo, WeightedPatterns, WeightedPatternsMemo,
};
use puzzlekit_search::{Cost, Guarantee, Heuristic, MemoPolicy, Placement};

macro_rules! any_heuristic {
    ($any:ident keeps $any_memo:ident: $($name:ident($heuristic:ty) keeps $memo:ty,)*) => {
        /// A heuristic with its tables loaded.
        pub(super) enum $any {
            $($name($heuristic),)*
        }

        #[derive(Debug)]
        pub(super) enum $any_memo {
            $($name($memo),)*
        }

        impl Clone for $any_memo {
            fn clone(&self) -> Self {
                match self {
                    $(Self::$name(memo) => Self::$name(Clone::clone(memo)),)*
                }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                match (self, source) {
                    $((Self::$name(memo), Self::$name(source)) => memo.clone_from(source),)*
                    (memo, source) => *memo = source.clone(),
                }
            }
        }

        impl<D: Placement<Cell = Cell>> Heuristic<D> for $any {
            type Memo = $any_memo;

            fn init(&self, domain: &D, state: &D::State) -> $any_memo {
                match self {
                    $(Self::$name(heuristic) => $any_memo::$name(heuristic.init(domain, state)),)*
                }
            }

            #[inline]
            fn value(&self, memo: &$any_memo) -> Cost {
                match (self, memo) {
                    $((Self::$name(heuristic), $any_memo::$name(memo)) => Heuristic::<D>::value(heuristic, memo),)*
                    _ => Cost::ZERO,
                }
            }

            fn guarantee(&self) -> Guarantee {
                match self {
                    $(Self::$name(heuristic) => Heuristic::<D>::guarantee(heuristic),)*
                }
            }

            #[inline(never)]
            fn update(&self, domain: &D, memo: &mut $any_memo, parent: &D::State, action: D::Action, child: &D::State) {
                match (self, memo) {
                    $((Self::$name(heuristic), $any_memo::$name(memo)) => heuristic.update(domain, memo, parent, action, child),)*
                    (_, memo) => *memo = self.init(domain, child),
                }
            }

            #[inline]
            fn begin_update(&self, domain: &D, memo: &mut $any_memo, parent: &D::State, action: D::Action, child: &D::State) {
                match (self, memo) {
                    $((Self::$name(heuristic), $any_memo::$name(memo)) => heuristic.begin_update(domain, memo, parent, action, child),)*
                    _ => {}
                }
            }

            #[inline]
            fn continue_update(&self, domain: &D, memo: &mut $any_memo, parent: &D::State, action: D::Action, child: &D::State) {
                match (self, memo) {
                    $((Self::$name(heuristic), $any_memo::$name(memo)) => heuristic.continue_update(domain, memo, parent, action, child),)*
                    _ => {}
                }
            }

            #[inline(never)]
            fn finish_update(
                &self, domain: &D, memo: &mut $any_memo,
                parent: &D::State, action: D::Action, child: &D::State, limit: Cost,
            ) -> Cost {
                match (self, memo) {
                    $((Self::$name(heuristic), $any_memo::$name(memo)) => heuristic.finish_update(domain, memo, parent, action, child, limit),)*
                    (_, memo) => {
                        *memo = self.init(domain, child);
                        Heuristic::<D>::value(self, memo)
                    }
                }
            }

            fn prefetches(&self) -> bool {
                match self {
                    $(Self::$name(heuristic) => Heuristic::<D>::prefetches(heuristic),)*
                }
            }

            /// Only a memo that is slow to make again is worth the room of this large enum.
            fn memo_policy(&self) -> MemoPolicy {
                match self {
                    $(Self::$name(heuristic) if self.has_slow_memo() => Heuristic::<D>::memo_policy(heuristic),)*
                    _ => MemoPolicy::Recompute,
                }
            }
        }

        impl<D: Placement<Cell = Cell>> Explain<D> for $any {
            fn explain(&self, domain: &D, state: &D::State) -> Explanation {
                match self {
                    $(Self::$name(heuristic) => heuristic.explain(domain, state),)*
                }
            }
        }
    };
}

any_heuristic! {
    AnyHeuristic keeps Memo:
    Misplaced(Misplaced) keeps Cost,
    Gaschnig(Gaschnig) keeps Cost,
    Manhattan(Manhattan) keeps Cost,
    LinearConflict(LinearConflict) keeps Cost,
    WalkingDistance(Box<WalkingDistance>) keeps WalkingMemo,
    Fringe(Max<Manhattan, TilePatterns>) keeps (Cost, TilePatternsMemo),
    Additive(TilePatterns) keeps TilePatternsMemo,
    Weighted(WeightedPatterns) keeps WeightedPatternsMemo,
}

any_heuristic! {
    MultiTileHeuristic keeps MultiTileMemo:
    Crossings(Crossings) keeps CrossingsMemo,
    Classes(TileClasses) keeps TileClassesMemo,
}

impl MultiTileHeuristic {
    /// Either is made again in one pass over the board.
    fn has_slow_memo(&self) -> bool {
        false
    }
}

impl AnyHeuristic {
    fn has_slow_memo(&self) -> bool {
        matches!(self, Self::Fringe(_) | Self::Additive(_) | Self::Weighted(_))
    }

    /// The same formula for another goal; linear conflict in place of tables, which know only theirs.
    pub(super) fn aimed_at(&self, goal: &TileGoal) -> Self {
        match self {
            Self::Misplaced(_) => Self::Misplaced(Misplaced::new(goal)),
            Self::Gaschnig(_) => Self::Gaschnig(Gaschnig::new(goal)),
            Self::Manhattan(_) => Self::Manhattan(Manhattan::new(goal)),
            _ => Self::LinearConflict(LinearConflict::new(goal)),
        }
    }
}

#[cfg(test)]
mod tests {
    use puzzlekit_heuristics::Partition;
    use puzzlekit_heuristics::table::TableBuilder;
    use puzzlekit_search::{Budget, Domain};
    use puzzlekit_tiles::{AnySize, NamedGoal, SlidingTiles};

    use super::*;

    type Tiles = SlidingTiles<AnySize>;

    /// Whether it prefetches, and its memo after each stage of each of some moves.
    fn trace<H: Heuristic<Tiles, Memo: std::fmt::Debug>>(
        heuristic: &H,
        puzzle: &Tiles,
        mut state: <Tiles as Domain>::State,
    ) -> (bool, Vec<String>) {
        let (mut memo, mut memos) = (heuristic.init(puzzle, &state), Vec::new());
        for step in 0..20 {
            let parent = state.clone();
            let actions: Vec<_> = puzzle.actions(&parent).collect();
            let action = actions[step * step % 7 % actions.len()];
            puzzle.apply(&mut state, action);
            heuristic.begin_update(puzzle, &mut memo, &parent, action, &state);
            memos.push(format!("{memo:?}"));
            heuristic.continue_update(puzzle, &mut memo, &parent, action, &state);
            memos.push(format!("{memo:?}"));
            let estimate =
                heuristic.finish_update(puzzle, &mut memo, &parent, action, &state, Cost::INFINITE);
            assert_eq!(estimate, heuristic.estimate(puzzle, &state));
        }
        (heuristic.prefetches(), memos)
    }

    #[test]
    fn the_stages_of_an_update_reach_the_tables() {
        let (board, budget) = (NamedGoal::Last.board("6x6".parse().unwrap()), Budget::unlimited());
        let puzzle = SlidingTiles::new(&board);
        let (goal, start) =
            (TileGoal::from_puzzle(&puzzle).unwrap(), puzzle.state(&board).unwrap());
        let mut sizes = vec![1; 32];
        sizes[0] = 4;
        let partition = Partition::from_sizes(&goal, &sizes).unwrap();
        let plan = TilePatterns::additive(&goal, &[partition], &budget).unwrap();
        let tables = plan.load(&TableBuilder::new(), &budget).unwrap();
        let fringe = Max::new(Manhattan::new(&goal), tables.clone());
        let expected =
            [trace(&tables, &puzzle, start.clone()), trace(&fringe, &puzzle, start.clone())];

        let wrapped = [
            ("Additive", AnyHeuristic::Additive(tables)),
            ("Fringe", AnyHeuristic::Fringe(fringe)),
        ];
        for ((name, any), (prefetches, memos)) in wrapped.into_iter().zip(expected) {
            assert!(prefetches);
            let memos = memos.iter().map(|memo| format!("{name}({memo})")).collect();
            assert_eq!(trace(&any, &puzzle, start.clone()), (true, memos));
        }
    }
}
