//! Windows, against exhaustive search.

use puzzlekit_blocks::{Metric, Plan};
use puzzlekit_search::{Budget, LazyAStar, Rng, Search, UniformCost};

use super::case::{Case, Tally};
use crate::improve::{PushSequence, Window, WindowBound};

/// The bound loses nothing, a window never costs more than the solution does in it, and one with everything in it gives the optimum.
pub(super) fn check_windows<const W: usize>(case: &Case<W>, metric: Metric, tally: &mut Tally) {
    let (knowledge, rng, budget) =
        (&case.knowledge(), &mut Rng::new("windows", case.seed), &Budget::unlimited());
    let Some(steps) = case.model.wandering_solution(rng) else { return };
    let sequence = PushSequence::new(knowledge, &steps.parse::<Plan>().unwrap()).unwrap();
    let (count, before) = (sequence.pushes.len(), sequence.cost(metric));
    for turn in 0..4 {
        let first = if turn % 3 == 0 { 0 } else { rng.below(count) };
        let range = first..if turn % 3 == 0 { count } else { first + 1 + rng.below(count - first) };
        let free = sequence.positions[first]
            .boxes
            .into_iter()
            .filter(|_| turn % 3 == 0 || rng.below(2) == 0)
            .collect();
        let Some(window) = Window::new(&sequence, range, free, metric) else { continue };
        let window = if turn == 3 { window.reordering() } else { window };
        let found = LazyAStar::new(&window, WindowBound::default())
            .solve(&window.start(), budget)
            .into_solution()
            .unwrap();
        assert_eq!(
            found.cost,
            UniformCost::new(&window).solve(&window.start(), budget).lower_bound()
        );
        let after = metric.cost_of(&window.spliced(&found.actions).unwrap().plan().unwrap());
        assert!(
            found.cost <= window.own_cost() && after + window.own_cost() <= before + found.cost
        );
        assert!(turn > 0 || after == case.model.costs_to_go(metric)[0]);
        tally.count(if turn == 3 { "reordering" } else { "window" }, after < before);
    }
}
