//! Beam search against a plain one, and its memory.

use std::cmp::Reverse;
use std::collections::HashMap;

use puzzlekit_search::sample::{Gaps, Pancakes};
use puzzlekit_search::*;

use crate::graph::{Edge, Graph, informed_cases};

/// The cost that a beam finds which remembers everything, and whether it dropped a state.
fn plain_beam(graph: &Graph, table: &[Cost], width: usize) -> (Cost, bool) {
    let (mut layer, mut has_dropped) = (vec![(graph.size - 1, Cost::ZERO, None)], false);
    let mut seen = HashMap::from([(graph.size - 1, Cost::ZERO)]);
    layer.retain(|&(at, ..)| table[at].is_finite());
    while !layer.is_empty() {
        let mut children = Vec::new();
        for (at, cost, parent) in layer.drain(..) {
            let onwards = graph.actions(&at).filter(|edge| Some(edge.to) != parent);
            children.extend(onwards.map(|edge| (edge.to, cost + edge.cost, at)));
        }
        if let Some(cost) =
            children.iter().filter(|child| graph.is_goal(&child.0)).map(|child| child.1).min()
        {
            return (cost, has_dropped);
        }
        let mut ranked: Vec<_> =
            children.into_iter().filter(|child| table[child.0].is_finite()).enumerate().collect();
        ranked.sort_by_key(|&(index, (at, cost, parent))| {
            (cost + table[at], table[at], table[at] >= table[parent], Reverse(index))
        });
        while layer.len() < width && !ranked.is_empty() {
            let mut best: Vec<_> = ranked.drain(..ranked.len().min(width - layer.len())).collect();
            best.sort_unstable();
            for (_, (at, cost, parent)) in best {
                if seen.get(&at).is_none_or(|&least| cost < least) {
                    seen.insert(at, cost);
                    layer.push((at, cost, Some(parent)));
                }
            }
        }
        has_dropped |= !ranked.is_empty();
    }
    (Cost::INFINITE, has_dropped)
}

#[test]
fn it_finds_what_a_plain_beam_does_and_proves_nothing_false() {
    let (mut incomplete, mut unsolvable) = (0, 0);
    for (graph, optimum, tables) in informed_cases() {
        for ((guarantee, table), width) in
            tables.iter().flat_map(|table| [1, 2, 5].map(|width| (table, width)))
        {
            let heuristic = FnHeuristic::new(*guarantee, |&at: &usize| table[at]);
            let report =
                Beam::new(&graph, &heuristic, width).solve(&(graph.size - 1), &Budget::unlimited());
            let (cost, has_dropped) = plain_beam(&graph, table, width);
            let context = format!("width {width}, {table:?} on {graph:?}");
            assert_eq!(
                report.solution().map_or(Cost::INFINITE, |found| found.cost),
                cost,
                "{context}"
            );
            assert!(report.lower_bound() <= optimum, "{context}");
            match report.outcome {
                Outcome::Solved(solution) => graph.assert_replays(&[graph.size - 1], &solution),
                Outcome::Unsolvable => unsolvable += 1,
                Outcome::Stopped(stopped) => {
                    assert_eq!(stopped.reason, StopReason::Incomplete);
                    incomplete += 1;
                    continue;
                }
            }
            assert!(cost.is_finite() || !has_dropped, "{context}");
        }
    }
    assert!(incomplete > 50 && unsolvable > 50, "{incomplete} {unsolvable}");
}

/// A band of `lanes` that closes into a ring after `length` steps, with the goal at the end of lane 0.
struct Band {
    length: u32,
    lanes: u32,
    has_goal: bool,
}

impl Domain for Band {
    type State = (u32, u32);
    type Action = u32;

    fn actions(&self, _: &(u32, u32)) -> impl Iterator<Item = u32> {
        0..3
    }
    fn apply(&self, (step, lane): &mut (u32, u32), swerve: u32) {
        (*step, *lane) = ((*step + 1) % self.length, (*lane * 3 + swerve) % self.lanes);
    }
    fn is_goal(&self, &(step, lane): &(u32, u32)) -> bool {
        self.has_goal && step + 1 == self.length && lane < self.lanes / 4
    }
}

#[test]
fn its_memory_does_not_grow_with_the_depth() {
    let peak = |length| {
        let band = Band { length, lanes: 100_003, has_goal: true };
        let scattered = |&(step, lane): &(u32, u32)| {
            Cost::from((length - step) * 64 + (lane ^ step).wrapping_mul(0x9e37_79b9) % 61)
        };
        let heuristic = FnHeuristic::new(Guarantee::None, scattered);
        let report = Beam::new(&band, &heuristic, 100).solve(&(0, 0), &Budget::unlimited());
        let actions = &report.solution().unwrap().actions;
        assert!(
            band.is_goal(&actions.iter().fold((0, 0), |at, &swerve| band.successor(&at, swerve)))
        );
        report.stats.peak_memory
    };
    let (short, long) = (peak(500), peak(5000));
    assert!(long < short + short / 4, "{short} {long}");
}

#[test]
fn it_gives_up_on_a_ring_longer_than_its_memory_and_a_wider_one_proves_it_a_ring() {
    let band = Band { length: 40_000, lanes: 1, has_goal: false };
    let Outcome::Stopped(stopped) =
        Beam::new(&band, &Zero, 1).solve(&(0, 0), &Budget::unlimited()).outcome
    else {
        panic!()
    };
    assert_eq!(stopped.reason, StopReason::Incomplete);
    let widening = AnytimeBeam::new(&band, &Zero).with_widths(2048..=usize::MAX);
    assert_eq!(widening.solve(&(0, 0), &Budget::unlimited()).outcome, Outcome::Unsolvable);
}

#[test]
fn threads_change_nothing() {
    let stack: [u8; 12] = std::array::from_fn(|place| (place * 5 % 12) as u8);
    let beam = || Beam::new(&Pancakes, &Gaps, 9000);
    let alone = beam().solve(&stack, &Budget::unlimited());
    assert!(alone.solution().is_some() && alone.stats.expanded > 30_000);
    assert_eq!(alone, beam().with_threads(Threads::ALL).solve(&stack, &Budget::unlimited()));
}

/// A table of estimates that gives them before their states are made.
struct Previewing<'a>(Guarantee, &'a [Cost]);

impl Heuristic<Graph> for Previewing<'_> {
    type Memo = Cost;

    fn init(&self, _: &Graph, &at: &usize) -> Cost {
        self.1[at]
    }
    fn value(&self, memo: &Cost) -> Cost {
        *memo
    }
    fn guarantee(&self) -> Guarantee {
        self.0
    }
    fn preview(&self, _: &Graph, memo: &Cost, &at: &usize, edge: Edge) -> Option<Cost> {
        assert_eq!(*memo, self.1[at]);
        Some(self.1[edge.to])
    }
}

#[test]
fn previews_hashes_and_pacing_prove_nothing_false() {
    let mut proved = 0;
    for (graph, optimum, tables) in informed_cases() {
        for (guarantee, table) in &tables {
            let (heuristic, start) = (Previewing(*guarantee, table), graph.size - 1);
            let beam = || AnytimeBeam::new(&graph, &heuristic);
            let context = format!("{table:?} on {graph:?}");
            let whole = beam().solve(&start, &Budget::unlimited());
            if *guarantee >= Guarantee::Admissible {
                assert_eq!(
                    whole.solution().map_or(Cost::INFINITE, |found| found.cost),
                    optimum,
                    "{context}"
                );
            }
            for report in [
                whole,
                beam().with_hash_compaction().solve(&start, &Budget::unlimited()),
                beam().paced().solve(&start, &Budget::unlimited().with_nodes(40)),
            ] {
                assert!(report.lower_bound() <= optimum, "{context}");
                report.solution().inspect(|solution| graph.assert_replays(&[start], solution));
                proved += usize::from(report.solution().is_some_and(Solution::is_optimal));
            }
        }
    }
    assert!(proved > 500, "{proved}");
}

#[test]
fn a_duplicate_by_its_hash_proves_no_puzzle_unsolvable() {
    let band = Band { length: 5, lanes: 2, has_goal: false };
    let beam = || Beam::new(&band, &Zero, 8);
    assert_eq!(beam().solve(&(0, 0), &Budget::unlimited()).outcome, Outcome::Unsolvable);
    let hashed = beam().with_hash_compaction().solve(&(0, 0), &Budget::unlimited());
    assert!(
        matches!(hashed.outcome, Outcome::Stopped(stopped) if stopped.reason == StopReason::Incomplete)
    );
}

#[test]
fn a_paced_beam_spends_most_of_its_nodes_on_a_pass_that_ends() {
    let band = Band { length: 50, lanes: 100_003, has_goal: true };
    let scattered = FnHeuristic::new(Guarantee::None, |&(_, lane): &(u32, u32)| Cost::from(lane));
    let mut last_layer = 0;
    let mut count = |visit: &Visit<'_, Band>| match visit.cost.get() {
        0 => last_layer = 0,
        48 => last_layer += 1,
        _ => {}
    };
    let (beam, budget) =
        (AnytimeBeam::new(&band, &scattered).paced(), Budget::unlimited().with_nodes(50_000));
    let report = beam.solve_observed(&[(0, 0)], &budget, &mut count);
    assert!(report.solution().is_some() && (40_000..50_000).contains(&report.stats.expanded));
    assert!(last_layer > 800, "{last_layer}");
}
