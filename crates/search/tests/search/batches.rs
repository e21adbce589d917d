//! Batch A* on graphs whose distances are known.

use std::cell::RefCell;
use std::collections::HashSet;
use std::num::NonZeroUsize;

use puzzlekit_search::{
    BatchAStar, BatchHeuristic, Budget, Cost, Guarantee, Outcome, Search, StopReason, Weight,
};

use crate::graph::informed_cases;

struct Table<'a> {
    estimates: &'a [Cost],
    guarantee: Guarantee,
    batch_size: usize,
    asked: RefCell<HashSet<usize>>,
}

impl BatchHeuristic<usize> for Table<'_> {
    fn estimate_all(&self, vertices: &[usize]) -> Result<Vec<f64>, StopReason> {
        assert!(vertices.iter().all(|&vertex| self.asked.borrow_mut().insert(vertex)));
        let real = |estimate: Cost| {
            if estimate.is_finite() { estimate.get() as f64 - 0.25 } else { f64::INFINITY }
        };
        Ok(vertices.iter().map(|&vertex| real(self.estimates[vertex])).collect())
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    fn batch_size(&self) -> NonZeroUsize {
        self.batch_size.try_into().unwrap()
    }
}

#[test]
fn it_claims_what_the_promise_proves_at_any_batch_size() {
    for (graph, optimum, tables) in informed_cases() {
        let starts = [graph.size - 1];
        for ((guarantee, estimates), (batch_size, factor)) in tables
            .iter()
            .flat_map(|table| [(1, 1.0), (3, 1.0), (50, 1.0), (4, 1.7)].map(|how| (table, how)))
        {
            let table =
                Table { estimates, guarantee: *guarantee, batch_size, asked: RefCell::default() };
            let report = BatchAStar::new(&graph, &table)
                .with_weight(Weight::new(factor).unwrap())
                .solve_from(&starts, &Budget::unlimited());
            assert!(report.lower_bound() <= optimum);
            let Some(solution) = report.solution() else {
                assert_eq!(report.outcome, Outcome::Unsolvable);
                continue;
            };
            graph.assert_replays(&starts, solution);
            if *guarantee < Guarantee::Admissible {
                assert_eq!(solution.lower_bound, Cost::ZERO);
            } else {
                assert!(solution.cost.get() as f64 <= factor * optimum.get() as f64);
                assert!(solution.is_optimal() || factor > 1.0);
            }
        }
    }
}
