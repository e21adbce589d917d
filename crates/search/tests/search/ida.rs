//! IDA* gives the textbook's answer and counts however it is split, batched or resumed.

use std::sync::Mutex;

use puzzlekit_search::sample::{Gaps, Pancakes};
use puzzlekit_search::*;

use crate::graph::{Graph, cases, inconsistent};

type Stack = [u8; 9];

/// Half of the gap heuristic, so that trees are large enough to be split.
struct Weak {
    prefetches: bool,
}

impl Heuristic<Pancakes<9>> for Weak {
    type Memo = Cost;

    fn init(&self, domain: &Pancakes<9>, stack: &Stack) -> Cost {
        Cost::new(Gaps.estimate(domain, stack).get() * 2 / 3)
    }
    fn value(&self, memo: &Cost) -> Cost {
        *memo
    }
    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
    fn prefetches(&self) -> bool {
        self.prefetches
    }
}

const PLAIN: Weak = Weak { prefetches: false };
const BATCHED: Weak = Weak { prefetches: true };

fn stacks() -> impl Iterator<Item = Stack> {
    (0..12).map(|seed| {
        let mut stack = std::array::from_fn(|size| size as u8);
        Rng::new("stacks", seed).shuffle(&mut stack);
        stack
    })
}

fn textbook(stack: &Stack, bound: u64, path: &mut Vec<usize>, stats: &mut Stats) -> bool {
    if path.len() as u64 + PLAIN.estimate(&Pancakes, stack).get() > bound {
        return false;
    }
    if Pancakes.is_goal(stack) {
        return true;
    }
    stats.expanded += 1;
    for flip in Pancakes.actions_after(stack, path.last().copied().unwrap_or(0)) {
        stats.generated += 1;
        path.push(flip);
        if textbook(&Pancakes.successor(stack, flip), bound, path, stats) {
            return true;
        }
        path.pop();
    }
    false
}

fn summary(report: &Report<usize>) -> (Vec<usize>, u64, u64) {
    (report.solution().unwrap().actions.clone(), report.stats.expanded, report.stats.generated)
}

#[test]
fn answers_and_counts_are_the_textbooks() {
    let budget = Budget::unlimited();
    let mut largest = 0;
    for stack in stacks() {
        let (mut path, mut stats) = (Vec::new(), Stats::default());
        let first = PLAIN.estimate(&Pancakes, &stack).get();
        assert!((first..20).any(|bound| textbook(&stack, bound, &mut path, &mut stats)));
        let expected = (path, stats.expanded, stats.generated + 1);
        largest = largest.max(stats.expanded);
        for heuristic in [&PLAIN, &BATCHED] {
            let search = IdaStar::new(&Pancakes, heuristic);
            assert_eq!(summary(&search.solve(&stack, &budget)), expected);
            assert_eq!(
                summary(&search.with_threads(Threads::ALL).solve(&stack, &budget)),
                expected
            );
        }
    }
    assert!(largest > 5_000, "no tree was large enough to be split");
}

#[test]
fn a_search_resumed_again_and_again_ends_as_an_unbroken_one() {
    let mut stops = 0;
    for stack in stacks() {
        let unbroken = IdaStar::new(&Pancakes, &PLAIN).solve(&stack, &Budget::unlimited());
        let saved = Mutex::new(Vec::new());
        let save = |checkpoint: &Checkpoint| *saved.lock().unwrap() = checkpoint.to_bytes();
        let resumed = (1..).find_map(|attempt| {
            let mut search = IdaStar::new(&Pancakes, &BATCHED).with_checkpoints(&save);
            if attempt > 1 {
                search = search.resuming(Checkpoint::from_bytes(&saved.lock().unwrap()).unwrap());
                stops += 1;
            }
            let budget = Budget::unlimited().with_nodes(300 * attempt);
            Some(search.with_threads(Threads::ALL).solve(&stack, &budget))
                .filter(|r| r.solution().is_some())
        });
        assert_eq!(summary(&resumed.unwrap()), summary(&unbroken));
    }
    assert!(stops > 20);
    assert_eq!(Checkpoint::from_bytes(&[0; 88]), None);
}

/// A table of estimates, which asks for batches.
struct Batched<'a>(&'a [Cost]);

impl Heuristic<Graph> for Batched<'_> {
    type Memo = Cost;

    fn init(&self, _: &Graph, &at: &usize) -> Cost {
        self.0[at]
    }
    fn value(&self, memo: &Cost) -> Cost {
        *memo
    }
    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
    fn prefetches(&self) -> bool {
        true
    }
}

#[test]
fn batches_change_nothing_where_actions_are_free_or_lead_to_dead_ends() {
    let (mut compared, budget) = (0, Budget::unlimited().with_nodes(3000));
    for (graph, starts, mut rng) in cases() {
        let table = inconsistent(&graph.distances(|edge| edge.cost), &mut rng);
        let (plain, batched) =
            (FnHeuristic::new(Guarantee::Admissible, |&at: &usize| table[at]), Batched(&table));
        for (expected, found) in [
            (
                IdaStar::new(&graph, &plain).solve_from(&starts, &budget),
                IdaStar::new(&graph, &batched).solve_from(&starts, &budget),
            ),
            (
                Ibex::new(&graph, &plain).solve_from(&starts, &budget),
                Ibex::new(&graph, &batched).solve_from(&starts, &budget),
            ),
        ] {
            if expected.stats.expanded < 200 {
                assert_eq!(found.outcome, expected.outcome, "{table:?} on {graph:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 5000, "{compared}");
}
